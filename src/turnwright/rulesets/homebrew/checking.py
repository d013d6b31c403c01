"""Finds a file's mistakes before play: unknown names, names out of place, and circles."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping

from turnwright.engine.words import plural, quoted, slug, unknown
from turnwright.rulesets.homebrew.arithmetic import FUNCTIONS, OPERATORS
from turnwright.rulesets.homebrew.book import Book, mentions
from turnwright.rulesets.homebrew.formula import Effect, Formula, Path, RulesError, name_of
from turnwright.rulesets.homebrew.luck import default_answer
from turnwright.rulesets.homebrew.schema import Action, Claims, Combat, Event, Priced, Stat
from turnwright.rulesets.homebrew.state import PEACE, WAR
from turnwright.rulesets.homebrew.world import OF_A_NATION, OF_A_PAIR, OF_A_PROVINCE, OF_THE_WORLD

# What a rule has to hand: any of these four, and the names that only it has.
Has = frozenset[str]
NATION, PLACE, OTHER, LUCK = (frozenset([f"<{x}>"]) for x in ("nation", "place", "other", "luck"))
NOTHING: Has = frozenset()
LOCALS = frozenset(["amount", "shortfall", "attacking", "defending", "score", "won", "lost_units"])
EVERYTHING = NATION | PLACE | OTHER | LUCK | LOCALS
MAX_MEMORY = 1_000

_LACKS = {
    NATION: "belongs to a nation, and this rule has none; try everyone(...)",
    PLACE: "belongs to a territory, and this rule has none; try total(...) or capital.NAME",
    OTHER: "needs a target or an enemy, and this rule has none",
    LUCK: "is settled only as a turn is resolved, so it cannot be used here; use it in an effect",
}
_BUILT_IN = (
    dict.fromkeys(OF_THE_WORLD, NOTHING)
    | dict.fromkeys(OF_A_NATION, NATION)
    | dict.fromkeys(OF_A_PAIR, OTHER)
    | dict.fromkeys(OF_A_PROVINCE, PLACE)
    | {"story": LUCK}
)
_RESERVED = {*_BUILT_IN, *LOCALS, "target", "enemy", "and", "or", "not", "x", "yes", "no"}
_RESERVED |= {"true", "false"}
_LEVELS = {"nation": NATION, "province": PLACE, "world": NOTHING}
# The least and most values that each takes, what it needs, and what it adds for those values.
_Shape = tuple[int, int, Has, Has]
_CALLS: dict[str, _Shape] = {
    **{name: (least, most, NOTHING, NOTHING) for name, (_, least, most) in FUNCTIONS.items()},
    **dict.fromkeys(["total", "count"], (1, 1, NATION, PLACE)),
    **dict.fromkeys(["everyone", "highest", "lowest", "average"], (1, 1, NOTHING, NATION | OTHER)),
    **dict.fromkeys(["done", "underway", "pacts"], (1, 1, NATION, NOTHING)),
    **dict.fromkeys(["bound", "theirs"], (1, 1, OTHER, NOTHING)),
    **dict.fromkeys(["around", "tagged"], (1, 1, PLACE, NOTHING)),
    "if": (2, 3, NOTHING, NOTHING),
    "dice": (2, 2, LUCK, NOTHING),
    "best": (3, 3, LUCK, NOTHING),
    "chance": (1, 1, LUCK, NOTHING),
    "net": (1, 1, NOTHING, NOTHING),
    "recent": (2, 2, NATION, NOTHING),
}
_COMMANDS: dict[str, _Shape] = {
    **dict.fromkeys(["gain", "lose"], (1, 1, NATION, NOTHING)),
    **dict.fromkeys(["take", "reveal"], (1, 1, OTHER, NOTHING)),
    **dict.fromkeys(["seize", "abandon"], (0, 0, PLACE, NOTHING)),
    **dict.fromkeys(["win", "eliminate"], (0, 0, NATION, NOTHING)),
    **dict.fromkeys(["say", "roll"], (1, 1, NOTHING, NOTHING)),
}


def check_book(book: Book) -> None:
    checker, file = Checker(book), book.file
    checker.names()
    checker.all(file.formulas, EVERYTHING)
    for key, stat in book.stats.items():
        checker.stat(key, stat)
    for key, action in book.actions.items():
        checker.action(("actions", key), action)
    for key, event in file.events.items():
        checker.event(key, event)
    if file.claims:
        checker.claims(file.claims)
    if file.combat:
        checker.combat(file.combat)
    checker.effects(file.game.founding, NATION)
    checker.all([file.groups, [pact.limit for pact in file.pacts.values()]], NATION)
    checker.all([file.victory.when, file.victory.score, file.victory.out], NATION)
    checker.income()
    checker.questions()
    checker.scenario()


def need_row(name: str, rows: Collection[str], what: str, path: Path) -> None:
    if name not in rows:
        raise RulesError(path, unknown(what, name, rows))


def plain_numbers(amounts: Mapping[str, Formula]) -> None:
    for formula in amounts.values():
        if formula.constant is None:
            raise RulesError(formula.path, "This must be a plain number.")


class Checker:
    def __init__(self, book: Book) -> None:
        self.book, self.file = book, book.file
        self._kept = [key for key, stat in book.stats.items() if not stat.formula]
        self._sound: set[tuple[str, Has]] = set()

    def names(self) -> None:
        file, taken = self.file, set(_RESERVED) - (set() if self.book.has_map else {"territories"})
        valued = ("stats", "province_stats", "world_stats", "formulas", "questions")
        for section in (*valued, "actions", "pacts", "events"):
            for key in getattr(file, section):
                path = (section, key)
                if not re.fullmatch(r"(?!d\d+$)[a-z][a-z0-9_]{0,59}", key):
                    better = slug(key).replace("-", "_")
                    raise RulesError(path, f'Use small letters, digits and _, as in "{better}".')
                if key in (taken if section in valued else (WAR, PEACE) * (section == "pacts")):
                    raise RulesError(path, f'"{key}" already means something; try "my_{key}".')
                taken |= {key} if section in valued else set()
        for section in ("province_stats", "claims", "provinces"):
            if getattr(file, section) and not self.book.has_map:
                raise RulesError((section,), 'This needs a map, such as map = "world" in [game].')
        rules: dict[str, object] = {key: stat.formula for key, stat in self.book.stats.items()}
        rules |= {f"net:{key}": self.book.lines(key) for key in self.book.stats}
        rules |= {f"roll:{key}": event for key, event in file.events.items()} | file.formulas
        for key, rule in rules.items():
            if any(mentions(rule)) and key in self.book.rests_on(rule):
                name = key.rpartition(":")[2]
                sections = (
                    ["events"] if "roll:" in key else ["income", "upkeep"] if ":" in key else valued
                )
                home = next(section for section in sections if name in getattr(file, section))
                raise RulesError((home, name), "This rests on itself, so it has no end.")

    def stat(self, key: str, stat: Stat) -> None:
        level = self.book.levels[key]
        has, path = _LEVELS[level], ("stats" if level == "nation" else f"{level}_stats", key)
        self.all([stat.formula, stat.min, stat.max], has | (NATION if has else NOTHING))
        self.all(stat.start, has & PLACE)
        if self.book.rests_on(stat.start) & {*self.book.stats, "capital", "owned", "ours", "turn"}:
            raise RulesError((*path, "start"), "This cannot rest on play; use founding in [game].")
        if stat.formula and key in self.book.rests_on(stat.min, stat.max):
            raise RulesError(path, "The bounds of a derived stat cannot rest on it.")
        start, least, most = (f and f.constant for f in (stat.start, stat.min, stat.max))
        known = [number for number in (least, start, most) if isinstance(number, int)]
        if not stat.formula and known != sorted(known):
            raise RulesError(path, "Its start must lie between its min and its max.")
        self.effects(stat.expires, has | (NATION if has else NOTHING))
        self.effects(stat.short, has | (NATION if has else NOTHING) | {"shortfall"})
        misfits = {
            "moves": (stat.moves and level != "province", "Only a province stat can move."),
            "trades": (stat.trades and level != "nation", "Only a nation's stat can be traded."),
            "expires": (stat.expires and not stat.timer, "This needs timer = true."),
            "formula": (
                stat.formula and (stat.timer or stat.resets or stat.moves or stat.trades),
                "A derived stat cannot count down, reset, move or be traded.",
            ),
        }
        for name, (wrong, complaint) in misfits.items():
            if wrong:
                raise RulesError((*path, name), complaint)

    def income(self) -> None:
        for section in ("income", "upkeep", "growth"):
            for key, lines in getattr(self.file, section).items():
                self._changeable(key, (section, key))
                has = _LEVELS[self.book.levels[key]]
                self.all(lines, has | LUCK | (NATION if has else NOTHING))

    def action(self, path: Path, action: Action) -> None:
        has = NATION | {"none": NOTHING, "nation": OTHER, "own province": PLACE}.get(
            action.target, PLACE | OTHER
        )
        if has >= PLACE and not self.book.has_map:
            raise RulesError((*path, "target"), "This game has no map.")
        self._priced(path, action, has)
        self.all([action.limit, action.delay, action.npc], has)
        self.all(action.chance, has | LUCK | {"amount"})
        self.effects(action.effects, has | {"amount"})
        self.effects(action.failure, has | {"amount"})

    def claims(self, claims: Claims) -> None:
        has = NATION | PLACE
        self._priced(("claims",), claims, has)
        if claims.bid:
            need_row(claims.bid, self.book.kept("nation"), "stat to give", ("claims", "bid"))
        self.all(claims.overseas, has)
        self.all([claims.chance, claims.strength], has | LUCK | {"amount"})
        self.effects(claims.effects, has | {"amount"})

    def combat(self, combat: Combat) -> None:
        path, on_map = ("combat",), combat.target == "province"
        if on_map and not self.book.has_map:
            raise RulesError((*path, "target"), 'Without a map, write target = "nation".')
        level = self.book.kept("province" if on_map and self.book.units_on_map else "nation")
        for unit in combat.units:
            need_row(unit, level, "stat that can fight beside these", (*path, "units"))
        if combat.pattern == "paired" and not combat.units:
            raise RulesError(path, 'Paired dice need units to lose, as in units = ["armies"].')
        if not (combat.units or combat.attack or combat.modifiers or combat.pattern == "gm"):
            raise RulesError(path, "Say what decides a battle: units, attack or modifiers.")
        has = NATION | OTHER | (PLACE if on_map else NOTHING)
        self._priced(path, combat, has)
        self.all(combat.overseas, has)
        has |= LUCK | {"attacking", "defending"}
        self.all([combat.attack, combat.defence, combat.modifiers], has)
        self.all(combat.chance, has | {"score"})
        for unit, formula in (*combat.winner_loses.items(), *combat.loser_loses.items()):
            need_row(unit, combat.units, "unit", formula.path)
        has |= {"score", "won", "lost_units"}
        self.all([combat.winner_loses, combat.loser_loses, combat.conquest], has)
        self.effects(combat.effects, has)

    def event(self, key: str, event: Event) -> None:
        kinds = {"world": NOTHING, "nation": NATION, "province": NATION | PLACE}
        has = kinds.get(event.each, NATION | PLACE | OTHER) | LUCK
        self.all([event.chance, [row.weight for row in event.table.values()]], has)
        for result in (event, *event.table.values()):
            self.all(result.when, has)
            self.effects(result.effects, has)
            self._text(result.text, ("events", key))

    def questions(self) -> None:
        for key, question in self.file.questions.items():
            path, default = ("questions", key, "default"), default_answer(question)
            plain_numbers(question.choices)
            self._text(question.text, ("questions", key, "text"))
            if question.choices:
                need_row(str(default), question.choices, "choice", path)
            elif isinstance(default, str) or not question.min <= default <= question.max:
                raise RulesError(path, "This must be a whole number from min to max.")

    def scenario(self) -> None:
        starts = [(seat.stats, self.book.kept("nation")) for seat in self.file.nations.values()]
        starts += [(own, self.book.kept("province")) for own in self.file.provinces.values()]
        for amounts, stats in starts:
            plain_numbers(amounts)
            for key, formula in amounts.items():
                need_row(key, stats, "stat to set", formula.path)
        names = [slug(seat.name) for seat in self.file.nations.values()]
        for key, seat in self.file.nations.items():
            if names.count(slug(seat.name)) > 1:
                raise RulesError(("nations", key, "name"), "Two nations have this name.")

    def all(self, rule: object, has: Has) -> None:
        if isinstance(rule, Formula):
            self._node(rule.tree, has, rule.path)
        elif isinstance(rule, dict | list | tuple):
            for item in rule.values() if isinstance(rule, dict) else rule:
                self.all(item, has)

    def effects(self, effects: Iterable[Effect], has: Has) -> None:
        has |= LUCK
        for effect in effects:
            path, tree = effect.value.path, effect.value.tree
            self.all(effect.condition, has)
            if isinstance(tree, ast.Call) and effect.sign == "do":
                self._call(tree, has, path, _COMMANDS)
                continue
            self.all(effect.value, has)
            if effect.sign == "let":
                if effect.name in {*_RESERVED, *self.book.stats, *self.file.formulas}:
                    raise RulesError(path, f'"{effect.name}" already means something.')
                has |= {effect.name}
            else:
                self._changeable(effect.name, path)
                inner = self._part(effect.whose, has, path) if effect.whose else has
                # With no one territory to hand, it changes each of the nation's.
                self._name(effect.name, inner | (PLACE if inner >= NATION else NOTHING), path)

    def _priced(self, path: Path, rule: Priced, has: Has) -> None:
        self.all([rule.cost, rule.requires, rule.per_turn], has)
        for key, formula in rule.cost.items():
            self._changeable(key, formula.path)
            self._name(key, has, formula.path)
        if rule.group:
            need_row(rule.group, self.file.groups, "row of [groups] called", (*path, "group"))

    def _changeable(self, stat: str, path: Path) -> None:
        if stat not in self._kept and (stat in self.book.stats or stat in _BUILT_IN):
            hint = (
                "use gain(1), lose(1) or take(1)" if stat == "territories" else "change its parts"
            )
            raise RulesError(path, f'"{stat}" is worked out and cannot be set; {hint}.')
        need_row(stat, self._kept, "stat", path)

    def _text(self, text: str, path: Path) -> None:
        for name in re.findall(r"\{(.*?)\}", text):
            need_row(name, ["nation", "province", "target", "enemy"], "name for { } called", path)

    def _node(self, node: ast.AST, has: Has, path: Path) -> None:
        if isinstance(node, ast.Name):
            self._name(node.id, has, path)
        elif isinstance(node, ast.Attribute):
            self._name(node.attr, self._part(name_of(node.value), has, path), path)
        elif isinstance(node, ast.Call):
            self._call(node, has, path, _CALLS)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            raise RulesError(path, f"{quoted(node.value)} is text, where a number is needed.")
        elif isinstance(node, ast.operator) and type(node) not in OPERATORS:
            raise RulesError(path, "A formula's signs are + - * / and ^.")
        else:
            for child in ast.iter_child_nodes(node):
                self._node(child, has, path)

    def _part(self, whose: str, has: Has, path: Path) -> Has:
        need_row(whose, ["target", "enemy", "capital"], "word before a dot called", path)
        self._need(whose, NATION if whose == "capital" else OTHER, has, path)
        return NATION | PLACE if whose == "capital" else has - LUCK - {"amount"}

    def _name(self, name: str, has: Has, path: Path) -> None:
        book, file = self.book, self.file
        if name in has or (name, has) in self._sound:
            return
        if name in file.formulas:
            self._node(file.formulas[name].tree, has, path)
        elif name in book.stats:
            self._need(name, _LEVELS[book.levels[name]], has, path)
        elif name in file.questions or name in _BUILT_IN:
            self._need(name, _BUILT_IN.get(name, LUCK), has, path)
        elif name in LOCALS:
            raise RulesError(path, f'"{name}" has no value in this rule.')
        else:
            known = [
                *book.stats,
                *file.formulas,
                *file.questions,
                *_BUILT_IN,
                *sorted(has & LOCALS),
            ]
            raise RulesError(path, unknown("stat or name", name, known))
        self._sound.add((name, has))

    def _need(self, name: str, needs: Has, has: Has, path: Path) -> None:
        if not needs <= has:
            raise RulesError(path, f'"{name}" {_LACKS[needs]}.')

    def _call(self, node: ast.Call, has: Has, path: Path, shapes: Mapping[str, _Shape]) -> None:
        function, given = name_of(node.func), node.args
        need_row(function, shapes, "function" if shapes is _CALLS else "command", path)
        least, most, needs, adds = shapes[function]
        if not least <= len(given) <= most or (function == "steps" and len(given) % 2 == 0):
            wanted = plural(least, "value") + (" or more" if most > least else "")
            pairs = ": a number, then pairs of threshold and result" * (function == "steps")
            raise RulesError(path, f"{function}(...) takes {wanted}{pairs}.")
        self._need(function, needs, has, path)
        file, first = self.file, getattr(given[0], "value", None) if given else None
        rows: dict[str, tuple[str, Collection[str]]] = {
            **dict.fromkeys(["done", "underway"], ("action", file.actions)),
            **dict.fromkeys(["pacts", "bound"], ("pact", file.pacts)),
            "net": ("stat", self._kept),
            "recent": ("nation's stat", file.stats),
            "roll": ("event", file.events),
        }
        if function in rows:
            need_row(name_of(given[0]), rows[function][1], rows[function][0], path)
            self._remember(node, path)
        elif function in ("tagged", "say"):
            if not isinstance(first, str):
                raise RulesError(path, f"Put the words in quotes, as in {function}('desert').")
        else:
            for argument in given:
                self._node(argument, has | adds, path)

    def _remember(self, node: ast.Call, path: Path) -> None:
        if name_of(node.func) == "recent":
            stat, turns = name_of(node.args[0]), getattr(node.args[1], "value", None)
            if not isinstance(turns, int) or not 1 <= turns <= MAX_MEMORY:
                hint = f"a plain number of turns, from 1 to {MAX_MEMORY:,}"
                raise RulesError(path, f"recent(...) takes a stat and {hint}.")
            self.book.memory[stat] = max(self.book.memory.get(stat, 0), turns)
