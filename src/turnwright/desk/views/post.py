"""What goes out: updates, reports, pictures and files."""

from django.http import HttpResponse

from turnwright.desk.access import Sitting, download, game_action, game_page, picture, typed_number
from turnwright.desk.marking import as_html
from turnwright.desk.views.resolve import reader_of
from turnwright.engine.proof import verify_proof
from turnwright.reports.findings import proof_findings
from turnwright.reports.messages import WRITERS, write_messages

FORMAT_TITLES = {
    "xenforo": "XenForo", "phpbb": "phpBB", "discord": "Discord", "wikitext": "Wiki",
    "markdown": "Markdown", "html": "HTML", "text": "Plain text",
}  # fmt: skip


@game_page
def post(sitting: Sitting) -> HttpResponse:
    game, table = sitting.game, sitting.table
    if game.turn == 0:
        return sitting.page("post")
    asked = typed_number(sitting.request, "shown")
    turn = game.turn - 1 if asked is None else asked

    def copy(nation: str | None) -> list[str]:
        return game.report(nation, turn=turn, format=table.format, limit=table.limit)

    seats = {seat.name: seat for seat in sitting.overview.seats() if seat.controller != "npc"}
    readers, (nation, gm) = sitting.overview.readers(turn), reader_of(sitting)
    # A late joiner has no report of the turns before.
    nation = nation if nation in readers else None
    return sitting.page(
        "post",
        shown=turn,
        update=as_html(game.report(nation, turn=turn, format="html", gm=gm)),
        readers=readers,
        nation=nation,
        gm=gm,
        copies=copy(None),
        reports=[(seats[name], copy(name)) for name in readers if name in seats],
        formats={name: FORMAT_TITLES.get(name, name) for name in WRITERS},
    )


@game_action("post")
def set_format(sitting: Sitting) -> str:
    table = sitting.table
    table.format, table.limit = (
        sitting.typed("format").lower(),
        typed_number(sitting.request, "limit"),
    )
    write_messages([], table.format, table.limit)
    return f"Copies are now for {FORMAT_TITLES.get(table.format, table.format)}."


@game_page
def painted(sitting: Sitting) -> HttpResponse:
    request = sitting.request
    budget = typed_number(request, "kib")
    return picture(
        sitting.game.paint(
            sitting.typed("nation") or None,
            turn=typed_number(request, "shown"),
            preview="preview" in request.GET,
            around=[name for name in request.GET.getlist("around") if name],
            claims="claims" in request.GET,
            width=typed_number(request, "width"),
            max_bytes=budget and budget * 1024,
        )
    )


@game_page
def time_lapse(sitting: Sitting) -> HttpResponse:
    return download(sitting.game.time_lapse(), sitting.file_name(".gif"))


@game_page
def proof(sitting: Sitting) -> HttpResponse:
    return download(sitting.game.proof(), sitting.file_name("-proof.json"))


@game_page
def dice(sitting: Sitting) -> HttpResponse:
    findings = proof_findings(verify_proof(sitting.game.proof()))
    return sitting.page("dice", findings=as_html(write_messages(findings, "html")))


@game_page
def game_file(sitting: Sitting) -> HttpResponse:
    return download(sitting.overview.game_file(), sitting.file_name(".turnwright"))
