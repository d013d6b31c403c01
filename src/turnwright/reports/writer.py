"""What the formats share: walking a document, and tables in a fixed-width font."""

import re
import textwrap
import unicodedata
from abc import ABC, abstractmethod

from turnwright.reports.document import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Strong,
    Table,
    Text,
    Verbatim,
    runs,
)

# Breaks up a tag or a mention where a format has no escape, and cannot be seen.
INVISIBLE = "\u200b"

_LINE_BREAKS_AND_CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
)
_FIGURE = re.compile(r"[-+]?[\d.,]*%?( \(.*\))?")


class Writer(ABC):
    # The longest message that the place accepts, as `size` counts it.
    limit: int | None = None
    # The widest that a fixed-width table may be.
    columns = 100

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def strong(self, escaped: str) -> str: ...

    @abstractmethod
    def heading(self, escaped: str, level: int) -> str: ...

    @abstractmethod
    def bullets(self, items: list[str]) -> str: ...

    @abstractmethod
    def verbatim(self, lines: list[str]) -> str: ...

    def paragraph(self, escaped: str) -> str:
        return escaped

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        return self.verbatim(fixed_width(header, rows, self.columns))

    def size(self, message: str) -> int:
        """In UTF-16 units, which is never fewer than a site that counts characters finds."""
        return len(message.encode("utf-16-le")) // 2

    def write(self, block: Block) -> str:
        match block:
            case Heading():
                return self.heading(self._inline(block.text), block.level)
            case Paragraph():
                return self.paragraph(self._inline(block.text))
            case Bullets():
                return self.bullets([self._inline(item) for item in block.items])
            case Table(rows=[]):
                return self.paragraph("None.")
            case Table():
                return self.table(_one_line(block.header), [_one_line(row) for row in block.rows])
            case Verbatim():
                return self.verbatim(_one_line(block.lines))

    def _inline(self, text: Text) -> str:
        # Neighbouring runs are escaped as one, or a tag could be made of two harmless halves.
        written, pending = "", ""
        for run in runs(text):
            if isinstance(run, Strong):
                plain, bold = _one_line([pending, run.text])
                written += self.escape(plain) + self.strong(self.escape(bold))
                pending = ""
            else:
                pending += run
        return written + self.escape(_one_line([pending])[0])


def figure_columns(rows: list[list[str]]) -> list[bool]:
    """Which columns hold only numbers, and so line up on the right."""
    return [all(_FIGURE.fullmatch(cell) for cell in column) for column in zip(*rows, strict=True)]


def fixed_width(header: list[str], rows: list[list[str]], columns: int) -> list[str]:
    """A table as aligned lines, or as a short record for each row if it would be too wide."""
    widths = [max(map(_width, column)) for column in zip(header, *rows, strict=True)]
    gap = next((gap for gap in (2, 1) if sum(widths) + gap * (len(widths) - 1) <= columns), 0)
    if not gap:
        return [line for row in rows for line in _record(header, row, columns)]
    right = figure_columns(rows)

    def aligned(row: list[str]) -> str:
        padding = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, padding, right, strict=True)
        return (" " * gap).join(p + c if r else c + p for c, p, r in cells).rstrip()

    return [aligned(header), aligned(["-" * width for width in widths]), *map(aligned, rows)]


def _record(header: list[str], row: list[str], columns: int) -> list[str]:
    lines = textwrap.wrap(row[0], columns) or [""]
    pairs = [f"{name}: {cell}" for name, cell in zip(header[1:], row[1:], strict=True) if cell]
    for number, pair in enumerate(pairs):
        if number and _width(f"{lines[-1]}, {pair}") <= columns:
            lines[-1] += f", {pair}"
        else:
            lines += textwrap.wrap(pair, columns, initial_indent="  ", subsequent_indent="    ")
    return lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _one_line(texts: list[str]) -> list[str]:
    return [_LINE_BREAKS_AND_CONTROLS.sub(" ", text) for text in texts]
