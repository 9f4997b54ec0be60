"""Cutting words into the encoder's pieces, and sentences into batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from conllu import Token, TokenList
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

from .treebank import words_of

MAX_PIECES = 512
MAX_WORDS = MAX_PIECES - 2
#: An address or a long number would otherwise cost as much as a sentence.
MAX_PIECES_OF_WORD = 6


@dataclass(frozen=True)
class Example:
    words: list[Token]
    pieces: list[int]
    #: Where the root's pieces start, then each word's, then the closing piece.
    bounds: list[int]


@dataclass(frozen=True)
class Batch:
    examples: list[Example]
    pieces: torch.Tensor
    is_piece: torch.Tensor
    #: For the root and each word, its first and its last piece.
    firsts: torch.Tensor
    lasts: torch.Tensor
    #: False for the root and the padding.
    is_word: torch.Tensor


def examples_of(sentences: Sequence[TokenList], tokenizer: PreTrainedTokenizerBase) -> list[Example]:
    """Leaves out a sentence of more than MAX_WORDS."""
    kept = [words for words in map(words_of, sentences) if len(words) <= MAX_WORDS]
    forms = list({word["form"] for words in kept for word in words})
    if not forms:
        return []
    encoded = tokenizer([f" {form}" for form in forms], add_special_tokens=False)["input_ids"]
    pieces_of = {form: pieces or [tokenizer.unk_token_id] for form, pieces in zip(forms, encoded, strict=True)}
    examples = []
    for words in kept:
        most = min(MAX_PIECES_OF_WORD, MAX_WORDS // len(words))
        groups = [[tokenizer.cls_token_id], *(pieces_of[word["form"]][:most] for word in words)]
        pieces = [piece for group in groups for piece in group] + [tokenizer.sep_token_id]
        examples.append(Example(words, pieces, [0, *accumulate(map(len, groups))]))
    return examples


def grouped_by_length(examples: Sequence[Example], pieces: int) -> Iterator[list[Example]]:
    """Each group has at most this many pieces with its padding, or is one sentence."""
    group: list[Example] = []
    for example in sorted(examples, key=lambda each: len(each.pieces)):
        if group and (len(group) + 1) * len(example.pieces) > pieces:
            yield group
            group = []
        group.append(example)
    if group:
        yield group


def batch_of(examples: list[Example], padding: int, device: torch.device) -> Batch:
    def padded(rows: list[list[int]], value: int = 0) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value).to(device)

    firsts = padded([example.bounds[:-1] for example in examples])
    return Batch(
        examples,
        pieces=padded([example.pieces for example in examples], padding),
        is_piece=padded([[1] * len(example.pieces) for example in examples]),
        firsts=firsts,
        lasts=padded([example.bounds[1:] for example in examples], 1) - 1,
        is_word=firsts > 0,
    )
