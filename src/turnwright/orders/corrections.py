"""Applies a player's second thoughts ("EDIT: make that city B") to the orders before them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from turnwright.orders.clauses import Clause
from turnwright.orders.english import TIDYING_WORDS, Sense
from turnwright.orders.fitting import Fit, fit_form
from turnwright.orders.grammar import NUMBER, Value
from turnwright.orders.matching import Match, Matcher, has_verb, is_fragment
from turnwright.orders.readings import Reading
from turnwright.orders.tagging import Token

_UNSURE = "A later correction may change this order; please send it again in full."


@dataclass(slots=True)
class Correction:
    """From the words that announce it to the end of their paragraph."""

    # The nation's attempts at orders before it, in this post and earlier ones.
    targets: list[Reading]
    one_order: bool
    cues: list[Token] = field(default_factory=list)
    seen: list[Token] = field(default_factory=list)
    applied: bool = False

    def has(self, sense: Sense) -> bool:
        return any(cue.sense is sense for cue in self.cues)

    def patch(self, clause: Clause, matcher: Matcher) -> Match | None:
        """The earlier order with the clause's values put in, if only one order can take them."""
        tokens = _before_rejection(clause.tokens)
        kept = replace(clause, tokens=tokens)
        if self.applied or clause.addition or clause.alternative or self.has(Sense.CANCEL):
            return None
        if not is_fragment(kept) or has_verb(kept):
            return None
        patched = [
            (target, fit)
            for target in (self.targets[-1:] if self.one_order else self.targets)
            if target.fit is not None and (fit := _patched(target.fit, tokens, matcher))
        ]
        if len(patched) != 1:
            return None
        target, fit = patched[0]
        match = matcher.make(fit)
        if match.order is None:
            return None
        self._supersede(target)
        return match

    def restate(self, reading: Reading, clause: Clause) -> None:
        """Takes a whole new order as replacing an earlier one, or as one more."""
        if self.applied or not self.targets:
            return
        adds = clause.addition or any(token.text in ("forgot", "add", "too") for token in self.seen)
        alike = [target for target in self.targets if _are_alike(target, reading)]
        replaces = self.has(Sense.CANCEL) or any(cue.text != "edit" for cue in self.cues)
        if adds:
            self.applied = True
        elif self.one_order or (replaces and len(self.targets) == 1):
            self._supersede(self.targets[-1])
        elif len(alike) == 1:
            self._supersede(alike[0])
        elif alike or replaces:
            self._doubt(alike or self.targets[-1:])
        else:
            self.applied = True

    def finish(self) -> bool:
        """Settles a correction that gave no order. True if it changed an earlier one."""
        if self.applied or not self.targets:
            return False
        names_something = any(token.firm_terms() or token.is_counter for token in self.seen)
        if self.has(Sense.CANCEL) and not names_something and not _is_long(self.seen):
            self.targets[-1].set_aside("Taken back by the player.")
            return True
        tidies = not names_something and any(token.text in TIDYING_WORDS for token in self.seen)
        refuses = any(token.sense in (Sense.NEGATION, Sense.HEDGE) for token in self.seen)
        certain = self.has(Sense.CANCEL) or any(map(_surely_corrects, self.cues))
        if tidies or not (certain or names_something or refuses or not self.seen):
            return False
        self._doubt(self.targets[-1:])
        return True

    def _supersede(self, target: Reading) -> None:
        target.set_aside("Replaced by the player's correction.")
        self.applied = True

    def _doubt(self, targets: Sequence[Reading]) -> None:
        for target in targets:
            target.doubt(_UNSURE)
        self.applied = True


def _surely_corrects(cue: Token) -> bool:
    """Most words of correction are also everyday English: "make it hurt", "that should be fun"."""
    return cue.sense is Sense.EDIT and cue.text.startswith(("edit", "correction", "chang", "on "))


def _is_long(tokens: Sequence[Token]) -> bool:
    return sum(token.is_unknown for token in tokens) > 2


def _before_rejection(tokens: Sequence[Token]) -> list[Token]:
    """Of "city B not city A", the part that is wanted."""
    for at, token in enumerate(tokens[:-1]):
        if at and (token.text == "not" or token.sense is Sense.RATHER):
            return list(tokens[:at])
    return list(tokens)


def _are_alike(earlier: Reading, later: Reading) -> bool:
    if earlier.fit is None or later.fit is None or earlier.fit.form is not later.fit.form:
        return False
    before, after = (
        {value.text for values in fit.values.values() for value in values}
        for fit in (earlier.fit, later.fit)
    )
    return bool(before & after) or not before


def _patched(original: Fit, tokens: Sequence[Token], matcher: Matcher) -> Fit | None:
    if original.spare or original.ambiguity:
        return None
    patch = fit_form(original.form_index, tokens, matcher.vocabulary)
    slots = {slot.name: slot for slot in original.form.slots}
    numbers = [token.number for token in tokens if token.number is not None and not token.sense]
    if len(numbers) == 1 and not any(token.firm_terms() for token in tokens):
        counted = [
            name
            for name, values in original.values.items()
            if len(values) == 1 and (slots[name].counted or slots[name].kind == NUMBER)
        ]
        if len(counted) != 1:
            return None
        patch.values = {counted[0]: [Value(original.values[counted[0]][0].text, numbers[0])]}
    elif patch.spare or patch.ambiguity or not patch.values:
        return None
    for name, values in patch.values.items():
        before = original.values.get(name, [])
        loses_count = any(value.count for value in before) and values[0].count is None
        if len(before) > 1 or loses_count:
            return None
    return replace(original, values=original.values | patch.values)
