"""Markdown with pipe tables, and Discord's narrower dialect."""

import re

from turnwright.reports.writer import INVISIBLE, Writer, figure_columns, fixed_width

_LIST_MARK = re.compile(r"^(\s*(?:\d+(?=[.)](?:\s|$)))?)([-+]|(?<=\d)[.)])")


class MarkdownWriter(Writer):
    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]|~#]", r"\\\g<0>", text)
        return _LIST_MARK.sub(r"\1\\\2", self.escape_angles(text))

    def escape_angles(self, text: str) -> str:
        # Entities, because older Markdown readers take "\<" for a backslash and a tag.
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def strong(self, escaped: str) -> str:
        return f"**{escaped}**"

    def heading(self, escaped: str, level: int) -> str:
        return f"{'#' * level} {escaped}"

    def bullets(self, items: list[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    def verbatim(self, lines: list[str]) -> str:
        body = re.sub("`(?=`)", f"`{INVISIBLE}", "\n".join(lines))
        return f"```\n{body}\n```"

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        rule = ["--:" if right else "---" for right in figure_columns(rows)]
        head, *body = ([self.escape(cell) for cell in row] for row in (header, *rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


class DiscordWriter(MarkdownWriter):
    limit = 2000
    columns = 42

    def escape_angles(self, text: str) -> str:
        return _without_mentions(re.sub("[<>]", r"\\\g<0>", text))

    def verbatim(self, lines: list[str]) -> str:
        return super().verbatim([_without_mentions(line) for line in lines])

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        return self.verbatim(fixed_width(header, rows, self.columns))


def _without_mentions(text: str) -> str:
    """A backslash does not stop @everyone from pinging a server."""
    return text.replace("@", f"@{INVISIBLE}")
