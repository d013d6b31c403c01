"""Finds names that the game lacks, where passing over one would change the order."""

from itertools import pairwise

from turnwright.engine.words import quoted
from turnwright.orders.clauses import Link
from turnwright.orders.fitting import Fit
from turnwright.orders.objections import Objection, Setting, Weight
from turnwright.orders.tagging import Token


def strange_name(fit: Fit, setting: Setting) -> Objection | None:
    return _dangling(fit, setting) or _gap_in_a_list(fit, setting)


def _dangling(fit: Fit, setting: Setting) -> Objection | None:
    """In "5 points in exchange for Narnia", leaving off what is unknown would change the order."""
    empty = (slot for slot in fit.form.slots if slot.name not in fit.values)
    roles = {role for slot in empty for role in slot.roles}
    after = setting.after
    trailing = (
        after.tokens if after is not None and after.link < Link.AND and not after.cues else []
    )
    tokens = [
        token for token in (*fit.tokens, *trailing[:3]) if token.text not in ("the", "a", "an")
    ]
    for role, value in pairwise(tokens):
        if role.text in roles and value.is_unknown and (value.is_titled or role.sense is None):
            return unknown_name(value)
    return None


def _gap_in_a_list(fit: Fit, setting: Setting) -> Objection | None:
    """In "pick Narnia, Peru and Chile", one item is a name that the game lacks."""
    if not any(slot.many and slot.name in fit.values for slot in fit.form.slots):
        return None
    after = setting.after
    goes_on = after is not None and after.link in (Link.COMMA, Link.AND) and not after.cues
    for clause in (*setting.clauses, *([after] if after and goes_on else [])):
        item = [token for token in clause.tokens if not (token.forms or token.sense)]
        if item and all(token.is_unknown and token.is_titled for token in item):
            return unknown_name(item[0])
    return None


def unknown_name(*tokens: Token) -> Objection:
    name = " ".join(token.text for token in tokens).title()
    return Objection(Weight.UNCLEAR, f"{quoted(name)} is no name in this game.")
