"""Each player's colour and initial, for screens and exports alike.

A colour is read from the player's id, so it goes wherever the player does: through renames, into
old games and to other phones. A newcomer is given an id with a colour that is little used.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club.people import Player
from scorekeeper.game.model import new_id
from scorekeeper.text.names import VIRAMA

# No red, which is for misses. Each carries white text, and shows on both light and dark paper.
COLOURS = (
    *("#2470C7", "#A5660A", "#8F55C9", "#C43F86", "#0B8089"),
    *("#5F7F1C", "#66748A", "#5C63E0", "#8F6B5E", "#1F8547"),
)


class Badge(NamedTuple):
    colour: str
    initial: str


def _own_colour(player_id: str) -> int:
    return int(player_id[-8:], 16) % len(COLOURS)


def newcomer_id(table: Iterable[str], known: Iterable[str]) -> str:
    """An id whose colour nobody at the table has, and as few others as may be."""
    seated, used = Counter(map(_own_colour, table)), Counter(map(_own_colour, known))
    wanted = min(range(len(COLOURS)), key=lambda colour: (seated[colour], used[colour]))
    while _own_colour(found := new_id()) != wanted:
        pass
    return found


def _letters(word: str) -> list[str]:
    """Each letter or digit with its vowel signs, and without the sign that joins it to the next."""
    letters: list[str] = []
    for character in word:
        if character.isalnum():
            letters.append(character)
        elif letters and unicodedata.category(character)[0] == "M":
            letters[-1] += character * (unicodedata.combining(character) != VIRAMA)
    return letters


def _initial(name: str, *, longer: bool = False) -> str:
    words = [letters for word in name.split() if (letters := _letters(word))]
    if not words:
        return name[:1]
    second = words[-1][0].upper() if len(words) > 1 else "".join(words[0][1:2])
    return words[0][0].upper()[:2] + second * longer


@lru_cache(maxsize=64)
def _badges(players: tuple[Player, ...]) -> tuple[Badge, ...]:
    colours: dict[str, int] = {}
    oldest_first = sorted({player.id for player in players})
    for player_id in oldest_first:
        if _own_colour(player_id) not in colours.values():
            colours[player_id] = _own_colour(player_id)
    spare = [colour for colour in range(len(COLOURS)) if colour not in colours.values()]
    for player_id in oldest_first:
        if player_id not in colours:
            colours[player_id] = spare.pop(0) if spare else _own_colour(player_id)
    firsts = Counter(_initial(player.name) for player in set(players))
    return tuple(
        Badge(COLOURS[colours[p.id]], _initial(p.name, longer=firsts[_initial(p.name)] > 1))
        for p in players
    )


def badges(players: Iterable[Player]) -> tuple[Badge, ...]:
    """For players who are shown together. Where two have one colour, the newer borrows another."""
    return _badges(tuple(players))
