"""Posts coming in."""

from django.http import HttpResponse
from django.utils import timezone

from turnwright.desk.access import Sitting, game_action, game_page
from turnwright.desk.marking import marked
from turnwright.engine.errors import TurnwrightError
from turnwright.engine.words import listing, plural


@game_page
def inbox(sitting: Sitting) -> HttpResponse:
    game, status = sitting.game, sitting.game.status()
    posts = [marked(post, sitting.table.format) for post in game.inbox()]
    seats = [seat for seat in sitting.overview.seats() if not seat.out]
    waiting = [
        f"{seat.name} (@{seat.handles[0]})" if seat.handles else seat.name
        for seat in seats
        if seat.name in status["missing"] + status["unclear"]
    ]
    due = sitting.table.due_at
    by = f" by {due:%A %d %B, %H:%M} UTC" if due else ""
    return sitting.page(
        "inbox",
        posts=sorted(posts, key=lambda post: not post.needs_attention),
        status=status,
        refused={p.post.nation for p in posts if any(line.status == "illegal" for line in p.lines)},
        forms=sitting.overview.forms(seats[0].id) if seats and not game.over else [],
        players=[seat for seat in seats if seat.controller == "player"],
        reminder=waiting
        and f"{sitting.overview.turn_name}: I still need clear orders from {listing(waiting)}{by}.",
    )


@game_action("inbox")
def paste(sitting: Sitting) -> str:
    text, nation = sitting.typed("text"), sitting.typed("nation")
    if not text.strip():
        raise TurnwrightError("Paste a post or a thread first.")
    if nation:
        sitting.game.submit(nation, text, at=timezone.now())
        return f"Read a post of {nation}."
    posts = sitting.game.submit_thread(text, at=timezone.now())
    if all(not post.author for post in posts):
        raise TurnwrightError("No author's name was found in this text; choose whose post it is.")
    old = sum(bool(post.skipped) for post in posts)
    return f"Read {plural(len(posts) - old, 'new post')}." + f" {old} had been read before." * bool(
        old
    )


@game_action("inbox")
def correct(sitting: Sitting) -> str:
    text = (
        "" if "void" in sitting.request.POST else sitting.typed("choice") or sitting.typed("text")
    )
    if not text.strip() and "void" not in sitting.request.POST:
        raise TurnwrightError("Type the order that was meant.")
    reason = sitting.typed("reason") or "this is what was meant"
    lines = sitting.game.correct(
        sitting.typed("nation"), text, reason, line=sitting.typed("line") or None
    )
    return (
        " ".join(f"{line.order}: {line.message or line.status}" for line in lines if line.order)
        or "Done."
    )


@game_action("inbox")
def handle(sitting: Sitting) -> str:
    author, nation = sitting.typed("author"), sitting.typed("nation")
    sitting.game.set_handle(author, nation)
    return f"Posts by {author} now count for {nation}."


@game_page
def suggest(sitting: Sitting) -> HttpResponse:
    nation = sitting.typed("nation")
    return sitting.page(
        "part_suggestion", nation=nation, orders="\n".join(sitting.game.suggest(nation))
    )
