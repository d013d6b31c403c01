"""Words that fall short of an order are unclear if they try to be one, and otherwise story."""

from collections.abc import Sequence

from turnwright.orders.clauses import Clause
from turnwright.orders.english import REPEAT_PHRASES, Sense, Tense
from turnwright.orders.matching import Match
from turnwright.orders.objections import Objection, Setting, Weight
from turnwright.orders.strange_names import unknown_name

_STORY = Objection(Weight.ASIDE, "")
_PLAIN = (Sense.FILLER, Sense.SELF, Sense.INTENT, Sense.POLITE)
_MAX_WORDS_IN_A_NAME = 3


def against_a_miss(match: Match, against: Objection | None, setting: Setting) -> Objection:
    if against is not None and against.weight is Weight.ASIDE and against.message:
        return _STORY
    return (
        _unfinished(match, against, setting.clauses)
        or _command_with_a_strange_name(match, setting)
        or _STORY
    )


def _unfinished(
    match: Match, against: Objection | None, clauses: Sequence[Clause]
) -> Objection | None:
    fit = match.fit
    if against is not None and against.weight is not Weight.UNCLEAR:
        return None
    strays = sum(token.is_unknown for token in fit.tokens)
    if clauses[-1].is_label or (fit.verb is None and len(fit.used) < 2):
        return None
    if against is not None:
        spoken_to = any(clause.has(Sense.SOMEONE_ELSE) for clause in clauses[0].sentence.clauses)
        is_choice = not fit.missing or len(fit.used) > 2
        return against if is_choice and not spoken_to else None
    if strays == 0 and len(fit.used) > 1 and not any(c.has(Sense.SOMEONE_ELSE) for c in clauses):
        return Objection(Weight.UNCLEAR, match.problem)
    return Objection(Weight.PERHAPS, match.problem) if strays <= len(fit.used) else None


def _command_with_a_strange_name(match: Match, setting: Setting) -> Objection | None:
    """A sentence such as "Attack Narnia", with nothing else in it."""
    fit = match.fit
    if fit.verb is None or not fit.missing or setting.story_is_a_move:
        return None
    strange = [token for token in fit.tokens if token.is_unknown]
    commands = fit.tokens[fit.verb].tense(fit.form_index) is Tense.PLAIN and all(
        token.sense in _PLAIN or not token.is_word for token in fit.tokens[: fit.verb]
    )
    # Those who type without capitals write names without them too.
    named = all(t.is_titled for t in strange) or not any(t.is_titled for t in fit.tokens)
    is_short = 0 < len(strange) <= _MAX_WORDS_IN_A_NAME
    if commands and named and is_short and _stands_alone(setting.clauses[0]):
        return Objection(Weight.PERHAPS, unknown_name(*strange).message)
    return None


def asks_for_a_repeat(clause: Clause) -> bool:
    """A sentence such as "Same as last turn", with nothing else in it."""
    words = [token for token in clause.tokens if token.is_word]
    is_plain = all(token.sense in _PLAIN for token in words)
    return is_plain and any(t.text in REPEAT_PHRASES for t in words) and _stands_alone(clause)


def _stands_alone(clause: Clause) -> bool:
    """It is a whole sentence, apart from words such as "please" and a list's marks."""
    sentence = clause.sentence
    others = (t for other in sentence.clauses if other is not clause for t in other.tokens)
    return not (clause.is_label or sentence.ends_in_question_mark) and all(
        token.sense in _PLAIN and not token.terms for token in others if token.is_word
    )
