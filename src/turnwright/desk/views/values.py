"""Forms for any value of a game's state, and any number of its rules."""

from django.http import HttpResponse

from turnwright.desk import tree
from turnwright.desk.access import Sitting, game_action, game_page, typed_number
from turnwright.engine.errors import TurnwrightError
from turnwright.engine.words import plural

_SET_BY_PLAY = ("turn", "over", "winners")


@game_page
def values(sitting: Sitting) -> HttpResponse:
    state = {key: value for key, value in sitting.game.state().items() if key not in _SET_BY_PLAY}
    return sitting.page("values", level=tree.level(state, sitting.typed("path"), lambda _: ""))


@game_action("values")
def edit(sitting: Sitting) -> str:
    path = sitting.typed("path")
    changed = _some(tree.changes(sitting.request, sitting.game.state(), path))
    sitting.game.edit(path, changed, sitting.typed("reason"))
    return f"Changed {plural(len(changed), 'value')}."


@game_page
def house_rules(sitting: Sitting) -> HttpResponse:
    overview = sitting.overview
    level = tree.level(overview.rules.values(), sitting.typed("path"), overview.explain)
    return sitting.page("house_rules", level=level)


@game_action("house_rules")
def amend(sitting: Sitting) -> str:
    path, start = sitting.typed("path"), typed_number(sitting.request, "from_turn")
    changed = _some(tree.changes(sitting.request, sitting.overview.rules.values(), path))
    for place, value in ({path: changed} if path else changed).items():
        sitting.game.amend(place, value, sitting.typed("reason"), from_turn=start)
    return f"Changed {plural(len(changed), 'rule')}, from turn {start or sitting.game.turn}."


def _some(changed: dict[str, object]) -> dict[str, object]:
    if not changed:
        raise TurnwrightError("Nothing was changed.")
    return changed
