"""The English around an order: words that mean nothing, and words that change everything."""

import enum

from turnwright.engine.words import words


class Sense(enum.Enum):
    FILLER = enum.auto()
    # Says that what follows is meant to be done.
    INTENT = enum.auto()
    # Makes a question a request.
    POLITE = enum.auto()
    SELF = enum.auto()

    NEGATION = enum.auto()
    CONDITION = enum.auto()
    HEDGE = enum.auto()
    ANOTHER_TIME = enum.auto()
    SOMEONE_ELSE = enum.auto()
    QUESTION = enum.auto()
    COPULA = enum.auto()
    # Turns down what follows: "instead of".
    RATHER = enum.auto()

    AND = enum.auto()
    OR = enum.auto()
    # Starts a clause that explains, and orders nothing.
    REASON = enum.auto()
    # Starts a clause that stands by itself.
    TURN = enum.auto()

    # Certainly starts a correction; may start one; takes an order back; takes them all back.
    EDIT = enum.auto()
    SECOND_THOUGHT = enum.auto()
    CANCEL = enum.auto()
    RESTART = enum.auto()
    PASS = enum.auto()


# Beside an order these mean nothing. Alone, they stand for an earlier turn's orders.
_REPEATS = """
    same, same as last turn, same as last time, same as before, same as always, like last turn,
    like last time, same orders as last turn, same order as last turn, same thing, the usual,
    ditto, repeat, repeat my last order, repeat my last orders, repeat last turn,
    repeat last turn's orders, repeat last turn's order
"""
REPEAT_PHRASES = frozenset(words(_REPEATS))

_PHRASES = {
    Sense.FILLER: f"""
        a, an, the, this, that, these, those, some, another, more, of, on, onto, in, into, at, to,
        for, from, with, w/, by, via, using, against, vs, versus, upon, toward, towards, over, up,
        out, off, back, down, it, its, own, new, all, each, per, again, now, right now, today,
        tonight, here, just, only, simply, still, really, very, straight, immediately, asap,
        this turn, this round, this time, this year, for now, at once, once more, once again,
        as usual, as always, as before, as planned, as promised, as well, {_REPEATS},
        i guess, guess, i think, i suppose, i reckon, of course, obviously, definitely, why not,
        no matter what, no mercy, no hard feelings, no offence, no offense, no choice but to,
        no brainer, nothing personal, just in case, to be safe, if possible, if i can, if i may,
        if that's ok, if that's okay, if you don't mind, if you please, if you would, if you can,
        when you can, when you get a chance, thanks, thank you, thx, ty, cheers, hi, hello, hey,
        yo, ok, okay, k, alright, right, well, fine, sure, yes, yeah, yep, um, uh, hmm, eh, meh,
        oh, ah, lol, lmao, haha, xd, btw, anyway, anyways, gm, mod, dear, sir, boss, ooc, ic,
        order, orders, action, actions, move, turn, final, official, target, type, edited, first,
        finally, lastly, get, gets, getting, make, makes, do, go, goes, going, use, uses, keep,
        keeps, continue, continues, start, starts, begin, begins, put, take, have, be, being,
        me, us, myself, like, one of, x, time, ahead, go ahead and, please, pls, plz, plox,
        what's, whatever's, whatever is, sorry
    """,
    Sense.INTENT: """
        will, shall, must, going to, gonna, want to, wants to, wanna, need to, needs to, have to,
        has to, gotta, got to, choose to, chooses to, decide to, decides to, decided to, elect to,
        opt to, opts to, voted to, votes to, resolves to, resolved to, proceeds to, moves to,
        time to, let's, lets, let us, let, hereby, is to, are to, wish to, wishes to, would like,
        would like to, i'd like, i'd like to, we'd like, we'd like to, id like to, announces that,
        announce that, decrees that, decree that, orders that, order that, ordered to, commands,
        command, might as well, may as well, put me down for, sign me up for, want, going with,
        go with, i'm going to, we're going to, im going to, order is, orders are, move is,
        action is, order for this turn is, order this turn is
    """,
    Sense.POLITE: """
        can you, could you, would you, will you, can u, could u, can i get, can i have,
        could i get, could i have, may i have, can i please, could i please, may i please,
        can we please, could we please, would you mind, mind, kindly
    """,
    Sense.SELF: """
        i, we, my, our, mine, ours, i'm, im, i am, we're, we are, i'll, ill, we'll, imma
    """,
    Sense.NEGATION: """
        no, not, never, don't, dont, won't, wont, can't, cant, cannot, didn't, didnt, doesn't,
        doesnt, isn't, isnt, aren't, arent, wasn't, wasnt, weren't, haven't, havent, hasn't, hasnt,
        wouldn't, wouldnt, shouldn't, shouldnt, couldn't, couldnt, shan't, mustn't, ain't, aint,
        neither, nor, none, nobody, nothing, without, refuse, refuses, refused, stop, stops,
        stopped, halt, halts, cease, ceases, quit, avoid, deny, denies, forbid, forbids, unable,
        skip, skipping, hold off, holding off, postpone, delay, done, enough, tired of, sick of,
        too late, too early, regret, pretend, pretends, pretending, fake, rumour, rumours, rumor,
        rumors, failed, fails, forgot to, hardly, against it, nah, nope
    """,
    Sense.CONDITION: """
        if, unless, when, whenever, once, until, till, provided, providing, assuming, suppose,
        supposing, depending, depends, otherwise, else, as long as, as soon as, in the event,
        in which case, in that case, failing that, whether, should they, should he, should she,
        should anyone, should someone, should you, except
    """,
    Sense.HEDGE: """
        maybe, might, may, perhaps, possibly, probably, prob, likely, could, would, should, can,
        i'd, we'd, thinking, think, considering, consider, tempted, wondering, wonder, debating,
        leaning, wish, hope, hoping, planning, plan to, plans to, either, whichever, idk, dunno,
        unsure, not sure, undecided, imagine, hypothetically, for example, e.g, eg, such as,
        threaten, threatens, threatening, tentative, tentatively, almost, suggest, recommend,
        advise, tbd, we'll see
    """,
    Sense.ANOTHER_TIME: """
        next turn, next round, next time, next year, next update, next week, last turn, last round,
        last time, last year, last update, last week, previous turn, turn after, turns ago, later,
        later on, earlier, previously, already, yesterday, tomorrow, soon, eventually, someday,
        some day, one day, ago, after that, afterwards, in future, in the future, future, was, were,
        had, did, been, used to, i've, we've, ive, following turn, turns
    """,
    Sense.SOMEONE_ELSE: """
        you, u, your, ur, yours, you're, you'll, you'd, y'all, they, their, they're, they'll, he,
        he's, he'll, his, she, she's, she'll, her, them, him, everyone, everybody, someone,
        somebody, anyone, anybody, whoever, others, enemy, enemies
    """,
    Sense.QUESTION: """
        what, why, how, who, which, where, does, do i, do we, can i, can we, could i, could we,
        should i, should we, shall i, shall we, may i, am i, will i, did i, is it, is there,
        are we, are there
    """,
    Sense.COPULA: """
        is, are, it's, that's, there's, has, seems, seem, sounds, sound, looks, stand, stands, sit,
        sits, remain, remains, stay, stays, lie, lies, wait, waits, means, costs, gives, takes,
        works, sucks, needs, beats
    """,
    Sense.RATHER: "instead of, rather than, in place of",
    Sense.AND: "and, &, then, and then, also, and also, plus, as well as",
    Sense.OR: "or, or else, and/or, alternatively",
    Sense.REASON: """
        because, cause, cuz, coz, bc, since, in case, before, so that, while, although, though,
        even though, after, now that, as, in order to, seeing as
    """,
    Sense.TURN: "but, so, therefore, however, thus, hence",
    Sense.EDIT: """
        edit, edit2, correction, eta, make that, make it, i meant, i mean, meant, change that to,
        change it to, change to, change my order to, changing to, changing that to, switch to,
        switch that to, switching to, change target to, change the target to, that should be,
        should be, should say, should read, should have been, changed my mind, change of plan,
        change of plans, on second thought, on second thoughts
    """,
    Sense.SECOND_THOUGHT: """
        actually, oops, whoops, woops, instead, no wait, wait no, hold on, hang on, my bad, err, er
    """,
    Sense.CANCEL: """
        cancel, cancelled, canceled, cancelling, scratch that, scrap that, strike that, ignore that,
        ignore this, ignore the above, forget that, forget it, disregard, never mind, nevermind,
        nvm, just kidding, jk, j/k, kidding, joking, just joking, psych, sike, /s, take that back,
        i take it back, retract, withdraw that, belay that, undo, hold that
    """,
    Sense.RESTART: """
        revised orders, updated orders, corrected orders, replacement orders, cancel my orders,
        cancel my order, cancel all orders, cancel all my orders, ignore my previous orders,
        ignore my earlier orders, ignore previous orders, disregard previous orders,
        disregard my previous orders, scrap my orders, replaces my earlier orders,
        replace my earlier orders, replaces my previous orders, replace my previous orders
    """,
    Sense.PASS: """
        pass, passes, passing, no orders, no order, no action, do nothing, does nothing,
        doing nothing, skip me, skip my turn, skip this turn, skipping this turn, sit this one out
    """,
}


SENSES = {phrase: sense for sense, phrases in _PHRASES.items() for phrase in words(phrases)}

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        words("""
    zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
    thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty
    """)
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "a dozen": 12, "a single": 1}
NUMBER_WORDS |= {"twice": 2, "a couple of": 2, "a pair of": 2, "half a dozen": 6}

# After these, the rest of a clause may say what an order is for, or what it is not.
PURPOSE_WORDS = frozenset(["to", "for", "against", "vs", "not", "instead of", "rather than"])

# Before a colon, these say that a list of things tells what there is, and orders none.
STOCKTAKING_WORDS = frozenset(
    words("current, currently, forces, stats, status, total, totals, have, got, losses, inventory")
)

# An edit that only mends the typing leaves the order as it stands.
TIDYING_WORDS = frozenset(
    words("typo, typos, spelling, grammar, formatting, format, colour, color, bolded, tags")
)

# Everyday words that are one slip away from a game's words. They are never taken for typos.
NOT_TYPOS = frozenset(
    words("""
    about, above, across, action, actual, agent, allow, along, amount, angry, answer, anti,
    area, argue, arise, around, arrive, aside, attic, await, aware, badly, based, basic,
    batter, beach, began, being, below, better, biology, birth, black, blame, bleed, blind,
    blocks, board, boast, boiler, bomb, border, bored, bother, bought, bound, brand, bread,
    break, bring, broad, built, bulk, burned, burnt, buried, busy, carry, cast, cause, cent,
    chain, chance, change, chaos, charge, cheap, china, choice, cite, civil, claim, clam,
    class, clean, clear, close, coat, cold, come, coming, complain, contact, content, cost,
    could, count, country, county, crime, cross, crowd, dare, date, dead, deal, dear, death,
    decade, decide, declaim, decline, deep, defeat, defect, deplore, deeply, destroy, dire,
    dome, done, down, drive, during, each, early, earn, earth, employ, even, ever, every,
    expect, expend, explain, face, fact, fail, fair, fall, fame, far, fare, fast, fear,
    feed, feel, fell, felt, field, fight, file, fill, film, find, fine, firm, fish, five,
    flag, flat, fool, foot, force, ford, fore, form, forth, found, four, free, fresh,
    friend, front, full, game, gave, give, given, gold, golf, gone, good, great, grey,
    guild, guilt, hair, half, hand, happy, hard, harm, hate, head, hear, heard, heart, held,
    hell, help, hide, high, hill, hint, hire, hold, hole, home, honor, hour, house, human,
    hunt, idea, infant, inform, insist, intend, invent, invite, iron, join, joint, keen,
    kept, kind, king, know, lack, laid, lake, land, last, late, laugh, launder, lead, learn,
    least, leave, left, less, life, lift, light, line, list, live, loan, long, look, lord,
    lose, loss, lost, loud, love, luck, lunch, made, mail, main, major, many, march, mark,
    mass, matter, meal, mean, meat, meet, mile, mill, mine, miss, missed, missing, mission,
    missive, model, money, month, moral, most, mother, much, name, nation, native, near,
    neat, need, news, next, nice, night, north, note, nude, offer, office, often, open,
    other, paid, pain, pair, paper, part, party, past, peace, people, pick, piece, place,
    plain, plan, plant, play, plead, point, pool, poor, post, power, prefer, prepay, press,
    pretty, price, prime, prize, proof, proper, property, proud, prove, public, quick,
    quiet, race, rail, rain, raid, rally, range, rate, rather, reach, react, read, reader,
    reads, real, realm, rear, reason, rebel, record, rely, remind, report, resent, rest,
    rich, ride, rise, risk, road, role, roll, rule, safe, said, sail, sale, salt, sand,
    save, seat, seem, seen, self, sell, sense, sent, shall, shape, share, shift, shirt,
    shock, shoe, shop, shore, short, shout, show, side, sign, silent, sing, size, slow,
    small, soil, sold, solder, sole, solid, some, song, sort, soul, sound, south, space,
    speak, speed, spent, spot, stack, staff, stage, star, state, steal, step, stick, stone,
    store, storm, story, street, stride, strife, string, strong, such, suit, table, tale,
    talk, task, team, tell, tend, than, thank, thing, threat, tide, tire, told, took, total,
    town, trace, track, trade, trail, trait, treat, trial, trick, tried, true, trust, truth,
    unclear, under, union, unit, unite, wage, walk, wall, ward, warm, warn, waste, watch,
    water, weak, wealth, wear, week, went, west, while, white, whole, wide, wife, wild,
    wind, wire, wise, word, wore, world, worm, worn, worry, worse, worth, write, wrong, year
    """)
)

_IRREGULAR_PASTS = {
    "build": ["built"],
    "send": ["sent"],
    "spend": ["spent"],
    "buy": ["bought"],
    "fight": ["fought"],
    "give": ["gave", "given"],
    "make": ["made"],
    "take": ["took", "taken"],
    "strike": ["struck"],
    "shoot": ["shot"],
    "fly": ["flew", "flown"],
    "pay": ["paid"],
    "sell": ["sold"],
    "steal": ["stole", "stolen"],
}


class Tense(enum.Enum):
    PLAIN = enum.auto()
    ING = enum.auto()
    PAST = enum.auto()


def inflections(verb: str) -> dict[str, Tense]:
    """The forms of a verb. Some are not English, and do no harm: nobody types them."""
    doubled = verb + verb[-1]
    root = verb.removesuffix("e")
    as_i = verb[:-1] + "i" if verb.endswith("y") else root
    pasts = [root + "ed", doubled + "ed", as_i + "ed", *_IRREGULAR_PASTS.get(verb, [])]
    return (
        dict.fromkeys(pasts, Tense.PAST)
        | dict.fromkeys([root + "ing", doubled + "ing"], Tense.ING)
        | dict.fromkeys([verb, root + "es", as_i + "es"], Tense.PLAIN)
    )


def stem(word: str) -> str:
    """The word without a plural or possessive ending. Both sides of a match are stemmed."""
    word = word.removesuffix("'s").replace("'", "")
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 2 and word.endswith("s") and word[-2] != "s" else word
