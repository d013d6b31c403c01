"""Decides whether words that fill a form were meant as an order.

A wrong reading is far worse than an unclear one, so an order must be vouched for: it is enough
for one word around it to be of a kind that could turn its meaning.
"""

from itertools import pairwise, takewhile

from turnwright.orders.clauses import Clause, Link
from turnwright.orders.english import STOCKTAKING_WORDS, Sense, Tense
from turnwright.orders.fitting import Fit
from turnwright.orders.grammar import NATION
from turnwright.orders.markup import EMPHASIS
from turnwright.orders.matching import has_verb
from turnwright.orders.objections import Objection, Setting, Weight
from turnwright.orders.strange_names import strange_name
from turnwright.orders.tagging import Token

_NEGATED = Objection(Weight.ASIDE, "This says what will not be done, so it is no order.")
_UNDECIDED = Objection(Weight.ASIDE, "This is not yet decided, so it is no order.")
_NOT_NOW = Objection(Weight.ASIDE, "This is about another turn, so it is no order.")
_NOT_OURS = Objection(Weight.ASIDE, "This is about somebody else, so it is no order.")
_ASKED = Objection(Weight.ASIDE, "This is a question, so it is no order.")
_DESCRIBED = Objection(Weight.ASIDE, "This describes something, so it is no order.")
_CONDITIONAL = Objection(Weight.UNCLEAR, "An order cannot depend on a condition.")
_CHOICE = Objection(Weight.UNCLEAR, "This leaves a choice open; name one.")
_NARRATIVE = Objection(Weight.PERHAPS, "This may be story or an order.")
_FREE_FORM = Objection(Weight.ASIDE, "This says more than an order can, so the GM will judge it.")

_BY_SENSE = {
    Sense.NEGATION: _NEGATED,
    Sense.RATHER: _NEGATED,
    Sense.HEDGE: _UNDECIDED,
    Sense.ANOTHER_TIME: _NOT_NOW,
    Sense.QUESTION: _ASKED,
}
_MAX_STRAY_WORDS = 4


def objection(fit: Fit, setting: Setting) -> Objection | None:
    for guard in (
        _asked,
        _turned,
        _conditional,
        _not_ours,
        _governed,
        _listed,
        _described,
        _narrated,
    ):
        if found := guard(fit, setting):
            return found
    return strange_name(fit, setting)


def _asked(fit: Fit, setting: Setting) -> Objection | None:
    sentence = setting.clauses[-1].sentence
    polite = Sense.POLITE in sentence.senses or any(
        token.text in ("please", "pls", "plz") for token in fit.tokens
    )
    # In "Build weapons, ok?" the question mark belongs to the tag.
    tagged = (
        sentence.clauses[-1] is not setting.clauses[-1] and not sentence.clauses[-1].alternative
    )
    if sentence.ends_in_question_mark and not (polite or tagged or fit.form.may_ask):
        return _ASKED
    return None


def _turned(fit: Fit, _: Setting) -> Objection | None:
    return next((_BY_SENSE[t.sense] for t in fit.unused() if t.sense in _BY_SENSE), None)


def _conditional(fit: Fit, setting: Setting) -> Objection | None:
    first, after = setting.clauses[0], setting.after
    if Sense.CONDITION in first.sentence.senses | setting.clauses[-1].sentence.senses:
        declared = {id(fit.tokens[at]) for at in fit.used}
        for clause in (*first.sentence.clauses, *setting.clauses[-1].sentence.clauses):
            if any(t.sense is Sense.CONDITION and id(t) not in declared for t in clause.tokens):
                return _CONDITIONAL
    if any(token.sense is Sense.OR for token in fit.unused()):
        return _CHOICE
    if first.alternative or (after is not None and after.alternative):
        return _CHOICE
    if after is not None and after.link >= Link.SENTENCE and _is_bare_condition(after):
        return _CONDITIONAL
    return None


def _is_bare_condition(clause: Clause) -> bool:
    """As in "Deploy a battery. Only if they fire.", where it has no main clause of its own."""
    words = [token for token in clause.tokens if token.sense is not Sense.FILLER]
    opens_with_it = bool(words) and words[0].sense is Sense.CONDITION
    has_main_clause = any(token.sense in (Sense.SELF, Sense.INTENT) for token in words[2:])
    return opens_with_it and len(clause.sentence.clauses) == 1 and not has_main_clause


def _not_ours(fit: Fit, setting: Setting) -> Objection | None:
    lead = fit.unused(end=min(fit.used) if fit.verb is None else fit.verb)
    if any(token.sense is Sense.SOMEONE_ELSE for token in lead):
        return _NOT_OURS
    first = setting.clauses[0].tokens
    opening = next((token for token in first if token.sense is not Sense.FILLER), None)
    leads = fit.verb is not None and any(token is fit.tokens[fit.verb] for token in first)
    # An offer may open with the name of its receiver: "@Japan let's ally".
    addressed = fit.form.may_ask and any(t.sense in (Sense.SELF, Sense.INTENT) for t in lead)
    if opening and leads and _is_rival(opening, setting.own) and not addressed:
        preceded = first[0] is not opening and first[0].text in ("to", "on", "at", "against")
        if not preceded and fit.tokens[fit.verb or 0].start > opening.start:
            return _NOT_OURS
    return None


def _governed(fit: Fit, setting: Setting) -> Objection | None:
    """Words outside the clause that still rule it: "Next turn: ...", "..., maybe"."""
    first, before, after = setting.clauses[0], setting.before, setting.after
    if first.link is Link.REASON:
        return _DESCRIBED
    introduced = before is not None and first.link < Link.AND
    trailed = after is not None and after.link < Link.LINE and not after.cues
    for clause in (before if introduced else None, after if trailed else None):
        if clause is not None and _is_only_a_guard(clause):
            return next(_BY_SENSE[t.sense] for t in clause.tokens if t.sense in _BY_SENSE)
    for label in (setting.label, before if first.link is Link.COLON else None):
        if label is not None and (found := _label_objection(label, fit, setting.own)):
            return found
    if before is not None and introduced and _addresses_a_rival(before, fit, setting.own):
        return _NARRATIVE
    has_subject = any(t.sense is Sense.SELF and t.text not in ("my", "our") for t in first.tokens)
    if before is not None and first.link is Link.AND and not has_subject:
        # "I won't build and ...", "Touch me and ...", "Carpathia will panic and ...".
        ours = before.has(Sense.SELF) or any(t.names(setting.own) for t in before.tokens)
        if before.has(*_BY_SENSE) or (before.is_prose and not ours and not _has_verb(before)):
            return _NARRATIVE
    if before is not None and first.link is Link.AND and _is_a_dare(before, first):
        return _NARRATIVE
    return None


def _listed(fit: Fit, setting: Setting) -> Objection | None:
    """Without a verb, things may be listed only to say what there is."""
    if fit.verb is not None:
        return None
    clauses = setting.clauses[0].sentence.clauses
    before = [
        *takewhile(lambda clause: clause is not setting.clauses[0], clauses),
        setting.clauses[0],
    ]
    labels = [label for label, following in pairwise(before) if following.link is Link.COLON]
    for label in labels[-1:] or filter(None, [setting.label]):
        if any(token.text in STOCKTAKING_WORDS for token in label.tokens):
            return _NARRATIVE
    return _DESCRIBED if _is_in_a_description(setting) else None


def _is_in_a_description(setting: Setting) -> bool:
    """A bare item shares its list's verb: "We lost 2 armies and 1 navy" recruits nothing."""
    first = setting.clauses[0]
    if first.link not in (Link.COMMA, Link.AND):
        return False
    for clause in reversed(list(takewhile(lambda c: c is not first, first.sentence.clauses))):
        things = [t for t in clause.tokens if any(x.kind != NATION for x in t.firm_terms())]
        if not things or has_verb(clause):
            return False
        lead = [token for token in clause.tokens if token.start < things[0].start]
        owns = any(t.text in ("have", "has", "got") for t in lead)
        if owns or any(t.is_unknown or t.sense is Sense.COPULA for t in lead):
            return True
    return False


def _label_objection(label: Clause, fit: Fit, own: str) -> Objection | None:
    for token in label.tokens:
        if token.sense in (Sense.ANOTHER_TIME, Sense.HEDGE, Sense.CONDITION, Sense.NEGATION):
            return Objection(Weight.PERHAPS, "The words that introduce this may make it no order.")
        if _is_rival(token, own) and not _names(fit, token) and not fit.form.may_ask:
            return _NARRATIVE
    return None


def _described(fit: Fit, setting: Setting) -> Objection | None:
    tense = None if fit.verb is None else fit.tokens[fit.verb].tense(fit.form_index)
    pivot = max(fit.used) if fit.verb is None else fit.verb
    before, after = fit.unused(end=pivot), fit.unused(start=pivot)
    if any(token.sense is Sense.COPULA for token in after):
        return _DESCRIBED
    owns = {("i", "have"), ("we", "have")}.intersection(pairwise(t.text for t in before))
    counts_its_own = any(
        one.text in ("our", "my") and other.is_counter for one, other in pairwise(fit.tokens)
    )
    if fit.verb is None and (owns or (counts_its_own and not fit.form.may_ask)):
        return _DESCRIBED
    copulas = [token.text for token in before if token.sense is Sense.COPULA]
    if tense is Tense.PAST:
        passive = {"be", "is", "are", "get", "gets"}.intersection(token.text for token in before)
        if (
            passive
            and pivot == min(fit.used)
            and any(t.names(setting.own) or t.text in ("we", "i") for t in before)
        ):
            return _DESCRIBED
        headline = pivot > min(fit.used) and pivot == max(fit.used)
        bare = not any(token.is_unknown or token.sense is Sense.SELF for token in before + after)
        return None if passive or (headline and bare and not copulas) else _NOT_NOW
    if copulas and (tense is not Tense.ING or not {"is", "are", "it's"}.issuperset(copulas)):
        return _DESCRIBED
    return None


def _narrated(fit: Fit, setting: Setting) -> Objection | None:
    """Strange words are let through only where the rest leaves no doubt who orders what."""
    first, last = min(fit.used), max(fit.used)
    lead, inside, tail = fit.unused(end=first), fit.unused(first, last), fit.unused(start=last)
    if all(fit.tokens[at].style & EMPHASIS for at in fit.used):
        lead = [token for token in lead if token.style & EMPHASIS]
        tail = [token for token in tail if token.style & EMPHASIS]
    if not any(map(_is_stray, lead + inside + tail)):
        return None
    if setting.story_is_a_move and any(map(_is_stray, inside)):
        return _FREE_FORM
    certain = sum(not fit.tokens[at].guessed and not fit.tokens[at].sense for at in fit.used)
    if certain < 2 and not (certain and len(fit.used) > 1 and not any(map(_is_stray, lead))):
        return Objection(Weight.ASIDE, "")
    if fit.verb is None and (len(fit.values) < 3 or any(map(_is_stray, lead))):
        return _NARRATIVE if len(fit.used) > 2 else Objection(Weight.ASIDE, "")
    if sum(map(_is_stray, inside)) > _MAX_STRAY_WORDS:
        return _NARRATIVE
    return None if _is_vouched_for(lead, fit, setting.own) else _NARRATIVE


def _is_vouched_for(lead: list[Token], fit: Fit, own: str) -> bool:
    """Whether the words before an order say that this nation means to do it."""
    strays = [at for at, token in enumerate(lead) if _is_stray(token)]
    if not strays:
        return True
    if any(token.sense in (Sense.INTENT, Sense.POLITE) for token in lead[strays[-1] :]):
        return True
    if any(token.text in ("order", "orders") for token in lead) and lead[-1].text == "to":
        return True
    is_plain = fit.verb is not None and fit.tokens[fit.verb].tense(fit.form_index) is Tense.PLAIN
    subject = any(token.sense is Sense.SELF or token.names(own) for token in lead)
    linked = any(token.text in ("to", "that", "for") for token in lead[strays[0] :])
    return is_plain and subject and not linked and len(strays) <= _MAX_STRAY_WORDS


def _is_stray(token: Token) -> bool:
    return token.is_word and token.sense is None and token.number is None and not token.firm_terms()


def _is_rival(token: Token, own: str) -> bool:
    return any(term.kind == NATION and term.value != own for term in token.firm_terms())


def _names(fit: Fit, token: Token) -> bool:
    named = {value.text for values in fit.values.values() for value in values}
    return any(term.value in named for term in token.terms)


def _has_verb(clause: Clause) -> bool:
    return any(tag.tense for token in clause.tokens[:2] for tag in token.forms)


def _addresses_a_rival(clause: Clause, fit: Fit, own: str) -> bool:
    words = [token for token in clause.tokens if token.is_word and token.text not in ("hey", "hi")]
    alone = len(words) == 1 and _is_rival(words[0], own)
    return alone and not _names(fit, words[0]) and not fit.form.may_ask


def _is_a_dare(clause: Clause, following: Clause) -> bool:
    """ "Touch me and ...", or a strange command and then "we": "Touch Lyon and we attack"."""
    words = [token.text for token in clause.tokens]
    commands = bool(words) and clause.tokens[0].is_unknown and clause.link >= Link.SENTENCE
    if commands and len(words) <= 4 and following.tokens[0].sense is Sense.SELF:
        return True
    return any(word in words for word in ("me", "us", "you", "again", "it", "that"))


def _is_only_a_guard(clause: Clause) -> bool:
    words = [token for token in clause.tokens if token.is_word]
    plain = (Sense.FILLER, Sense.SELF, Sense.INTENT)
    return clause.has(*_BY_SENSE) and all(
        (token.sense in plain or token.sense in _BY_SENSE) and not token.terms for token in words
    )
