"""For games where a nation has one order a turn, and the last that it sends counts."""

from collections.abc import Sequence

from turnwright.orders.readings import Reading


def settle_rivals(readings: Sequence[Reading], text: str) -> None:
    """Within one post, nothing tells which of two different orders is meant."""
    clear = [reading for reading in readings if reading.order is not None or reading.passes]
    if any(reading.order != clear[0].order for reading in clear):
        for reading in clear:
            reading.doubt("Only one order can be given a turn, and this post has more.")
        return
    for repeated in clear[:-1]:
        repeated.set_aside("The same order follows.")
    for order in clear[-1:]:
        others = (reading for reading in readings if reading.unclear and reading.is_attempt)
        if any(_share_a_line(order, other, text) for other in others):
            order.doubt("Only one order can be given a turn, and this line may have more.")


def keep_one_order(posts: Sequence[Sequence[Reading]]) -> None:
    attempted = [post for post in posts if any(reading.is_attempt for reading in post)]
    if not attempted:
        return
    for post in posts:
        for reading in post:
            if reading.is_attempt and post is not attempted[-1]:
                reading.set_aside("Replaced by a later order.")
            elif reading.unclear and reading.tentative:
                reading.set_aside("")


def _share_a_line(one: Reading, other: Reading, text: str) -> bool:
    return "\n" not in text[min(one.end, other.end) : max(one.start, other.start)]
