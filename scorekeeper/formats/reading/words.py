"""The words that title a sheet's rows and columns, in every language that the app speaks."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from scorekeeper.i18n import LANGUAGES, N_, Locale, _, using_locale
from scorekeeper.present.cells import MARKS, OUT
from scorekeeper.present.words import PLACES
from scorekeeper.rules.model import SUITS
from scorekeeper.text.names import name_key

SCORING, DEAL = ("call", "tricks", "points"), ("cards", "trumps")
# What a cell can hold. An "entry" has no title of its own: its look says what it is.
FIELDS = (*SCORING, *DEAL, "total", "blind", "foul", "adjust", "corrected", "marks", "standing")
KEY_GAP = re.compile(r" ?[/\\|:,>→=] ?|(?<=\w) ?[-–] (?=\w)|(?<=\w)[-–]")  # As in "Bid / Won".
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
    "setting": [N_("Rules")],
    "cards": [N_("Cards")],
    "trumps": [N_("Trumps")],
    "out": [OUT],
}
_EVERYDAY = {
    "round": "rd, rnd, deal, #, no, nr, number, sn, s n, s no, sr no, hand no, hand #, hand nr, "
    "hand number, hand id, राउण्ड, चरण, दौर, बाज़ी, দান",
    "player": "player, names, who, team, pair, खेलाडी, खिलाड़ी, খেলোয়াড়",
    "call": "calls, called, bid, bids, bid made, contract, predicted, prediction, बोली, काल, ডাক",
    "tricks": "trick, won, took, taken, made, got, hand, hands, books, actual, দখল, হাত",
    "points": "point, pts, score, अंक, अङ्क, নম্বর",
    "total": "totals, sum, grand total, subtotal, sub total, running total, running score, "
    "cumulative, cumulative score, cumulative points, total score, total points, final score, "
    "final total, tot, ttl, =, jamma, kul, योग, टोटल, कुल जम्मा, সর্বমোট",
    "adjust": "adjust, adjustment",
    "standing": "rank, position, penalty, bag penalty",
    "date": "played on, day, timestamp, तारीख, दिनांक",
    "setting": "side, taken by, evening",
    "cards": "card, hand size, deal size, पत्ता, पत्ते, तास, তাস",
    "trumps": "trump, suit, trump suit",
    "out": "absent, away, left, late, sat out, sits out, dnp",
    "game": "game, match, table, खेल, गेम, খেলা",
    "final": "final, result, last, अन्तिम, अंतिम, শেষ",  # Totals, or the last round.
    "remark": "note, notes, remark, remarks, comment, comments, dealer, winner, time, check",
}
# Words that say less than the rest of a title, the emptiest first: "No of tricks", "Tricks bid".
_FILLERS = "no nr number # id of per in the this each name count index value amount"
_FILLERS += " dealt played scored earned"
_SCOPES = "game match round deal hand hands trick tricks player player's"
_WEAK = set[str](), set(_FILLERS.split()), set(_SCOPES.split())
_INITIALS = {"call": "bc", "tricks": "wthm", "points": "ps"}  # In a key such as "B/W/P".
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth",
    "एक दुई तीन चार पाँच छ सात आठ नौ दस",
    "पहिलो दोस्रो तेस्रो चौथो पाँचौं छैटौं सातौं आठौं नवौं दसौं",
    "पहला दूसरा तीसरा चौथा पाँचवाँ छठा सातवाँ आठवाँ नौवाँ दसवाँ",
    "প্রথম দ্বিতীয় তৃতীয় চতুর্থ পঞ্চম ষষ্ঠ সপ্তম অষ্টম নবম দশম",
)
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_SUITS = {
    "spades": "♠, ♤, s, spade",
    "hearts": "♥, ♡, h, heart",
    "diamonds": "♦, ♢, d, diamond",
    "clubs": "♣, ♧, c, club",
    "none": "nt, none, no trump",
}
_PUNCTUATION = re.compile(r"[-–—_*.:()\[\]\s]+")
_LONGEST = 40


def _plain(text: str) -> str:
    return _PUNCTUATION.sub(" ", name_key(unicodedata.normalize("NFKC", text))).strip()


def in_every_language(message: str, **values: object) -> list[str]:
    found = []
    for language in LANGUAGES:
        with using_locale(Locale(language)):
            found.append(_(message, **values))
    return found


def _lookup(everyday: Mapping[str, str], ours: Mapping[str, list[str]]) -> dict[str, str]:
    found = {word: meaning for meaning, words in everyday.items() for word in words.split(", ")}
    for meaning, titles in ours.items():
        found |= {word: meaning for title in titles for word in in_every_language(title)}
    return {_plain(word): meaning for word, meaning in found.items()}


@cache
def _meanings() -> dict[str, str]:
    return _lookup(_EVERYDAY, _OURS)


def words_for(meaning: str) -> str:
    """As a pattern."""
    words = (word for word, its in _meanings().items() if its == meaning)
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


@cache
def _suits() -> dict[str, str]:
    return _lookup(_SUITS, {suit: [name] for suit, name in SUITS.items()})


def suit_of(text: str) -> str | None:
    return _suits().get(_plain(text))


@cache
def _numbers() -> dict[str, int]:
    roman = ["x" * (number // 10) + _ROMAN[number % 10] for number in range(1, 40)]
    rows = [
        roman,
        *(words.split() for words in _NUMBERS),
        *zip(*map(in_every_language, PLACES), strict=True),
    ]
    return {_plain(word): number for row in rows for number, word in enumerate(row, 1)}


def number_in_words(text: str) -> int | None:
    return _numbers().get(_plain(text))


@lru_cache(maxsize=4096)
def meaning_of(text: str) -> str | None:
    """One of `FIELDS`, or what else the text titles, such as "round" or "date"."""
    if len(text) > _LONGEST:
        return None
    words = _plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)).split()  # As in "TricksWon".
    for weak in _WEAK:
        words = [word for word in words if word not in weak]
        if meaning := _meanings().get(" ".join(words)):
            return meaning
    return None


@lru_cache(maxsize=4096)
def field_of(text: str) -> str | None:
    """For a key to a cell, such as "(Bid / Won)", its fields with spaces between them."""
    if (meaning := meaning_of(text)) in FIELDS or len(text) > _LONGEST:
        return meaning
    words = [_plain(word) for word in KEY_GAP.split(text.strip(" :-"))]
    is_short = all(len(word) == 1 for word in words)  # In "Ram T - Call", the T is Ram's.
    initials = {letter: field for field, letters in _INITIALS.items() for letter in letters}
    key = [(initials.get(word) if is_short else meaning_of(word)) or "" for word in words]
    return " ".join(key) if 1 < len(key) == len({*key} & {*SCORING}) else None


def is_total(text: str) -> bool:
    """Also where more words follow, unless it is the number of rounds."""
    first, _space, rest = text.partition(" ")
    is_word = meaning_of(text) in ("total", "final") or meaning_of(first) == "total"
    return is_word and meaning_of(rest) != "round"


def is_worked_out(mark: str) -> bool:
    """Whether it is one of our marks that follow from the numbers, such as "nil"."""
    ours = [N_("bag penalty of {points}"), *(MARKS[k][1] for k in ("nil", "penalty", "outright"))]
    return any(filled_in(message, mark) is not None for message in ours)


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
