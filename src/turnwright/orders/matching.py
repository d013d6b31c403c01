"""Finds the order, if any, that starts at a clause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from turnwright.engine.words import listing, quoted
from turnwright.orders.clauses import Clause, Link
from turnwright.orders.english import PURPOSE_WORDS, Sense
from turnwright.orders.fitting import Fit, fit_form
from turnwright.orders.grammar import NATION, Filled, UnclearError, Value
from turnwright.orders.tagging import Token
from turnwright.orders.vocabulary import FormTag, Vocabulary

MAX_CLAUSES_IN_AN_ORDER = 120
MAX_WORDS_IN_AN_ORDER = 500
_SKIPPED = (Sense.FILLER, Sense.SELF)
_TURNING = (Sense.NEGATION, Sense.RATHER, Sense.COPULA, Sense.ANOTHER_TIME)
_NEVER_IN_A_FRAGMENT = (
    Sense.NEGATION,
    Sense.CONDITION,
    Sense.HEDGE,
    Sense.ANOTHER_TIME,
    Sense.SOMEONE_ELSE,
    Sense.QUESTION,
    Sense.COPULA,
)


@dataclass(slots=True)
class Match:
    fit: Fit
    # How many clauses it takes up.
    size: int = 1
    # The order, or else why there is none.
    order: Any = None
    problem: str = ""
    # Orders that the words may have meant.
    candidates: list[Any] = field(default_factory=list)


@dataclass(slots=True)
class Matcher:
    vocabulary: Vocabulary
    # What the post's To: line and the last quote name, by kind.
    context: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def match(self, clauses: Sequence[Clause], inherited: Sequence[Token] = ()) -> Match | None:
        """The longest order that starts with the first clause, or else the nearest miss."""
        tokens = [*inherited, *clauses[0].tokens]
        if len(tokens) > MAX_WORDS_IN_AN_ORDER or not any(t.terms or t.forms for t in tokens):
            return None
        best = settled = self.match_tokens(tokens)
        for size, clause in enumerate(clauses[1:MAX_CLAUSES_IN_AN_ORDER], start=2):
            complete = best is not None and best.order is not None
            leads_in = not complete and _leads_in(clauses[: size - 1], clause)
            listed = best is not None and complete and _is_listed(best.fit, clauses[0], clause)
            listed |= best is not None and _names_a_field(best.fit, clauses[size - 1 : size + 1])
            if not (leads_in or listed) and not self._continues(
                clauses[size - 2], clause, complete
            ):
                break
            tokens = [*tokens, *clause.tokens]
            longer = self.match_tokens(tokens)
            stuck = complete and (longer is None or longer.order is None)
            if stuck and settled is not None and _opens_a_list(settled, clauses[:size]):
                return settled
            if longer is None and all(fit.spare for fit in self._fits(tokens)):
                break
            if longer is not None and longer.fit.spare:
                break
            adds = longer is not None and max(longer.fit.used) >= len(tokens) - len(clause.tokens)
            if longer is not None and adds and (longer.order is not None or not complete):
                longer.size = size
                if best is None or not complete or len(longer.fit.values) > len(best.fit.values):
                    settled = longer
                best = longer
        return best

    def match_tokens(self, tokens: Sequence[Token]) -> Match | None:
        fits = [fit for fit in self._fits(tokens) if fit.has_verb]
        whole = [fit for fit in fits if fit.is_complete]
        turned = any(token.sense in _TURNING for fit in whole for token in fit.unused())
        complete = whole if whole and not turned else self._without_purpose(tokens) or whole
        if complete:
            return self._choose(complete)
        nearest = max(fits, key=_closeness, default=None)
        return None if nearest is None else self._miss(nearest)

    def make(self, fit: Fit) -> Match:
        if fit.missing:
            return self._miss(fit)
        if any((value.count or 0) < 0 for values in fit.values.values() for value in values):
            return Match(fit, problem="A number below 0 cannot be ordered.")
        try:
            return Match(fit, order=fit.form.make(Filled(fit.values)))
        except UnclearError as error:
            return Match(fit, problem=str(error), candidates=error.candidates)

    def _fits(self, tokens: Sequence[Token]) -> list[Fit]:
        called = {tag.form for token in tokens for tag in token.forms if tag.tense}
        fits = [
            fit_form(index, tokens, self.vocabulary)
            for index, form in enumerate(self.vocabulary.grammar.forms)
            if index in called or form.verb_optional or not called
        ]
        for fit in fits:
            for slot in fit.form.slots:
                named = self.context.get(slot.kind, ()) if slot.from_context else ()
                if len(named) == 1 and fit.used:
                    fit.values.setdefault(slot.name, [Value(named[0])])
        return fits

    def _without_purpose(self, tokens: Sequence[Token]) -> list[Fit]:
        """Fits that leave off a tail such as "to stop Borduria's bombers" or "not city A"."""
        cuts = [at for at, token in enumerate(tokens[:-1]) if at and token.text in PURPOSE_WORDS]
        for cut in reversed(cuts[:8]):
            rest = [t for t in tokens[cut + 1 :] if t.terms or t.sense not in _SKIPPED]
            if any(token.sense is Sense.CONDITION for token in rest):
                continue
            if rest and rest[0].sense is Sense.ANOTHER_TIME:
                continue
            rejected = tokens[cut].sense in (Sense.NEGATION, Sense.RATHER)
            fits = [
                fit
                for fit in self._fits(tokens[:cut])
                if fit.is_complete and rest and _may_leave_off(fit, rest, rejected)
            ]
            if fits:
                return fits
        return []

    def _choose(self, fits: list[Fit]) -> Match:
        matches = [self.make(fit) for fit in sorted(fits, key=_closeness, reverse=True)]
        made = [match for match in matches if match.order is not None]
        if not made:
            return matches[0]
        best = made[0]
        tied = [m.order for m in made if _closeness(m.fit) == _closeness(best.fit)]
        if any(order != best.order for order in tied):
            return Match(best.fit, problem="This could be more than one order.", candidates=tied)
        return best

    def _miss(self, fit: Fit) -> Match:
        if fit.ambiguity:
            return Match(fit, problem=fit.ambiguity)
        if fit.missing:
            problem = " ".join(slot.question for slot in fit.missing)
            return Match(fit, problem=problem, candidates=self._completions(fit))
        spare = listing(quoted(token.text) for token in fit.spare[:3])
        order = self.make(fit).order
        return Match(
            fit,
            problem=f"{spare} does not fit this order.",
            candidates=[] if order is None else [order],
        )

    def _completions(self, fit: Fit) -> list[Any]:
        """The orders that the one empty slot could give, where they are few."""
        slot = fit.missing[0]
        values = self.vocabulary.values_of(slot.kind)
        if len(fit.missing) > 1 or len(values) > 40:
            return []
        orders = []
        for value in values:
            try:
                orders.append(fit.form.make(Filled(fit.values | {slot.name: [Value(value)]})))
            except UnclearError:
                continue
        return orders

    def _continues(self, previous: Clause, clause: Clause, complete: bool) -> bool:
        """Whether the clause may carry on the order before it."""
        if clause.cues or clause.alternative or clause.link in (Link.REASON, Link.TURN):
            return False
        if complete:
            return clause.link < Link.SENTENCE and is_fragment(clause) and not has_verb(clause)
        if previous.is_prose and (clause.link > Link.COLON or has_verb(clause)):
            return False
        if clause.link is Link.PARAGRAPH and not previous.is_label:
            return False
        strays = sum(token.is_unknown for token in clause.tokens)
        if strays > (2 if clause.link < Link.SENTENCE else 0) or clause.has(*_NEVER_IN_A_FRAGMENT):
            return False
        alone = self.match_tokens(clause.tokens) if has_verb(clause) else None
        return alone is None or alone.order is None


def _leads_in(before: Sequence[Clause], clause: Clause) -> bool:
    """Whether values stand before their verb: "In Spain, build", "6 men and 1 gun attack"."""
    named = all(is_fragment(c) and not has_verb(c) and c.tokens for c in before)
    firm = [term for c in before for token in c.tokens for term in token.firm_terms()]
    joined = all(
        c.link <= Link.AND and not (c.cues or c.alternative) for c in (*before[1:], clause)
    )
    return named and joined and any(t.kind != NATION for t in firm) and is_fragment(clause)


def _names_a_field(fit: Fit, ahead: Sequence[Clause]) -> bool:
    """Whether one of the form's own words and a colon follow, as in "Reason: conquer"."""
    own = FormTag(fit.form_index)
    is_a_label = len(ahead) == 2 and ahead[1].link is Link.COLON and ahead[0].link < Link.PARAGRAPH
    return is_a_label and len(ahead[0].tokens) == 1 and own in ahead[0].tokens[0].forms


def _is_listed(fit: Fit, heading: Clause, clause: Clause) -> bool:
    """Under "Claims:", each line of bare names adds to the form's one list."""
    lists = [slot.kind for slot in fit.form.slots if slot.many]
    named = [token for token in clause.tokens if token.is_word and token.number is None]
    bare = all(any([t.kind] == lists for t in token.terms) for token in named)
    return heading.is_label and clause.link is Link.LINE and bool(named) and bare


def _opens_a_list(settled: Match, clauses: Sequence[Clause]) -> bool:
    """In "2 men in Paris, 1 gun and 1 city in Rome", the gun goes with what follows it."""
    kinds = [
        next((token.terms[0].kind for token in tokens if token.firm_terms()), None)
        for tokens in (settled.fit.tokens[::-1], *(c.tokens for c in clauses[settled.size :]))
    ]
    return len(kinds) > 2 and len(set(kinds[1:])) == 1 and kinds[0] != kinds[1]


def is_fragment(clause: Clause) -> bool:
    """A clause of the game's own words and little else, such as "city C" or "2 navies"."""
    return not clause.is_prose and not clause.has(*_NEVER_IN_A_FRAGMENT)


def has_verb(clause: Clause) -> bool:
    return any(
        tag.tense and not (token.terms or token.sense)
        for token in clause.tokens
        for tag in token.forms
    )


def _may_leave_off(fit: Fit, rest: Sequence[Token], rejected: bool) -> bool:
    if rejected:
        return bool(rest[0].terms or rest[0].forms)
    kinds = {slot.kind for slot in fit.form.slots}
    return not (rest[0].is_counter or any(term.kind in kinds for term in rest[0].terms))


def _closeness(fit: Fit) -> tuple[int, bool, int]:
    return len(fit.used) - len(fit.spare), fit.verb is not None, -len(fit.missing)
