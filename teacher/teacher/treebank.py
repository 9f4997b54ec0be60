"""Reading CoNLL-U."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import conllu
from conllu import Token, TokenList
from conllu.exceptions import ParseException

TAG_COLUMNS = ("upos", "xpos", "feats")
Tag = tuple[str, ...]


class DataError(Exception):
    """Something that the user can mend."""


def _as_written(line: list[str], column: int) -> str:
    return line[column]


def read_sentences(path: Path) -> Iterator[TokenList]:
    """Every column but ID stays a string. The file may be gzipped."""
    columns = ("form", "lemma", *TAG_COLUMNS, "head", "deprel", "deps", "misc")
    opener = gzip.open if path.suffix == ".gz" else open
    count = 0
    with opener(path, "rt", encoding="utf-8-sig") as file:
        try:
            for sentence in conllu.parse_incr(file, field_parsers=dict.fromkeys(columns, _as_written)):
                if not words_of(sentence) or any(len(token) != 1 + len(columns) for token in sentence):
                    raise ParseException("expected words, each with ten columns")
                count += 1
                yield sentence
        except (ParseException, UnicodeError, EOFError) as error:
            raise DataError(f"{path}: sentence {count + 1}: {error}") from error


def read_trees(path: Path) -> list[TokenList]:
    sentences = list(read_sentences(path))
    for number, sentence in enumerate(sentences, 1):
        words = words_of(sentence)
        if not all(word["head"].isdecimal() and int(word["head"]) <= len(words) for word in words):
            raise DataError(f"{path}: sentence {number}: a HEAD is missing or out of range")
    return sentences


def words_of(sentence: TokenList) -> list[Token]:
    """Without multiword tokens and empty nodes."""
    return [token for token in sentence if isinstance(token["id"], int)]


def tag_of(word: Token) -> Tag:
    return tuple(word[column] for column in TAG_COLUMNS)
