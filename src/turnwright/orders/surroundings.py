"""What surrounds a post's orders: text that cannot hold any, context, and story."""

import re
from bisect import bisect_left
from itertools import groupby

from turnwright.orders.english import SENSES
from turnwright.orders.grammar import NATION
from turnwright.orders.lexer import split_words
from turnwright.orders.markup import NOT_ORDERS, Style, StyledText
from turnwright.orders.readings import Reading
from turnwright.orders.tagging import tag_text
from turnwright.orders.vocabulary import Vocabulary

_ADDRESS = re.compile(
    # "To: Japan", or "To Japan:" alone on its line.
    r"^[ \t]*(to|from)(?:[ \t]*:|(?=(?: the)? (?-i:[A-Z])[^:\n]{1,40}:[ \t]*$))(.{1,200})$",
    re.I | re.M,
)
_WHY_UNREAD = {
    Style.QUOTE: "Quoted text holds no orders.",
    Style.STRUCK: "Struck out.",
    Style.SIGNATURE: "A signature holds no orders.",
    Style.COMMENT: "A line that starts with // holds no orders.",
}


def readable_text(styled: StyledText, vocabulary: Vocabulary, by_gm: bool) -> StyledText:
    """The text that may hold orders. What is left out still parts the lines around it."""
    grammar = vocabulary.grammar
    keep = [not style & NOT_ORDERS for style in styled.styles]
    for address in _ADDRESS.finditer(styled.text):
        keep[address.start() : address.end()] = [False] * len(address[0])
    chars = list(styled.text)
    if grammar.order_style is not None and not by_gm:
        wanted = grammar.order_style.value
        marked = [style & wanted == wanted for style in styled.styles]
        if grammar.style_required or any(m and k for m, k in zip(marked, keep, strict=True)):
            chars = [c if m or c == " " else "\n" for c, m in zip(chars, marked, strict=True)]
    kept = (kept or char == "\n" for kept, char in zip(keep, chars, strict=True))
    return StyledText("".join(chars), styled.offsets, styled.styles).keeping(kept)


def context_of(styled: StyledText, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """What the post's quotes name, by kind. A To: line of its own settles the nation."""
    if not any(slot.from_context for form in vocabulary.grammar.forms for slot in form.slots):
        return {}
    quote = Style.QUOTE.value
    addressed = [False] * len(styled.text)
    for address in _ADDRESS.finditer(styled.text):
        if address[1].lower() == "to" and not styled.styles[address.start(1)] & quote:
            addressed[address.start(2) : address.end()] = [True] * len(address[2])
    context: dict[str, list[str]] = {}
    # "Them" can stand only for a nation that the post itself names.
    refers = re.search(r"(?i)\bthem\b", styled.text) is not None
    prose = [refers and not style & NOT_ORDERS for style in styled.styles]
    for keep in (prose, [bool(style & quote) for style in styled.styles], addressed):
        named: dict[str, dict[str, None]] = {}
        for token in tag_text(styled.keeping(keep), vocabulary):
            for term in token.firm_terms():
                if not token.names(vocabulary.own) and (keep is not prose or term.kind == NATION):
                    named.setdefault(term.kind, {})[term.value] = None
        context |= {kind: list(values) for kind, values in named.items()}
    return context


def stories_between(styled: StyledText, readings: list[Reading]) -> list[Reading]:
    """The parts of the post that no reading covers."""
    covered = {offset for reading in readings for offset in range(reading.start, reading.end)}
    stories = []
    for kind, run in groupby(
        range(len(styled.text)),
        lambda at: None if styled.offsets[at] in covered else styled.styles[at] & NOT_ORDERS,
    ):
        places = [at for at in run if not styled.text[at].isspace()]
        words = styled.text[places[0] : places[-1] + 1] if places else ""
        if kind is not None and any(char.isalnum() for char in words):
            why = next((why for style, why in _WHY_UNREAD.items() if kind & style), "")
            start, end = styled.offsets[places[0]], styled.offsets[places[-1]] + 1
            stories.append(
                Reading(start, end, words, message=why, is_prose=not kind and _says_much(words))
            )
    return stories


def _says_much(words: str) -> bool:
    """More than the joining words that are left between two orders."""
    return any(word.text[0].isalnum() and word.text not in SENSES for word in split_words(words))


def flag_style(styled: StyledText, readings: list[Reading], reserved: Style, remark: str) -> None:
    """The player's own words in a style that is not theirs. Quoting the GM is fine."""
    wanted = reserved.value
    marks = zip(styled.offsets, styled.styles, strict=False)
    places = [at for at, style in marks if style & wanted and not style & NOT_ORDERS]
    for reading in readings:
        if bisect_left(places, reading.start) < bisect_left(places, reading.end):
            reading.remark = remark
