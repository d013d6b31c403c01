"""Cuts text into words, numbers and marks."""

import re
from functools import lru_cache
from typing import NamedTuple

from turnwright.engine.words import fold
from turnwright.orders.english import stem

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_WORD = re.compile(
    rf"\d+(?:,\d{{3}})*(?:\.\d+)?|(?<![\w.])\.\d+|{_LETTERS}(?:['’‘´`ʼ]{_LETTERS})*"
    r"|-+>|=+>|\.{2,}|\n\s*\n|\n|\S"
)
_HYPHENS = "-‐‑_"


class Word(NamedTuple):
    # Folded: lower case and without accents.
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """A hyphen inside a word is dropped, so "anti-air" and "anti air" are the same words."""
    words: list[Word] = []
    for found in _WORD.finditer(text):
        start, end = found.span()
        follows_a_word = bool(words) and words[-1].end == start and words[-1].text[-1].isalnum()
        joins = follows_a_word and text[end : end + 1].isalpha()
        folded = fold(found[0].replace("`", "'"))
        if folded and not (joins and found[0] in _HYPHENS):
            words.append(Word(folded, start, end))
    return words


@lru_cache(maxsize=65_536)
def phrase_key(phrase: str) -> tuple[str, ...]:
    """What a phrase is looked up by."""
    return tuple(stem(word.text) for word in split_words(phrase))
