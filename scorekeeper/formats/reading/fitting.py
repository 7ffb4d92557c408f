"""Which rules a sheet was kept by, where the chosen ones do not fit it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.formats.reading.choosing import SheetFile, Verdict
from scorekeeper.formats.reading.judging import for_names, judge
from scorekeeper.formats.reading.table import Table
from scorekeeper.formats.reading.values import units
from scorekeeper.i18n import _
from scorekeeper.present.summary import hands_text
from scorekeeper.rules import MAX_SEATS, MIN_SEATS, PRESETS, Rules, title
from scorekeeper.rules.hands import hand_sizes, most_cards
from scorekeeper.rules.presets import card_game
from scorekeeper.rules.ways import Ways, with_held

_TRIED = 30  # Rounds that are enough to tell rules apart by.
_OTHER_TABLES = 4


def better_rules(
    file: SheetFile, verdict: Verdict, chosen: Rules, saved: Sequence[Rules] = ()
) -> Rules | None:
    """A saved set, a preset, or other answers to set-up's choices, with fewer faults than these."""
    ours = len(verdict.standing[0].differences) if verdict.standing else MAX_SEATS
    if not ours or not verdict.table or not MIN_SEATS <= len(verdict.table.names) <= MAX_SEATS:
        return None
    near = _start(verdict.table)
    if verdict.standing and not _fewest(near, [chosen], ours + 1)[1]:
        return None  # Its faults lie further on, so they are slips.
    best = _fewest(near, _candidates(near, chosen, saved), min(ours, len(near.names)))[0]
    # Under the wrong rules, the nearest reading need not be the right one.
    others = (
        _fewest(_start(t), [*saved, *PRESETS.values()], 1)[0] for t in file.tables[:_OTHER_TABLES]
    )
    best = best or (None if verdict.standing else next(filter(None, others), None))
    return None if best is None or for_names(best, len(near.names)) == chosen else best


def _start(table: Table) -> Table:
    totals = [(after, cells) for after, cells in table.totals if after <= _TRIED]
    return replace(table, rounds=table.rounds[:_TRIED], totals=totals)


def _fewest(table: Table, candidates: Iterable[Rules], under: int) -> tuple[Rules | None, int]:
    """The first rules with the fewest figures that differ, if those are under that many."""
    best = None
    for rules in dict.fromkeys(candidates):
        found = judge(table, rules, 0).imported if under else None
        if found and len(found.differences) < under:
            best, under = rules, len(found.differences)
    return best, under


def rules_text(rules: Rules, seats: int) -> str:
    """The game's name, with the choices that its preset does not make."""
    usual, game = PRESETS[rules.based_on], card_game(rules)
    if rules == usual or rules.name:
        return title(rules)
    scoring = (
        _(way)
        for ways in game.choices
        if isinstance(ways, Ways) and (way := ways.chosen(rules))
        if ways.choose(usual, way).points != usual.points
    )
    return f"{title(rules)} ({', '.join([hands_text(rules.deal, seats), *scoring])})"


def _candidates(table: Table, chosen: Rules, saved: Sequence[Rules]) -> list[Rules]:
    """The likeliest first, since the first of equals is offered."""
    most, rounds, seats = _most_tricks(table), len(table.rounds), len(table.names)
    hands = [most] if most else [rounds, (rounds + 1) // 2]
    found = [*_answers(chosen, hands, seats), *PRESETS.values()]
    found += [rules for preset in PRESETS.values() for rules in _answers(preset, hands, seats)]

    def comes_back(rules: Rules) -> bool:
        sizes = hand_sizes(rules.deal, seats)
        return len(sizes) == rounds > 1 and sizes[0] == sizes[-1]

    # Points alone fit many hands. Those that turn and end with the sheet are no accident.
    return [*saved, *(found if most else sorted(found, key=comes_back, reverse=True))]


def _answers(rules: Rules, hands: list[int], seats: int) -> list[Rules]:
    hands = [cards for cards in hands if 0 < cards <= most_cards(rules.deal, seats)]
    found = [rules]
    for choice in card_game(rules).choices:
        if isinstance(choice, Ways) and choice.chosen(rules):
            found += [choice.choose(one, way) for one in found for way in choice.ways]
        elif choice == "deal.cards":
            found += [with_held(one, {"deal.cards": cards}) for one in found for cards in hands]
    return found


def _most_tricks(table: Table) -> int:
    seats = range(len(table.names))
    taken = ([cells.get((seat, "tricks"), "") for seat in seats] for cells in table.rounds)
    return max(sum(units(text, 1) or 0 for text in texts) for texts in taken)
