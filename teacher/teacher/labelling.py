"""Labelling tokenised CoNLL-U, a stretch at a time."""

import logging
import os
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from conllu import TokenList

from .batches import MAX_WORDS
from .inventory import Manner
from .model import Model
from .treebank import TAG_COLUMNS, DataError, read_sentences, words_of

#: Enough to sort by length with little padding.
STRETCH_SENTENCES = 2000

log = logging.getLogger(__name__)


def _short_sentences(file: Path) -> Iterator[TokenList]:
    for number, sentence in enumerate(read_sentences(file), 1):
        if len(words_of(sentence)) <= MAX_WORDS:
            yield sentence
        else:
            log.warning("%s: sentence %d is left out: it has over %d words", file, number, MAX_WORDS)


def _skip_labelled(partial: Path, sentences: Iterator[TokenList]) -> None:
    """Drops a sentence that was half written, and takes those before it from the input."""
    whole, blank_line, _ = partial.read_bytes().rpartition(b"\n\n")
    os.truncate(partial, len(whole) + len(blank_line))
    for done in read_sentences(partial):
        given = next(sentences, TokenList())
        if [word["form"] for word in words_of(done)] != [word["form"] for word in words_of(given)]:
            raise DataError(f"{partial} is of another input; delete it, or choose another output")


def _labelled(model: Model, sentences: list[TokenList], manner: Manner) -> str:
    for word, prediction in model.predict(sentences, manner):
        word.update(zip(TAG_COLUMNS, prediction.tag, strict=True), head=prediction.head, deprel=prediction.label)
    for sentence in sentences:
        # An old enhanced graph, with its empty nodes, would not fit the new tree.
        sentence[:] = [token for token in sentence if isinstance(token["id"], int) or token["id"][1] == "-"]
        for token in sentence:
            token["deps"] = "_"
    return "".join(sentence.serialize() for sentence in sentences)


def label(model: Model, file: Path, output: Path, manner: Manner) -> None:
    """The output appears when it is whole. Until then it is OUTPUT.partial, from which a later call goes on."""
    if output.exists() and output.samefile(file):
        raise DataError(f"{output} is the input too")
    partial = output.with_name(f"{output.name}.partial")
    sentences = _short_sentences(file)
    if partial.exists():
        _skip_labelled(partial, sentences)
    started, words = time.monotonic(), 0
    with partial.open("a", encoding="utf-8", newline="\n") as sink:
        while stretch := list(islice(sentences, STRETCH_SENTENCES)):
            sink.write(_labelled(model, stretch, manner))
            sink.flush()
            words += sum(len(words_of(sentence)) for sentence in stretch)
            log.info("%d words, %.0f a second", words, words / (time.monotonic() - started))
    os.replace(partial, output)
