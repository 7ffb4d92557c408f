"""The words that title a sheet's rows and columns, in every language that the app speaks."""

import re
from functools import cache, lru_cache

from scorekeeper.i18n import LANGUAGES, N_, Locale, _, using_locale
from scorekeeper.present.cells import MARKS
from scorekeeper.present.words import PLACES
from scorekeeper.text.names import name_key

# What a player's cell can hold. An "entry" has no title of its own: its look says what it is.
FIELDS = (
    *("call", "tricks", "points", "total", "entry"),
    *("blind", "foul", "adjust", "corrected", "marks", "standing"),
)
# Our own titles, which are looked up in each catalogue.
_OURS = {
    "round": [N_("Round"), N_("Rounds")],
    "player": [N_("Name"), N_("Players")],
    "call": [N_("Call")],
    "tricks": [N_("Tricks")],
    "points": [N_("Points"), N_("Scores")],
    "total": [N_("Total")],
    "blind": [N_("blind")],
    "foul": [N_("foul")],
    "adjust": [N_("adjusted")],
    "corrected": [N_("corrected")],
    "marks": [N_("Marks")],
    "standing": [N_("Place"), N_("Money"), N_("Bags")],
    "date": [N_("Date")],
    "setting": [N_("Rules"), N_("Cards"), N_("Trumps")],
}
_EVERYDAY = {
    "round": "rd, rnd, deal, #, no, nr, number, sn, s n, s no, sr no, round no, round #, "
    "round nr, round number, hand no, hand #, hand number, deal no, deal #, rd no, rd #, "
    "राउण्ड, चरण, दौर, बाज़ी, দান",
    "player": "player, names, player name, खेलाडी, खिलाड़ी, খেলোয়াড়",
    "call": "calls, called, bid, bids, बोली, काल, ডাক",
    "tricks": "trick, won, took, taken, made, got, hand, hands, tricks won, tricks taken, "
    "tricks made, hands won, hands made, hands taken, actual, দখল, হাত",
    "points": "point, pts, score, round score, round points, अंक, अङ्क, নম্বর",
    "total": "totals, sum, grand total, subtotal, running total, cumulative, cumulative score, "
    "cumulative points, total score, total points, final score, final total, round total, "
    "tot, ttl, =, jamma, kul, "
    "योग, टोटल, कुल जम्मा, সর্বমোট",
    "adjust": "adjust, adjustment",
    "standing": "rank, position, penalty, bag penalty",
    "date": "played on, तारीख, दिनांक",
    "setting": "side, trump, taken by, evening",
    "game": "game",
    "final": "final, result",  # A total, but only by itself: "Final standings" heads a list.
    "remark": "note, notes, remark, remarks, comment, comments, dealer, winner, time, check",
}
_PUNCTUATION = re.compile(r"[-–—_*.:()\[\]\s]+")
_LONGEST = 30


def _plain(text: str) -> str:
    return _PUNCTUATION.sub(" ", name_key(text)).strip()


def in_every_language(message: str, **values: object) -> list[str]:
    found = []
    for language in LANGUAGES:
        with using_locale(Locale(language)):
            found.append(_(message, **values))
    return found


@cache
def _meanings() -> dict[str, str]:
    everyday = {w: meaning for meaning, words in _EVERYDAY.items() for w in words.split(", ")}
    ours = {
        word: meaning
        for meaning, titles in _OURS.items()
        for title in titles
        for word in in_every_language(title)
    }
    return {_plain(word): meaning for word, meaning in (everyday | ours).items()}


@lru_cache(maxsize=4096)
def meaning_of(text: str) -> str | None:
    """One of `FIELDS`, or what else the text titles, such as "round" or "date"."""
    return _meanings().get(_plain(text)) if len(text) <= _LONGEST else None


def field_of(text: str) -> str | None:
    return meaning if (meaning := meaning_of(text)) in FIELDS else None


def is_total(text: str) -> bool:
    """Also where more words follow, unless it is the number of rounds."""
    first, _space, rest = text.partition(" ")
    is_word = meaning_of(text) in ("total", "final") or meaning_of(first) == "total"
    return is_word and meaning_of(rest) != "round"


def is_worked_out(mark: str) -> bool:
    """Whether it is one of our marks that follow from the numbers, such as "nil"."""
    ours = [N_("bag penalty of {points}"), *(MARKS[k][1] for k in ("nil", "penalty", "outright"))]
    return any(filled_in(message, mark) is not None for message in ours)


def is_place(text: str) -> bool:
    """As in "1st"."""
    return _plain(text) in _places()


@cache
def _places() -> set[str]:
    return {_plain(word) for place in PLACES for word in in_every_language(place)}


@cache
def _patterns(message: str) -> list[re.Pattern[str]]:
    marked = {field: f"\0{field}\0" for field in re.findall(r"\{(\w+)\}", message)}
    texts = (re.escape(text) for text in in_every_language(message, **marked))
    texts = (text.replace("\0number\0", r"(?P<number>\d{1,4})") for text in texts)
    return [re.compile(re.sub("\0(\\w+)\0", r"(?P<\1>.{1,700})", text)) for text in texts]


def filled_in(message: str, text: str) -> dict[str, str] | None:
    """The fields of one of our own messages, if the text is that message in any language."""
    matches = (pattern.fullmatch(text) for pattern in _patterns(message))
    return next((match.groupdict() for match in matches if match), None)
