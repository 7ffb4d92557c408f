"""What it takes to win, as one short line that is true of every round that can still happen."""

from collections.abc import Sequence

from scorekeeper.game.legality import NAME
from scorekeeper.game.outlook import Need, Outlook, Run, need_of
from scorekeeper.game.tally import Tally
from scorekeeper.i18n import _, digits, in_line, join, ngettext
from scorekeeper.present.words import side_name
from scorekeeper.rules import Rules
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.numbers import points_text


def what_it_takes(tally: Tally, outlook: Outlook, seat: int, names: Sequence[str]) -> str:
    """For the seat's side, or nothing where there is nothing to say. `names` may be short forms."""
    side, people = seat % len(tally.sides), len(tally.sides[0].seats)
    sides = [side_name(names[at] for at in one.seats) for one in tally.sides]
    need = need_of(outlook.table, side)
    if need is None:
        return _gap_text(tally, outlook, side, sides)
    if need.result == "none":
        is_final = tally.game.rules.end.ties == "share"
        return _("Cannot win") if is_final else _("Cannot win the game yet")
    numbers = _run_text(need.numbers)
    if people > 1:
        numbers = _("{tricks} between them", tricks=numbers)
    if need.result == "play-off":
        return _("Can force a play-off with {tricks}", tricks=numbers)
    told = _win_text(need, numbers, _condition_text(tally.game.rules, need, sides, people))
    if need.by == "any call":
        told = in_table_words(tally.game.rules, told)
    return _("{sentence} (may be a tie)", sentence=told) if need.may_tie else told


def _run_text(run: Run) -> str:
    if run.first == run.last:
        return digits(run.first)
    if run.or_more:
        return _("{tricks} or more", tricks=run.first)
    if run.last == run.first + 1:
        return _("{one} or {other}", one=run.first, other=run.last)
    return _("{first} to {last}", first=run.first, last=run.last)


def _condition_text(rules: Rules, need: Need, sides: Sequence[str], people: int) -> str:
    if need.unless:
        rival, run = need.unless
        return _("unless {name} takes {tricks}", name=sides[rival], tricks=_run_text(run))
    if need.missing:
        names = join(sides[rival] for rival in need.missing)
        count = people * len(need.missing)
        told = ngettext("if {names} misses", "if {names} miss", count, names=NAME)
        return in_table_words(rules, told).replace(NAME, in_line(names))
    return ""


def _win_text(need: Need, numbers: str, condition: str) -> str:
    match need.by:
        case "any call":
            return _("Making any call wins")
        case "call" if condition:
            return _("Making {call} wins {condition}", call=numbers, condition=condition)
        case "call":
            return _("Making {call} wins", call=numbers)
        case "tricks" if condition:
            return _("Wins with {tricks} {condition}", tricks=numbers, condition=condition)
        case "tricks":
            return _("Wins with {tricks}", tricks=numbers)
    return _("Wins {condition}", condition=condition) if condition else _("Sure to win")


def _gap_text(tally: Tally, outlook: Outlook, side: int, sides: Sequence[str]) -> str:
    mine, target = tally.sides[side], tally.game.rules.end.target
    if not mine.place:
        return ""
    if target and mine.total < target and not outlook.table.dealt.is_last:
        return _("{points} to go", points=points_text(target - mine.total))
    others = [at for at, other in enumerate(tally.sides) if other.place and at != side]
    best = max(others, key=lambda at: tally.sides[at].total)
    lead = mine.total - tally.sides[best].total
    if lead > 0:
        return _("Leads by {points}", points=points_text(lead))
    if lead < 0:
        return _("{points} behind {name}", points=points_text(-lead), name=sides[best])
    return _("Level with {name}", name=sides[best]) if tally.rows else ""
