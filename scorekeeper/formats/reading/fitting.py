"""Which rules a sheet was kept by, where the chosen ones do not fit it."""

from contextlib import suppress

from scorekeeper.errors import Refused
from scorekeeper.formats.reading import game_from, values
from scorekeeper.formats.reading.rounds import spread
from scorekeeper.formats.reading.table import Table
from scorekeeper.i18n import _
from scorekeeper.present.summary import hands_text
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, PRESETS, Rules, title
from scorekeeper.rules.hands import hand_sizes
from scorekeeper.rules.model import MAX_TRICKS
from scorekeeper.rules.presets import card_game
from scorekeeper.rules.ways import Ways, with_held

_TRIED = 30  # Rounds that are enough to tell rules apart by.


def better_rules(table: Table, chosen: Rules) -> Rules | None:
    """A preset, or other answers to set-up's choices, with fewer faults than these rules."""
    totals = [(after, cells) for after, cells in table.totals if after <= _TRIED]
    start = Table(table.names, table.rounds[:_TRIED], totals)

    def faults(rules: Rules) -> float:
        with suppress(Refused):
            return len(game_from(start, rules).differences)
        return float("inf")

    if not (ours := faults(chosen)) or not MIN_SEATS <= len(table.names) <= MAX_SEATS:
        return None
    best, fewest = None, min(ours, len(table.names))
    for rules in dict.fromkeys(_candidates(start, chosen)):
        if (found := faults(rules)) < fewest:
            best, fewest = rules, found
        if not fewest:
            break
    return best


def rules_text(rules: Rules, seats: int) -> str:
    """The game's name, with the choices that its preset does not make."""
    usual, game = PRESETS[rules.based_on], card_game(rules)
    if rules == usual:
        return title(rules)
    scoring = (
        _(way)
        for ways in game.choices
        if isinstance(ways, Ways) and (way := ways.chosen(rules))
        if ways.choose(usual, way).points != usual.points
    )
    return f"{title(rules)} ({', '.join([hands_text(rules.deal, seats), *scoring])})"


def _candidates(table: Table, chosen: Rules) -> list[Rules]:
    """The likeliest first, since the first of equals is offered."""
    most, rounds, seats = _most_tricks(table), len(table.rounds), len(table.names)
    hands = [most] if most else [rounds, (rounds + 1) // 2]
    found = [*_answers(chosen, hands, seats), *PRESETS.values()]
    found += [rules for preset in PRESETS.values() for rules in _answers(preset, hands, seats)]

    def comes_back(rules: Rules) -> bool:
        sizes = hand_sizes(rules.deal, seats)
        return len(sizes) == rounds > 1 and sizes[0] == sizes[-1]

    # Points alone fit many hands. Those that turn and end with the sheet are no accident.
    return found if most else sorted(found, key=comes_back, reverse=True)


def _answers(rules: Rules, hands: list[int], seats: int) -> list[Rules]:
    found, most = [rules], min(rules.deal.deck // seats, MAX_TRICKS)
    hands = [cards for cards in hands if 0 < cards <= most]
    for choice in card_game(rules).choices:
        if isinstance(choice, Ways) and choice.chosen(rules):
            found += [choice.choose(one, way) for one in found for way in choice.ways]
        elif choice == "deal.cards":
            found += [with_held(one, {"deal.cards": cards}) for one in found for cards in hands]
    return found


def _most_tricks(table: Table) -> int:
    most = 0
    for cells in map(spread, table.rounds):
        taken = (t for (seat, field), t in cells.items() if field == "tricks" and seat is not None)
        with suppress(Refused):
            most = max(most, sum(values.count(text) or 0 for text in taken))
    return most
