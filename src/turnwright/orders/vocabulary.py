"""Every phrase that means something to one nation this turn, and the near misses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.words import fold, quoted
from turnwright.orders.english import NOT_TYPOS, SENSES, Tense, inflections, stem
from turnwright.orders.grammar import NATION, PLACE, Form, Grammar, Term
from turnwright.orders.lexer import phrase_key

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TermTag:
    kind: str
    value: str
    name: str
    weak: bool = False


@dataclass(frozen=True, slots=True)
class FormTag:
    """A word of the form with this index: its verb if it has a tense."""

    form: int
    tense: Tense | None = None


Tag = TermTag | FormTag


class _Index:
    def __init__(self, base: "_Index | None" = None) -> None:
        self.phrases: dict[Key, list[Tag]] = dict(base.phrases) if base else {}
        self.prefixes: set[Key] = set(base.prefixes) if base else set()
        self.words: set[str] = set(base.words) if base else set()
        self.values: dict[str, list[str]] = {}
        for kind, values in base.values.items() if base else ():
            self.values[kind] = list(values)
        self._added: list[Key] = []
        self._by_initial: dict[str, list[str]] = {}
        # Nations' nicknames, which give way to any word of the game.
        self.short_names: frozenset[Key] = base.short_names if base else frozenset()

    def add_term(self, term: Term) -> None:
        self.values.setdefault(term.kind, []).append(term.value)
        for phrase in (term.name, *term.aliases):
            self.add(phrase, TermTag(term.kind, term.value, term.name))
        for phrase in term.weak_aliases:
            self.add(phrase, TermTag(term.kind, term.value, term.name, weak=True))

    def finish(self) -> None:
        """Lets a phrase be typed without its spaces, and notes how phrases start."""
        for key in list(self._added):
            joined = ("".join(key),)
            if joined not in self.phrases and all(word.isalpha() for word in key):
                self.define(joined, self.phrases[key])
        self.prefixes.update(key[:size] for key in self._added for size in range(1, len(key) + 1))
        self.words.update(word for key in self._added for word in key)

    def add(self, phrase: str | Key, tag: Tag) -> None:
        key = phrase_key(phrase) if isinstance(phrase, str) else phrase
        tags = self.phrases.get(key, [])
        if key in self.short_names:
            tags, self.short_names = [], self.short_names - {key}
        if tag not in tags:
            self.define(key, [*tags, tag])

    def define(self, key: Key, tags: list[Tag]) -> None:
        self.phrases[key] = tags
        self._added.append(key)

    def long_words(self, initial: str) -> list[str]:
        if initial not in self._by_initial:
            alike = (word for word in self.words if len(word) >= 4 and word[0] == initial)
            self._by_initial[initial] = sorted(alike)
        return self._by_initial[initial]


class _FormWords(NamedTuple):
    verbs: tuple[str, ...]
    others: tuple[str, ...]


def _words_of(form: Form[Any]) -> _FormWords:
    roles = (role for slot in form.slots for role in slot.roles if role not in SENSES)
    return _FormWords(tuple(form.verbs), (*form.words, *roles))


@lru_cache(maxsize=16)
def _index_of(
    places: tuple[Term, ...], forms: tuple[_FormWords, ...], false_friends: tuple[str, ...]
) -> _Index:
    index = _Index()
    for number, form in enumerate(forms):
        for verb in form.verbs:
            first, _, rest = verb.partition(" ")
            for inflected, tense in inflections(first).items():
                index.add(f"{inflected} {rest}", FormTag(number, tense))
        for word in form.others:
            index.add(word, FormTag(number))
    for phrase in false_friends:
        index.define(phrase_key(phrase), [])
    for term in places:
        index.add_term(term)
    index.finish()
    return index


class _Nation(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    handles: tuple[str, ...]


@lru_cache(maxsize=16)
def _with_nations(base: _Index, nations: tuple[_Nation, ...]) -> _Index:
    index = _Index(base)
    for nation in nations:
        index.add_term(Term(NATION, nation.id, nation.name, nation.aliases))
    taken, short = set(index.phrases), set()
    for nation in nations:
        for key, weak in _short_names(nation.name, nation.handles):
            if key and key not in taken and " ".join(key) not in SENSES:
                index.add(key, TermTag(NATION, nation.id, nation.name, weak))
                short.add(key)
    index.finish()
    index.short_names = frozenset(short)
    return index


class _Thing(NamedTuple):
    kind: str
    value: str
    name: str
    aliases: tuple[str, ...]
    weak_aliases: tuple[str, ...]


@lru_cache(maxsize=16)
def _with_things(
    base: _Index, things: tuple[_Thing, ...], aliases: tuple[tuple[str, str], ...]
) -> _Index:
    index = _Index(base)
    for thing in things:
        index.add_term(Term(*thing))
    for alias, meaning in aliases:
        if phrase_key(meaning) in index.phrases:
            index.define(phrase_key(alias), index.phrases[phrase_key(meaning)])
    index.finish()
    return index


class Vocabulary:
    """Its index is built in layers, each shared by all the nations and turns that agree on it."""

    def __init__(
        self,
        grammar: Grammar[Any],
        nations: Mapping[str, str],
        own: str,
        aliases: Mapping[str, str],
        handles: Mapping[str, str],
    ) -> None:
        """`nations` gives names by id, `aliases` the GM's abbreviations, `handles` nation ids."""
        forms = tuple(map(_words_of, grammar.forms))
        played_by: dict[str, tuple[str, ...]] = dict.fromkeys(nations, ())
        for handle, key in handles.items():
            played_by[key] = (*played_by.get(key, ()), handle)
        named = tuple(
            _Nation(key, name, tuple(grammar.nation_aliases.get(key, ())), played_by[key])
            for key, name in nations.items()
        )
        things = tuple(
            _Thing(term.kind, term.value, term.name, tuple(term.aliases), tuple(term.weak_aliases))
            for term in grammar.terms
        )
        index = _with_nations(_index_of(grammar.places, forms, tuple(grammar.false_friends)), named)
        self._index = index = _with_things(index, things, tuple(aliases.items()))
        self.phrases, self.prefixes, self.words = index.phrases, index.prefixes, index.words
        self.grammar = grammar
        self.own = own
        self.names = list(nations.values())

    def check_name(self, name: str) -> None:
        """Refuses a nation's name that orders could not tell from another word."""
        key = phrase_key(name)
        tags = self.phrases.get(key, [])
        # A nation may share its name with a place, since the slot tells which is meant.
        if any(isinstance(tag, FormTag) or tag.kind not in (NATION, PLACE) for tag in tags):
            raise TurnwrightError(f"{quoted(name)} is a word of this game's orders, not a name.")
        if sum(phrase_key(other) == key for other in self.names) > 1:
            raise TurnwrightError(f"{quoted(name)} is too like the name of another nation.")

    def check_alias(self, alias: str, meaning: str) -> None:
        if not phrase_key(alias) or phrase_key(meaning) not in self.phrases:
            raise TurnwrightError(
                f"The alias {quoted(alias)} must stand for a word or name that orders use, "
                f"and {quoted(meaning)} is none."
            )

    def is_game_word(self, phrase: str) -> bool:
        """A nation's nickname is none, as it may well be its player's handle."""
        tags = self.phrases.get(phrase_key(phrase), ())
        return any(isinstance(tag, FormTag) or tag.kind != NATION for tag in tags)

    def values_of(self, kind: str) -> list[str]:
        return self._index.values.get(kind, [])

    def near(self, word: str) -> list[str]:
        """The known words that a typo could be, if it is not an everyday word itself."""
        typed = stem(word)
        if len(word) < 4 or not typed.isalpha() or word in NOT_TYPOS or typed in NOT_TYPOS:
            return []
        # A slip seldom hits the first letter, unless it swaps the first two.
        pool = self._index.long_words(typed[0])
        swapped = typed[1] + typed[0] + typed[2:]
        if swapped in self.words:
            return [swapped]
        found = process.extract(
            typed, pool, scorer=OSA.distance, score_cutoff=2 if len(typed) >= 7 else 1, limit=None
        )
        return [known for known, distance, _ in found if distance == found[0][1]]


def _short_names(name: str, handles: Sequence[str]) -> Iterator[tuple[Key, bool]]:
    """What players call a nation, and whether that could as well be an ordinary word."""
    words = tuple(word for word in phrase_key(name) if word.isalnum())
    telling = [word for word in words if word not in SENSES and len(word) > 2]
    yield words, False
    yield (words[1:] if words[:1] == ("the",) else ()), False
    if len(words) > 1:
        for parts in (words, telling):
            initials = "".join(word[0] for word in parts)
            yield (phrase_key(initials) if len(initials) > 1 else ()), False
            yield (phrase_key(".".join(initials)) if len(initials) > 1 else ()), False
    for word in telling:
        yield (word,), word in NOT_TYPOS or len(telling) > 2
        for people in (word + "n", word + "ian", word.rstrip("aeiouy") + "ish"):
            yield (people,), False
        for size in range(3, len(word)):
            yield (word[:size],), True
    for handle in handles:
        yield phrase_key(handle), fold(handle) in NOT_TYPOS
