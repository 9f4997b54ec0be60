"""Cutting words into the encoder's pieces, and sentences into batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from conllu import Token, TokenList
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
    #: Which of the training files has the conventions to follow.
    treebank: int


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
    treebanks: torch.Tensor


def _pieces_of(forms: list[str], tokenizer: PreTrainedTokenizerBase) -> dict[str, list[int]]:
    """A piece that is only a space is dropped: it would come before most words of an unspaced script."""
    encoded = tokenizer([f" {form}" for form in forms], add_special_tokens=False)["input_ids"]
    spaces = {first for first in {pieces[0] for pieces in encoded if pieces} if tokenizer.decode([first]) in ("", " ")}
    return {
        form: [piece for piece in pieces if piece not in spaces] or [tokenizer.unk_token_id]
        for form, pieces in zip(forms, encoded, strict=True)
    }


def _shortened(pieces: list[int], most: int) -> list[int]:
    """The last piece stays, for its inflection."""
    return pieces if len(pieces) <= most else [*pieces[: most - 1], pieces[-1]]


def examples_of(sentences: Sequence[TokenList], tokenizer: PreTrainedTokenizerBase, treebank: int) -> list[Example]:
    """Leaves out a sentence of more than MAX_WORDS."""
    kept = [words for words in map(words_of, sentences) if len(words) <= MAX_WORDS]
    forms = list({word["form"] for words in kept for word in words})
    if not forms:
        return []
    pieces_of = _pieces_of(forms, tokenizer)
    examples = []
    for words in kept:
        most = min(MAX_PIECES_OF_WORD, MAX_WORDS // len(words))
        groups = [[tokenizer.cls_token_id], *(_shortened(pieces_of[word["form"]], most) for word in words)]
        pieces = [piece for group in groups for piece in group] + [tokenizer.sep_token_id]
        examples.append(Example(words, pieces, [0, *accumulate(map(len, groups))], treebank))
    return examples


def _rounded_up(length: int) -> int:
    """In bfloat16 PyTorch compiles a product anew for each shape, so the shapes are kept few."""
    step = max(2, 2 ** (length.bit_length() - 4))
    return int(length + -length % step)


def grouped_by_length(examples: Sequence[Example], pieces: int) -> Iterator[list[Example]]:
    """Each group has at most this many pieces with its padding, or is one sentence."""
    group: list[Example] = []
    for example in sorted(examples, key=lambda each: len(each.pieces)):
        if group and (len(group) + 1) * _rounded_up(len(example.pieces)) > pieces:
            yield group
            group = []
        group.append(example)
    if group:
        yield group


def batch_of(examples: list[Example], padding: int, device: torch.device) -> Batch:
    def padded(rows: list[list[int]], value: int = 0) -> torch.Tensor:
        width = _rounded_up(max(map(len, rows)))
        return torch.tensor([row + [value] * (width - len(row)) for row in rows], device=device)

    firsts = padded([example.bounds[:-1] for example in examples])
    return Batch(
        examples,
        pieces=padded([example.pieces for example in examples], padding),
        is_piece=padded([[1] * len(example.pieces) for example in examples]),
        firsts=firsts,
        lasts=padded([example.bounds[1:] for example in examples], 1) - 1,
        is_word=firsts > 0,
        treebanks=torch.tensor([example.treebank for example in examples], device=device),
    )
