"""Options that are each in range, but cannot be played together."""

from collections.abc import Iterator

from scorekeeper.i18n import _
from scorekeeper.rules.hands import hand_sizes, largest_hand
from scorekeeper.rules.model import MAX_SEATS, MIN_SEATS, USUAL_SEATS, Rules
from scorekeeper.rules.wording import in_table_words


def conflicts(rules: Rules, seats: int | None = None) -> dict[str, str]:
    """Why these rules cannot be played, by key: at that many seats, or else at any table."""
    found = {
        key: in_table_words(rules, why) for key, why in _conflicts(rules, seats or USUAL_SEATS)
    }
    tables = () if seats else range(MIN_SEATS, MAX_SEATS + 1)
    return found if found and all(any(_conflicts(rules, other)) for other in tables) else {}


def _conflicts(rules: Rules, seats: int) -> Iterator[tuple[str, str]]:
    calls, deal, largest = rules.calls, rules.deal, largest_hand(rules.deal, seats)
    if rules.teams.on and (seats % 2 or seats < USUAL_SEATS):
        yield "teams.on", _("Pairs need an even number of players, from 4.")
    if not largest:
        yield "deal.deck", _("There are too few cards for {seats} players.", seats=seats)
    elif deal.steps and deal.smallest > largest:
        yield "deal.smallest", _("The largest hand at this table is {cards}.", cards=largest)
    elif calls.min > calls.max:
        yield "calls.min", _("The lowest call is above the highest, {call}.", call=calls.max)
    else:
        for tricks in sorted(set(hand_sizes(deal, seats)), reverse=True):
            yield from hand_conflicts(rules, seats, tricks)


def hand_conflicts(rules: Rules, seats: int, tricks: int) -> Iterator[tuple[str, str]]:
    """Why no calls could stand in one hand, by key."""
    calls, usual = rules.calls, rules.call_range(tricks)
    sums = {
        total
        for callers in (range(seats + 1) if rules.nil.on else [seats])
        for total in range(callers * usual[0], callers * usual[-1] + 1)
    }
    enough = {total for total in sums if total >= calls.min_total}
    standing = {total for total in enough if not 0 < calls.max_total < total}
    if not enough:
        yield "calls.min_total", _("Calls can add up to {total} at most.", total=max(sums))
    elif not standing:
        yield "calls.max_total", _("Calls must add up to {total} or more.", total=min(enough))
    elif standing == {tricks} and rules.is_hooked(tricks, tricks):
        yield "calls.hook", _("In a hand of {cards}, this would leave no legal call.", cards=tricks)
