"""Fills one form's slots from a run of tokens, in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from turnwright.engine.words import listing
from turnwright.orders.english import Sense
from turnwright.orders.grammar import NATION, NUMBER, Form, Slot, Value
from turnwright.orders.tagging import Token
from turnwright.orders.vocabulary import TermTag, Vocabulary

_MAX_WORDS_TO_A_COUNT = 3


@dataclass(slots=True)
class Fit:
    form: Form[Any]
    tokens: Sequence[Token]
    values: dict[str, list[Value]] = field(default_factory=dict)
    # Positions in `tokens`: of the form's verb, and of all that it accounts for.
    verb: int | None = None
    used: set[int] = field(default_factory=set)
    # Words of the game that this form has no place for.
    spare: list[Token] = field(default_factory=list)
    # Why the words could be taken in more than one way.
    ambiguity: str = ""
    form_index: int = 0

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.form.slots if slot.question and slot.name not in self.values]

    @property
    def has_verb(self) -> bool:
        return self.verb is not None or (self.form.verb_optional and bool(self.values))

    @property
    def is_complete(self) -> bool:
        return self.has_verb and not (self.missing or self.spare or self.ambiguity)

    def unused(self, start: int = 0, end: int | None = None) -> list[Token]:
        positions = range(start, len(self.tokens) if end is None else end)
        return [self.tokens[at] for at in positions if at not in self.used]


def fit_form(index: int, tokens: Sequence[Token], vocabulary: Vocabulary) -> Fit:
    form = vocabulary.grammar.forms[index]
    fit = Fit(form, tokens, form_index=index)
    fit.used = {at for at, t in enumerate(tokens) if any(tag.form == index for tag in t.forms)}
    fit.verb = next((at for at in sorted(fit.used) if tokens[at].tense(index)), None)
    filler = _Filler(fit, vocabulary.own)
    filler.place_terms(firm=True)
    filler.place_terms(firm=False)
    filler.place_numbers()
    fit.spare = [token for token in fit.unused() if _needs_a_place(token, vocabulary.own)]
    return fit


def _needs_a_place(token: Token, own: str) -> bool:
    if token.firm_terms() and token.sense is None:
        return not token.names(own)
    is_verb = any(tag.tense for tag in token.forms) and not (token.sense or token.guessed)
    return is_verb or token.is_counter


class _Filler:
    def __init__(self, fit: Fit, own: str) -> None:
        self.fit = fit
        self.own = own
        self.role_words = {"from", *(role for slot in fit.form.slots for role in slot.roles)}
        self.placed: set[int] = set()
        self.counts_taken: set[int] = set()

    def place_terms(self, *, firm: bool) -> None:
        """Certain terms go first. A weak one, or the nation's own name, only fills a gap."""
        roles: set[str] = set()
        last: Slot | None = None
        for at, token in enumerate(self.fit.tokens):
            if token.text in self.role_words:
                roles.add(token.text)
            if at in self.placed or self._is_subject(at):
                roles = set()
                continue
            terms = [term for term in token.terms if self._is_firm(term, token) == firm]
            slot = self._place(at, terms, roles, last, firm) if terms else None
            # In "for Russia's 2 food", the role word reaches past the owner.
            if slot is not None and not (token.text.endswith("'s") and roles - set(slot.roles)):
                roles, last = set(), slot

    def place_numbers(self) -> None:
        roles: set[str] = set()
        for at, token in enumerate(self.fit.tokens):
            if token.text in self.role_words:
                roles.add(token.text)
            if token.number is not None and token.sense is None and at not in self.fit.used:
                slots = self._open_slots(NUMBER, roles, None)
                if len(slots) == 1:
                    self._fill(slots[0], at, Value(token.text, token.number))
                roles = set()

    def _is_subject(self, at: int) -> bool:
        """In "Spain builds a city in Portugal", the nation's own name is not the province."""
        lead = self.fit.tokens[: self.fit.verb or 0]
        named = [token for token in lead if token.sense is not Sense.INTENT]
        return len(named) == 1 and named[0] is self.fit.tokens[at] and named[0].names(self.own)

    def _is_firm(self, term: TermTag, token: Token) -> bool:
        is_own_name = term.kind == NATION and term.value == self.own
        return not (term.weak or is_own_name or token.number is not None)

    def _place(
        self, at: int, terms: list[TermTag], roles: set[str], last: Slot | None, firm: bool
    ) -> Slot | None:
        options = [
            (slot, term)
            for term in terms
            for slot in self._open_slots(term.kind, roles, last)
            if (firm or self._may_fill_gap(slot, term, at)) and at not in self.counts_taken
        ]
        if not options:
            self._note_repetition(at, terms)
            return None
        # A name that a nation shares with a province is the nation, unless a role calls for land.
        slot, term = min(
            options, key=lambda o: (not roles.intersection(o[0].roles), o[1].kind != NATION)
        )
        names = dict.fromkeys(other.name for _, other in options if other.kind == term.kind)
        if len({other.value for _, other in options if other.kind == term.kind}) > 1:
            self.fit.ambiguity = f"Did you mean {listing(list(names)[:6], 'or')}?"
        elif sum(other.kind == term.kind and s.roles != () for s, other in options) > 1:
            words = (f'"{s.roles[0]}"' for s, _ in options if s.roles)
            self.fit.ambiguity = f"Say which is which, with {listing(words)}."
        self._fill(slot, at, Value(term.value, self._count(at) if slot.counted else None))
        return slot

    def _may_fill_gap(self, slot: Slot, term: TermTag, at: int) -> bool:
        if term.kind == NATION and term.value == self.own:
            # Before the verb, a nation's own name is who acts.
            return slot.name not in self.fit.values and at > (self.fit.verb or 0)
        if self.fit.tokens[at].number is not None and self._is_a_count(slot, at):
            return False
        return slot.many or slot.name not in self.fit.values

    def _is_a_count(self, slot: Slot, at: int) -> bool:
        """A bare number is no province in "claim 3 provinces", or in "Tunis and Oran with 3"."""
        tokens = self.fit.tokens
        counts = any(t.is_word and not (t.sense or t.number) for t in tokens[at + 1 : at + 2])
        return counts or (slot.name in self.fit.values and tokens[at - 1].text == "with")

    def _open_slots(self, kind: str, roles: set[str], last: Slot | None) -> list[Slot]:
        """The slots that could take a value of this kind after these role words."""
        slots = [slot for slot in self.fit.form.slots if slot.kind == kind]
        free = [slot for slot in slots if slot.many or slot.name not in self.fit.values]
        if called := [slot for slot in slots if roles.intersection(slot.roles)]:
            return [slot for slot in called if slot in free]
        if "from" in roles:
            return []
        # In "for Bavaria and 3 points", the role carries on to a value of another kind.
        if last and last.roles and (alike := [s for s in free if s.roles == last.roles]):
            return alike
        if last in free and last is not None and last.many:
            return [last]
        return [slot for slot in free if not slot.needs_role]

    def _note_repetition(self, at: int, terms: list[TermTag]) -> None:
        """Naming a thing twice changes nothing, unless it was counted."""
        for slot in self.fit.form.slots:
            named = [value.text for value in self.fit.values.get(slot.name, ())]
            if not slot.counted and any(t.kind == slot.kind and t.value in named for t in terms):
                self.fit.used.add(at)

    def _fill(self, slot: Slot, at: int, value: Value) -> None:
        self.fit.values.setdefault(slot.name, []).append(value)
        self.fit.used.add(at)
        self.placed.add(at)

    def _count(self, at: int) -> Decimal | None:
        """The number just before the term, or else just after it."""
        tokens = self.fit.tokens
        before = range(at - 1, max(at - 1 - _MAX_WORDS_TO_A_COUNT, -1), -1)
        after = range(at + 1, min(at + 1 + _MAX_WORDS_TO_A_COUNT, len(tokens)))
        for positions in (before, after):
            for position in positions:
                token = tokens[position]
                if token.number is not None and position not in self.fit.used:
                    if positions is after and _counts_what_follows(tokens, position):
                        break
                    self.fit.used.add(position)
                    self.counts_taken.add(position)
                    return token.number
                if token.terms or token.sense not in (None, Sense.FILLER, Sense.SELF):
                    break
        return None


def _counts_what_follows(tokens: Sequence[Token], position: int) -> bool:
    is_article = tokens[position].sense is not None
    following = tokens[position + 1 : position + 2]
    return is_article or any(token.terms and token.number is None for token in following)
