"""An HTML fragment, without styles or scripts."""

import html

from turnwright.reports.writer import Writer


class HtmlWriter(Writer):
    def escape(self, text: str) -> str:
        return html.escape(text, quote=False).replace('"', "&quot;")

    def strong(self, escaped: str) -> str:
        return f"<strong>{escaped}</strong>"

    def heading(self, escaped: str, level: int) -> str:
        return f"<h{level}>{escaped}</h{level}>"

    def paragraph(self, escaped: str) -> str:
        return f"<p>{escaped}</p>"

    def bullets(self, items: list[str]) -> str:
        return "\n".join(["<ul>", *(f"<li>{item}</li>" for item in items), "</ul>"])

    def verbatim(self, lines: list[str]) -> str:
        return "<pre>" + self.escape("\n".join(lines)) + "</pre>"

    def table(self, header: list[str], rows: list[list[str]]) -> str:
        head = f"<thead>{self._row('th', header)}</thead>"
        body = [self._row("td", row) for row in rows]
        return "\n".join(["<table>", head, "<tbody>", *body, "</tbody>", "</table>"])

    def _row(self, tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{self.escape(cell)}</{tag}>" for cell in cells) + "</tr>"
