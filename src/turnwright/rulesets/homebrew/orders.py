"""The orders, and the sentence for each."""

from dataclasses import dataclass

from turnwright.engine.words import listing
from turnwright.rulesets.homebrew.book import Book
from turnwright.rulesets.homebrew.state import PEACE, Goods, Terms, View


@dataclass(frozen=True, slots=True)
class Start:
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Act:
    action: str
    amount: int = 1
    # A province's name or a nation's id, as the action has it.
    target: str | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    place: str
    bid: int = 0


@dataclass(frozen=True, slots=True)
class Move:
    units: Goods
    origin: str
    destination: str


@dataclass(frozen=True, slots=True)
class Attack:
    target: str
    units: Goods = ()
    origin: str | None = None


@dataclass(frozen=True, slots=True)
class Declare:
    enemy: str


@dataclass(frozen=True, slots=True)
class Propose:
    partner: str
    terms: Terms


@dataclass(frozen=True, slots=True)
class Answer:
    proposer: str
    number: int
    accept: bool


@dataclass(frozen=True, slots=True)
class Leave:
    pact: str
    partner: str


Order = Start | Act | Claim | Move | Attack | Declare | Propose | Answer | Leave


def sentence(book: Book, view: View, given: Order) -> str:
    claims, combat = book.file.claims, book.file.combat
    match given:
        case Start():
            return f"Start in {listing(given.places)}."
        case Act():
            return f"{_act(book, view, given)}."
        case Claim():
            bid = f" with {book.count(claims.bid, given.bid)}" if claims and claims.bid else ""
            return f"Claim {given.place}{bid}."
        case Move():
            return f"Move {goods(book, given.units)} from {given.origin} to {given.destination}."
        case Attack():
            target = (
                view.name(given.target) if combat and combat.target == "nation" else given.target
            )
            force = f" with {goods(book, given.units)}" if given.units else ""
            return f"Attack {target}{force}{f' from {given.origin}' if given.origin else ''}."
        case Declare():
            return f"Declare war on {view.name(given.enemy)}."
        case Propose():
            return f"Offer {view.name(given.partner)} {terms_in_words(book, given.terms)}."
        case Answer():
            verb = "Accept" if given.accept else "Reject"
            return f"{verb} offer {given.number} of {view.name(given.proposer)}."
        case Leave():
            return f"End the {book.pacts[given.pact].name} with {view.name(given.partner)}."


def goods(book: Book, counted: Goods) -> str:
    return listing(book.count(stat, number) for stat, number in counted)


def pact_name(book: Book, pact: str) -> str:
    return book.pacts[pact].name if pact in book.pacts else pact


def terms_in_words(book: Book, terms: Terms) -> str:
    pact = [PEACE if terms.pact == PEACE else pact_name(book, terms.pact)] if terms.pact else []
    give = listing([*pact, *book.counts(dict(terms.give)), *terms.give_land])
    get = listing([*book.counts(dict(terms.get)), *terms.get_land])
    return f"{give or 'a deal'}{f' in exchange for {get}' if get else ''}"


def verbs_of(book: Book, key: str) -> tuple[str, ...]:
    action = book.actions[key]
    return (action.verbs or ("build",)) if action.name else action.alone


def deed(book: Book, key: str, amount: int, target: str | None) -> str:
    """An action in words: "build 2 armies in Spain"."""
    action, parts = book.actions[key], [verbs_of(book, key)[0]]
    if action.name and (amount != 1 or action.plural):
        parts += [str(amount), action.name if amount == 1 else action.plural or action.name]
    elif action.name:
        parts.append(action.name)
    if target:
        usual = "against" if action.target == "nation" else "in"
        parts += [action.preposition or (usual if action.name else ""), target]
    if amount != 1 and not action.name:
        parts.append(f"{amount} times")
    return " ".join(filter(None, parts))


def _act(book: Book, view: View, given: Act) -> str:
    at_nation = given.target and book.actions[given.action].target == "nation"
    target = view.name(given.target or "") if at_nation else given.target
    words = deed(book, given.action, given.amount, target)
    return words[0].upper() + words[1:] + (f' "{given.text}"' if given.text else "")
