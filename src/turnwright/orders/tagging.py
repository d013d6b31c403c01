"""Gives each word or phrase of a post its meanings: exact, alias, then a unique near match."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from turnwright.orders.english import NUMBER_WORDS, SENSES, Sense, Tense, stem
from turnwright.orders.grammar import NATION, TEXT
from turnwright.orders.lexer import Word, split_words
from turnwright.orders.markup import StyledText
from turnwright.orders.vocabulary import FormTag, Tag, TermTag, Vocabulary

_ENGLISH = {tuple(word.text for word in split_words(phrase)): phrase for phrase in SENSES} | {
    tuple(phrase.split()): phrase for phrase in NUMBER_WORDS
}
_ENGLISH_PREFIXES = {key[:size] for key in _ENGLISH for size in range(1, len(key) + 1)}
_ARTICLES = ("a", "an", "another")
_NUMBER = re.compile(r"[0-9,]{0,20}\.?[0-9]{1,12}")
_FREE_TEXT = re.compile(r'["“]([^"“”\n]+)["”]|:[ \t]*([^"“\s].*)')


@dataclass(slots=True)
class Token:
    text: str
    # Its place in the styled text.
    start: int
    end: int
    style: int
    terms: tuple[TermTag, ...] = ()
    forms: tuple[FormTag, ...] = ()
    sense: Sense | None = None
    number: Decimal | None = None
    # Read as a typo.
    guessed: bool = False
    # Typed as a name is: with a capital, and not all in capitals.
    is_titled: bool = False

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def is_unknown(self) -> bool:
        return self.is_word and not (self.terms or self.forms or self.sense) and self.number is None

    @property
    def is_counter(self) -> bool:
        """A number that must be accounted for. "A" and "one" may only be an article."""
        return self.number is not None and self.number != 1

    def firm_terms(self) -> list[TermTag]:
        return [] if self.guessed else [term for term in self.terms if not term.weak]

    def tense(self, form: int) -> Tense | None:
        return next((tag.tense for tag in self.forms if tag.form == form and tag.tense), None)

    def names(self, nation: str) -> bool:
        return any(term.kind == NATION and term.value == nation for term in self.terms)


def tag_text(styled: StyledText, vocabulary: Vocabulary) -> list[Token]:
    words = split_words(styled.text)
    spellings = _Spellings(vocabulary)
    tokens: list[Token] = []
    position = 0
    while position < len(words):
        token, size = _next_token(styled, words, position, spellings)
        tokens.append(token)
        position += size
    for index, token in enumerate(tokens):
        _settle_everyday_word(token, tokens[max(index - 1, 0) : index + 2], styled.text)
    for before, plus, count, after in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        kinds = [{term.kind for term in token.firm_terms()} for token in (before, after)]
        if plus.text == "+" and count.number and kinds[0] & kinds[1]:
            # In "3 armies + 1 navy" it joins a list.
            plus.sense, plus.forms = Sense.AND, ()
    _note_minus_signs(tokens, styled.text)
    return _with_free_text(_without_turn_numbers(tokens), styled.text, vocabulary)


class _Spellings:
    """What each typed word may stand for, worked out once for each post."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._seen: dict[str, tuple[list[str], bool]] = {}

    def of(self, word: str) -> tuple[list[str], bool]:
        if word not in self._seen:
            exact = stem(word) in self.vocabulary.words or (word,) in _ENGLISH
            self._seen[word] = (
                ([stem(word)], False) if exact else (self.vocabulary.near(word), True)
            )
        return self._seen[word]


def _next_token(
    styled: StyledText, words: list[Word], position: int, spellings: _Spellings
) -> tuple[Token, int]:
    """The longest phrase at the position, with every meaning that it has."""
    game_size, tags, guessed = _game_phrase(words, position, spellings)
    english_size, phrase = _english_phrase(words, position)
    size = max(game_size, english_size, 1)
    first, last = words[position], words[position + size - 1]
    text = " ".join(word.text for word in words[position : position + size])
    token = Token(text, first.start, last.end, styled.styles[first.start])
    token.is_titled = styled.text[first.start : first.end].istitle()
    if game_size == size:
        token.terms = tuple(tag for tag in tags if isinstance(tag, TermTag))
        token.forms = tuple(tag for tag in tags if isinstance(tag, FormTag))
        token.guessed = guessed
    if english_size == size:
        token.sense = SENSES.get(phrase)
        if phrase in NUMBER_WORDS or phrase in _ARTICLES:
            token.number = Decimal(NUMBER_WORDS.get(phrase, 1))
    elif _NUMBER.fullmatch(text):
        token.number = Decimal(text.replace(",", ""))
    return token, size


def _game_phrase(
    words: list[Word], position: int, spellings: _Spellings
) -> tuple[int, list[Tag], bool]:
    vocabulary = spellings.vocabulary
    best: tuple[int, list[Tag], bool] = (0, [], False)
    keys: list[tuple[str, ...]] = [()]
    guesses = 0
    for index in range(position, len(words)):
        options, guessed = spellings.of(words[index].text)
        guesses += guessed
        keys = [(*key, word) for key in keys for word in options]
        keys = [key for key in keys if key in vocabulary.prefixes]
        if not keys:
            break
        size = index - position + 1
        found = [vocabulary.phrases[key] for key in keys if key in vocabulary.phrases]
        if found:
            tags = list(dict.fromkeys(tag for group in found for tag in group))
            best = (size, tags, guesses == size)
    return best


def _english_phrase(words: list[Word], position: int) -> tuple[int, str]:
    best = (0, "")
    key: tuple[str, ...] = ()
    for index in range(position, len(words)):
        key += (words[index].text,)
        if key not in _ENGLISH_PREFIXES:
            break
        if key in _ENGLISH:
            best = (len(key), _ENGLISH[key])
    return best


def _settle_everyday_word(token: Token, around: list[Token], text: str) -> None:
    """Tells a name from the everyday word that it looks like: "US" and "us", "A" and "a"."""
    if not token.terms or token.sense is None or " " in token.text:
        return
    before = around[0] if around[0] is not token else None
    after = around[-1] if around[-1] is not token else None
    typed = text[token.start : token.end]
    in_mid_sentence = before is not None and before.is_word
    if token.text in _ARTICLES:
        is_last = after is None or not after.is_word or after.sense not in (None, Sense.COPULA)
        shouted = before is not None and text[before.start : before.end].isupper()
        is_name = is_last or (typed.isupper() and in_mid_sentence and not shouted)
    else:
        is_name = (
            any(term.kind != NATION for term in token.terms)
            or typed in (term.name for term in token.terms)
            or (len(typed) > 1 and typed.isupper())
            or (before is not None and before.text == "the")
        )
    if is_name:
        token.number = None
        token.sense = token.sense if token.sense is Sense.FILLER else None
    else:
        token.terms = ()


def _note_minus_signs(tokens: list[Token], text: str) -> None:
    """A dash against a number is a minus, unless it is one of a list's bullets or a range."""
    is_list = len(re.findall(r"(?m)^[ \t]*-", text)) > 1 or ":\n" in text
    for dash, number in pairwise(tokens):
        if dash.text in ("-", "−") and number.number and dash.end == number.start:
            before = text[max(dash.start - 200, 0) : dash.start].rpartition("\n")[2]
            if before[-1:].isspace() if before.strip() else not is_list:
                number.number, number.terms, dash.sense = -number.number, (), Sense.FILLER


def _without_turn_numbers(tokens: list[Token]) -> list[Token]:
    for label, number in pairwise(tokens):
        if label.text in ("turn", "round", "t", "update", "year", "edit") and number.number:
            number.number, number.sense, number.terms = None, Sense.FILLER, ()
            label.sense = label.sense or Sense.FILLER
    return tokens


def _with_free_text(tokens: list[Token], text: str, vocabulary: Vocabulary) -> list[Token]:
    """After the verb of a form that takes free text, makes that text a single token."""
    forms = enumerate(vocabulary.grammar.forms)
    takers = [index for index, form in forms if any(slot.kind == TEXT for slot in form.slots)]
    if not takers:
        return tokens
    merged: list[Token] = []
    expected, taken_to = False, 0
    for token in tokens:
        if token.start < taken_to:
            continue
        found = _FREE_TEXT.match(text, token.start) if expected else None
        if found:
            words = (found[1] or found[2]).strip()
            term = TermTag(TEXT, words, words)
            token, taken_to = (
                Token("text", token.start, found.end(), token.style, (term,)),
                found.end(),
            )
        merged.append(token)
        expected = token.text[0] != "\n" and (expected or any(map(token.tense, takers)))
    return merged
