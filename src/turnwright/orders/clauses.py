"""Groups tokens into clauses, and notes how each hangs on the one before."""

import enum
from dataclasses import dataclass, field

from turnwright.orders.english import Sense
from turnwright.orders.markup import Style
from turnwright.orders.tagging import Token


class Link(enum.IntEnum):
    """What stands before a clause. Where several do, the highest counts."""

    COMMA = enum.auto()
    BRACKET = enum.auto()
    COLON = enum.auto()
    AND = enum.auto()
    TURN = enum.auto()
    REASON = enum.auto()
    SENTENCE = enum.auto()
    LINE = enum.auto()
    PARAGRAPH = enum.auto()


_MARK_LINKS = {
    **dict.fromkeys([",", "-", "–", "—", "|", ")", "]"], Link.COMMA),
    **dict.fromkeys(["(", "["], Link.BRACKET),
    ":": Link.COLON,
    **dict.fromkeys([".", "!", "?", ";", "。"], Link.SENTENCE),
    "\n": Link.LINE,
}
_SENSE_LINKS = {Sense.AND: Link.AND, Sense.TURN: Link.TURN, Sense.REASON: Link.REASON}
CUES = (Sense.EDIT, Sense.SECOND_THOUGHT, Sense.CANCEL, Sense.RESTART)


@dataclass(slots=True)
class Sentence:
    clauses: list["Clause"] = field(default_factory=list)
    ends_in_question_mark: bool = False
    senses: set[Sense | None] = field(default_factory=set)


@dataclass(slots=True)
class Clause:
    link: Link
    sentence: Sentence
    tokens: list[Token] = field(default_factory=list)
    # Follows "or".
    alternative: bool = False
    # Follows "also" or the like.
    addition: bool = False
    # Words of correction before it. A clause may hold nothing else.
    cues: list[Token] = field(default_factory=list)
    # A heading, or words before a colon that ends the line.
    is_label: bool = False

    @property
    def is_prose(self) -> bool:
        return any(token.is_unknown for token in self.tokens)

    def has(self, *senses: Sense) -> bool:
        return any(token.sense in senses for token in self.tokens)


def split_clauses(tokens: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    clause = Clause(Link.PARAGRAPH, Sentence())
    after_colon = False
    for index, token in enumerate(tokens):
        link = _link(token, tokens[index + 1 : index + 2])
        if link is None:
            clause.tokens.append(token)
            clause.is_label = bool(token.style & Style.HEADING)
            after_colon = False
            continue
        if clause.tokens or (clause.cues and link >= Link.SENTENCE):
            clauses.append(clause)
            clause = Clause(link, clause.sentence)
        if clauses and token.text == "?":
            clauses[-1].sentence.ends_in_question_mark = True
        if clauses and after_colon and link >= Link.LINE:
            clauses[-1].is_label = True
        after_colon = link is Link.COLON
        _follow(clause, token, link)
    if clause.tokens or clause.cues:
        clauses.append(clause)
    for clause in clauses:
        clause.sentence.clauses.append(clause)
        clause.sentence.senses.update(token.sense for token in clause.tokens)
    return clauses


def _follow(clause: Clause, token: Token, link: Link) -> None:
    """Notes a joining word or mark on the clause that comes after it."""
    clause.link = max(clause.link, link)
    if link >= Link.SENTENCE:
        clause.sentence = Sentence()
    clause.alternative |= token.sense is Sense.OR
    clause.addition |= token.sense is Sense.AND
    if token.sense in CUES:
        clause.cues.append(token)


def _link(token: Token, following: list[Token]) -> Link | None:
    if token.terms or token.forms:
        return None
    if token.text in ("no", "wait", "nah", "nope") and not any(t.is_word for t in following):
        # Standing alone, these are not a negation and a verb, but a change of mind.
        token.sense = Sense.SECOND_THOUGHT
    if token.sense in (*CUES, Sense.OR):
        return Link.COMMA
    if token.text.startswith("\n") and len(token.text) > 1:
        return Link.PARAGRAPH
    if token.text.startswith(".."):
        return Link.COMMA
    return _SENSE_LINKS.get(token.sense) if token.sense else _MARK_LINKS.get(token.text)
