"""Walks through the app that pass every screen. A `Stop` is where a picture is taken."""

import random
import re
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.colours import newcomer_id
from scorekeeper.club.library import (
    Backup,
    Bench,
    GroupRecord,
    Person,
    Placing,
    RuleSet,
    Season,
    Settings,
)
from scorekeeper.formats.backup import write_backup
from scorekeeper.game import attendance, entry
from scorekeeper.game.model import Round, new_id
from scorekeeper.rules import PRESETS, from_mapping
from tests.benchmarks.generate import likely_round
from tests.browser.screens import starts
from tests.formats.samples import CLEAN
from tests.tables import NAMES, REFERENCE, game_of, play

LONG_NAMES = (
    *("Mohammad Hussain", "Mohammad Rahman", "लक्ष्मीप्रसाद श्रेष्ठ", "সুচিত্রা বন্দ্যোপাধ্যায়"),
    *("Venkatanarasimharajuvaripeta", "Dipa 🌸", "محمد عمران", "Gita", "Harpreet Kaur", "Jo"),
)
FRIDAY = from_mapping({"name": "Friday", "stakes": {"on": True, "stake": 10}})
TWO_WORD_NAME = b"Ram Bahadur Sita Hari Gita\n3.1 2 -4 3.1\n2 5.1 3 2"
KACHUFUL = b"Asha Bikash Chandra Dipa\n10 10 0 10\n0 11 10 0\n10 10 10 0"
RULES, OUTRIGHT = starts("Rules: "), "Making a call of 8 or more: Wins outright"
FLAG = "Foul, adjustment or redeal"


class Stop(str):
    pass


class Upload(NamedTuple):
    button: str
    data: bytes


class Tour(NamedTuple):
    stored: Backup
    steps: list


def _table(names):
    """Players as set-up would make them, each with a colour of their own."""
    ids = []
    for _name in names:
        ids.append(newcomer_id(ids, ids))
    return tuple(map(Person, ids, names))


def _stored(people, *games, **more):
    """One evening, whose last game opens."""
    evening, players = games[0].id, tuple(person.id for person in people)
    games = tuple(replace(g, players=players, evening=evening, on_account=True) for g in games)
    return Backup(games, people, settings=Settings(currency="Rs"), **more)


def _played(rules, seats, rounds, seed=1):
    rng = random.Random(seed)
    played = [likely_round(rng, rules, index, seats) for index in range(rounds)]
    return game_of(played, rules, NAMES[:seats])


def first_visit():
    steps = [
        *(Stop("welcome"), "New game", Stop("set-up"), RULES, Stop("rules")),
        *(OUTRIGHT, "Done", "Partnership Spades", Stop("set-up-spades")),
        *("Call Bridge", "Add a player", Stop("set-up-five"), "One fewer"),
        *("Kachuful", Stop("set-up-kachuful"), RULES, "The deal", Stop("rules-kachuful"), "Back"),
        *("Back", "How to play", Stop("help"), "Partnership Spades", Stop("help-spades")),
        *("Back", "Standings", Stop("no-standings")),
        *("Back", "Put it on a phone", Stop("install"), "Back", "Settings", Stop("settings")),
        *(starts("Currency"), Stop("currency"), "Back"),
        *(starts("Receive"), Upload("Choose a file", CLEAN.encode()), Stop("import"), "Back"),
        *(Upload("Choose a file", b"[calls]\nmin = 2"), Stop("received-rules"), "Back", "Back"),
        *(starts("Export all games"), Stop("export")),
    ]
    return Tour(Backup(), steps)


def four():
    """The reference game, as the second of an evening."""
    games = game_of(REFERENCE, FRIDAY), game_of(REFERENCE[:4], FRIDAY, first_dealer=3)
    steps = [
        *(2, 4, Stop("calling"), 5, 2, 1, 4, Stop("tricks"), "Table display", Stop("display")),
        *("Back", starts("Round 2, Bikash"), Stop("correcting"), "Done", 6, 2, Stop("result")),
        *("Share", Stop("share"), "Back", "Sheet", Stop("sheet"), "Back", Stop("home")),
        *("Receive", Upload("Choose a file", KACHUFUL), Stop("import-offer")),
        *("Score it by Kachuful", Stop("import-kachuful"), "Back"),
        *(Upload("Choose a file", TWO_WORD_NAME), Stop("import-question")),
        *("Ram Bahadur · Sita · Hari · Gita", Stop("import-answered")),
    ]
    stored = _stored(_table(NAMES[:4]), *games)
    return Tour(replace(stored, settings=replace(stored.settings, last_rules=FRIDAY)), steps)


def largest():
    """The same game, at the largest text size."""
    stored = four().stored
    steps = [
        *(2, 4, Stop("calling"), 5, 2, 1, 4, Stop("tricks"), 6, 2, Stop("result"), "Share"),
        *(Stop("share"), "More ways", Stop("more-ways"), "Back", "Back", "Menu", "More"),
        *(starts("Set the date"), Stop("date"), "Back", "Back", "Back", Stop("home")),
        *("Past games", Stop("past-games"), "Back", "Players", Stop("players"), "Back"),
        *("Settings", Stop("settings")),
    ]
    return Tour(replace(stored, settings=replace(stored.settings, text_size="largest")), steps)


def six():
    """Long names at a full Call Break table, and all the screens around a game."""
    first, second = LONG_NAMES[:2]
    last = play(_played(FRIDAY, 6, 4, seed=3), (1, 2, 1, 2, 1, 2), None)
    last = replace(last, edits={"ours": "*"})
    left = [entry.abandon(_played(FRIDAY, 6, 1)) for _game in range(4)]
    season = Season(new_id(), "Dashain", date.today() - timedelta(9), date.today() + timedelta(9))
    games = *left, _played(FRIDAY, 6, 5), _played(FRIDAY, 6, 5, seed=2), last
    more = {"seasons": (season,), "rule_sets": (RuleSet(new_id(), FRIDAY),)}
    stored = _stored(_table(LONG_NAMES[:6]), *games, **more)
    other = replace(stored.games[-1], rounds=last.rounds[::-1], edits={"other": "*"})
    disputed = write_backup(Backup((other,), stored.people))
    in_game = [
        *(Stop("tricks"), "Table display", Stop("display"), "Back", FLAG, Stop("marks")),
        *(f"{first}: Adjust", Stop("adjustment"), "Back", "Done", starts(first), Stop("who-plays")),
        *(starts("Someone takes over"), Stop("takeover"), "Back", "Back"),
        *(starts("Round 5 of 5"), Stop("rules"), "Back", "Menu", Stop("menu")),
        *("Share or hand over", Stop("sharing"), "Let the others watch", Stop("invite"), "Back"),
        *("Hand over", Stop("hand-over"), "Back", "Back", "Menu", "More", Stop("more")),
        *(starts("Set the date"), Stop("date"), "Back"),
        *("Move to another evening", Stop("move"), "Back", "Change the rules", Stop("editor")),
        *("See the new totals", Stop("new-totals"), "Back", "Back"),
        *("Add or remove a round", Stop("rounds"), "Back", "Menu", "Finish the game now"),
        *(Stop("result"), "Share", Stop("share"), "More ways", Stop("more-ways")),
        *(starts("The full sheet"), Stop("full-sheet"), "Back"),
        *("Back", "Link", Stop("link"), "Back", "Back"),
        *("Settle up", Stop("evening"), "Back", "Back"),
    ]
    from_home = [
        *(Stop("home"), starts("All debts"), Stop("debts"), re.compile(" owes "), Stop("debt")),
        *("Back", "Note a payment", Stop("payment"), "Back", "Share", Stop("share-debts")),
        *("Back", "Back", "New game", Stop("set-up"), RULES, "Friday", "Rounds: more"),
        *(Stop("tonights-rules"), "Use them for this game only"),
        *("Back", "Standings", Stop("standings")),
        *(starts("Leaves out"), Stop("left-out"), "Back", "Share", Stop("share-standings")),
        *("Back", "New season", Stop("season"), starts("First day"), Stop("day"), "Back"),
        *("Back", "Back", "Past games", Stop("past-games")),
        *("Back", "Players", Stop("players"), starts(first), Stop("player")),
        *("Rename", Stop("rename"), "Back", "Merge with another player", Stop("merge")),
        *(starts(second), Stop("merge-check"), "Back", "Back", "Back", "Back"),
        *("House rules", Stop("house-rules"), starts("Friday"), Stop("rule-set")),
        *("Edit", Stop("edit-set"), "Back", "Back", "Back"),
        *("Receive", Stop("receive"), Upload("Choose a file", disputed), Stop("received")),
        *("Accept", Stop("two-copies")),
        *("Back", "Result", "Menu", "More", "Delete this game", Stop("deleted-just-now")),
        *("Recently deleted", Stop("recently-deleted"), starts(first), Stop("deleted-game")),
        *("Back", "Empty this list", Stop("empty-the-list")),
    ]
    return Tour(stored, [*in_game, *from_home])


def bench():
    """Seven at a table of four, and then another phone's table of the same night."""
    people = _table([*NAMES[:4], "Harpreet Kaur", "Esha", "Gita"])
    stored = _stored(people[:4], game_of(REFERENCE, FRIDAY))
    waiting = Bench(stored.games[0].evening, tuple(person.id for person in people[4:]))
    other = _stored(_table([*NAMES[:3], "Ram"]), game_of(REFERENCE, FRIDAY))
    evening = other.games[0].evening
    other = replace(other, groups=(GroupRecord(evening),), placings=(Placing(evening, evening),))
    steps = [
        *("Result", Stop("result"), "Change who plays", Stop("next-game"), "Back", "Back"),
        *("Receive", Upload("Choose a file", write_backup(other)), "A different Asha"),
        *("A different Asha", Stop("matches"), "Accept", Stop("send-it-back")),
    ]
    settings = replace(stored.settings, bench=waiting)
    return Tour(replace(stored, people=people, settings=settings), steps)


def _club(size, preset="call-break", names=LONG_NAMES):
    """A season of games for money, at tables of four drawn from a club of that size."""
    others = (f"{name} {initial}" for initial in "KST" for name in NAMES[:8])
    people, rng = _table([*names, *others][:size]), random.Random(size)
    rules = replace(PRESETS[preset], stakes=FRIDAY.stakes)
    rules = replace(rules, end=replace(rules.end, rounds=5, target=0))
    stored = _stored(people, *(_played(rules, 4, 5, seed) for seed in range(2 * size)))
    tables = (tuple(person.id for person in rng.sample(people, 4)) for _game in stored.games)
    games = tuple(replace(game, players=next(tables)) for game in stored.games)
    steps = [
        *("Standings", Stop("standings"), "Share", Stop("picture"), "Back"),
        *("Money", Stop("by-money"), "Share", Stop("picture-by-money"), "Back"),
        *("Points", Stop("by-points"), "Average place", Stop("by-place")),
    ]
    return Tour(replace(stored, games=games), steps)


def groups():
    """The office, and a family of six whose account is not all here."""
    people = _table((*NAMES[:4], "Esha", "Farid", "Ram", "Sita", "Hari"))
    ids = [person.id for person in people]
    tables = [(0, 6, 7, 8), (0, 1, 2, 3), (0, 1, 2, 3), (0, 1, 4, 5)]
    games = [
        replace(
            _played(FRIDAY, 4, 5, seed), players=tuple(ids[at] for at in table), on_account=True
        )
        for seed, table in enumerate(tables)
    ]
    games[3] = replace(games[3], evening=games[2].evening)
    office, family = GroupRecord(new_id()), GroupRecord(new_id(), "Family", heard={"other": 1})
    placed = zip(games, (office, family, family), strict=False)
    stored = Backup(
        tuple(games),
        people,
        settings=Settings(currency="Rs"),
        groups=(office, family),
        placings=tuple(Placing(game.evening, group.id) for game, group in placed),
    )
    steps = [
        *(Stop("home"), starts("This account may"), Stop("incomplete"), "Back"),
        *(starts("All debts"), Stop("debts"), "Share", Stop("share-debts"), "Back", "Back"),
        *("Settle up", Stop("evening"), starts("Move to another group"), Stop("move"), "Back"),
        *("Back", "New game", starts("The last table"), Stop("set-up"), "Back"),
        *("Past games", Stop("past-games"), "Back", "Players", Stop("players"), "Back"),
        *("Group: Family", Stop("list")),
        *("Name or merge Family", Stop("group"), "Back", starts("Asha, Ram"), Stop("office")),
    ]
    return Tour(stored, steps)


def office():
    """A Kachuful that one joins late and another leaves."""
    people = _table(NAMES[:6])
    stored = _stored(people[:5], _played(PRESETS["kachuful"], 5, 2))
    steps = [
        *("Menu", "Who plays", Stop("who-plays"), "Someone joins", "Farah", Stop("join")),
        *(starts("Join on the average"), "Bikash", Stop("one-player"), "Bikash leaves"),
        *(0, 1, 1, 0, 0, 3, Stop("rest"), "Table display", Stop("display"), "Back"),
        *("Rest took none", "Undo", Stop("rest-undone"), "Redo"),
        *(starts("4 cards"), Stop("hand"), "Make this the last round"),
        *(0, 0, 0, 0, 0, 4, "Rest took none", "Menu", "Who plays", starts("Bikash")),
        *(Stop("leaver"), "Back", Stop("result"), "Share", Stop("share")),
        *("More ways", starts("The full sheet"), Stop("full-sheet")),
    ]
    return Tour(replace(stored, people=people), steps)


def nils():
    """Spades with a made nil and a blind one, and another blind nil in hand."""
    rounds = [
        Round((0, 4, 5, 3), (0, 4, 6, 3)),
        Round((4, 0, 4, 4), (4, 0, 5, 4), blind=(1,)),
        Round((0, 3, 4, 4), (1, 3, 5, 4), blind=(0,), foul=(0,)),
    ]
    game = game_of(rounds, PRESETS["spades"])
    steps = [
        *("Blind", 0, 0, 5, 6, Stop("tricks"), "Table display", Stop("display")),
    ]
    return Tour(_stored(_table(NAMES[:4]), game), steps)


def marked():
    """Call Break with several marks to a cell."""
    rules = from_mapping({"blind": {"on": True}, "nil": {"on": True}})
    rounds = [
        Round((5, 2, 0, 3), (5, 3, 0, 5), blind=(0,), foul=(0, 1), adjust=(0, -25, 0, 0)),
        Round((2, 5, 3, 2), (2, 5, 4, 2), blind=(1,), adjust=(0, 10, 0, 0), corrected=(1, 2)),
        *REFERENCE[2:4],
    ]
    steps = [
        *("Blind", 5, 0, 3, Stop("calling"), "Table display", Stop("display"), "Back"),
        *("Menu", "Finish the game now", "Share"),
        *("More ways", starts("The full sheet"), Stop("full-sheet")),
    ]
    return Tour(_stored(_table(NAMES[:4]), game_of(rounds, rules)), steps)


def crowd():
    """Nine at a long Kachuful, whose sheet slides and scrolls. One came late and one has left."""
    people, rules = _table(NAMES[:9]), PRESETS["kachuful"]
    game = attendance.leave(attendance.join(_played(rules, 8, 7), people[8].id, "lowest"), 1)
    game = play(game, (1, None, 1, 1, 1, 0, 1, 0, 0), (1, None, 1, 1, 0, 0, 1, 0, 0))
    steps = [
        *(Stop("calling"), starts("Round 3, Eshan"), Stop("correcting"), "Done"),
        *(1, 0, "Table display", Stop("display")),
    ]
    return Tour(_stored(people, game), steps)


def _cousin(preset, seats, rounds):
    rules = PRESETS[preset]
    game = _played(rules, seats, rounds)
    calls = likely_round(random.Random(1), rules, rounds, seats).calls
    *first, last = (calls[seat] for seat in game.calling_order(rounds))
    steps = [
        *(*first, Stop("calling"), last, Stop("tricks"), "Table display", Stop("display"), "Back"),
        *(
            "Menu",
            "Finish the game now",
            Stop("result"),
            "Share",
            "More ways",
            starts("The full sheet"),
        ),
        *(Stop("full-sheet"), "Back", "Back", "Back", "Back", Stop("home")),
    ]
    return Tour(_stored(_table(LONG_NAMES[:seats]), game), steps)


# Each game with its fewest and its most seats: the preset, the seats and the rounds played.
_TABLES = [
    *(("call-break", 2, 3), ("call-break", 10, 3), ("call-bridge", 2, 3), ("call-bridge", 10, 3)),
    *(("kachuful", 2, 6), ("kachuful", 10, 3), ("oh-hell", 2, 8), ("oh-hell", 10, 3)),
    *(("wizard", 2, 12), ("wizard", 10, 4), ("spades", 4, 3), ("spades", 10, 3)),
    ("wizard", 3, 17),  # The most keys.
]
TOURS = {
    "first": first_visit,
    "four": four,
    "largest": largest,
    "six": six,
    "office": office,
    "groups": groups,
    "club-4": partial(_club, 4, names=NAMES),
    "club-8": partial(_club, 8),
    "club-24": partial(_club, 24),
    "club-pairs": partial(_club, 4, "spades"),
    "bench": bench,
    "nils": nils,
    "marked": marked,
    "crowd": crowd,
    **{f"{table[0]}-{table[1]}": partial(_cousin, *table) for table in _TABLES},
}
WATCHED = ("four", "six", "kachuful-10", "spades-4", "crowd")
