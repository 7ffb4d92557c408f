"""What it takes to win, as one sentence that is true however the tricks fall."""

from collections.abc import Collection, Sequence
from itertools import combinations, groupby

from scorekeeper.game.outlook import Chance, Outlook
from scorekeeper.game.scoring import is_free, score_seat
from scorekeeper.game.tally import Tally
from scorekeeper.i18n import _, digits, join, ngettext
from scorekeeper.present.words import side_name
from scorekeeper.text.numbers import points_text

_MOST_RIVALS = 2  # Named in one condition. A longer one is no help at the table.
_FAR = 3  # A count this far past the call is not worth saying beside a likelier way to win.


def what_it_takes(tally: Tally, outlook: Outlook, seat: int, names: Sequence[str]) -> str:
    """For the seat's side, or nothing where there is nothing to say. `names` may be short forms."""
    game = tally.game
    side = seat % len(tally.sides)
    if outlook.finishes:
        return _with_calls_in(tally, outlook, side, names)
    if None not in game.hand.calls or is_free(game.rules, len(tally.rows)):
        return ""
    return (
        _to_pass(tally, outlook, side, names) if outlook.last else _to_reach(tally, outlook, side)
    )


def _counts_text(counts: Sequence[int], open_counts: Sequence[int], pair: bool) -> str:
    def run_text(run: list[int]) -> str:
        if len(run) == 1:
            return digits(run[0])
        if run[-1] == open_counts[-1]:
            return _("{tricks} or more", tricks=run[0])
        if len(run) == 2 and len(counts) == 2:
            return _("{one} or {other}", one=run[0], other=run[1])
        return _("{first} to {last}", first=run[0], last=run[-1])

    runs = [
        [n for _at, n in run] for _key, run in groupby(enumerate(counts), lambda p: p[1] - p[0])
    ]
    *first, last = map(run_text, runs)
    told = _("{one} or {other}", one=", ".join(first), other=last) if first else last
    return _("{tricks} between them", tricks=told) if pair else told


def _condition(
    outlook: Outlook, side: int, chance: Chance
) -> tuple[tuple[int, ...], Chance] | None:
    """The fewest rivals whose misses make a win of what is only possible."""
    floor = min(one.rank for one in outlook.finishes[side] if one.tricks in chance.possible)
    rivals = [
        other
        for other, finishes in enumerate(outlook.finishes)
        if other != side and any(one.rank >= floor for one in finishes)
    ]
    # The likeliest to be in the way come first: those who do best with the least.
    rivals.sort(
        key=lambda other: min(
            (o.rank for o in outlook.finishes[other] if not o.missed), default=floor
        ),
        reverse=True,
    )
    best = None
    for size in range(1, _MOST_RIVALS + 1):
        for missing in combinations(rivals[:_MOST_RIVALS], size):
            then = outlook.chance(side, missing)
            gained = set(then.certain) - set(chance.certain)
            if gained and (best is None or min(gained) < best[0]):
                best = min(gained), missing, then
        if best and best[0] == chance.possible[0]:
            break
    return best[1:] if best else None


def _with_calls_in(tally: Tally, outlook: Outlook, side: int, names: Sequence[str]) -> str:
    game, chance = tally.game, outlook.chance(side)
    sides = [one.seats for one in tally.sides]

    def counts(some: Sequence[int]) -> str:
        return _counts_text(some, chance.counts, len(sides[side]) > 1)

    def or_shares(told: str, least: int, missing: Collection[int] = ()) -> str:
        if (
            not outlook.shares
            or least in outlook._replace(shares=False).chance(side, missing).certain
        ):
            return told
        return _("{sentence} (may be a tie)", sentence=told)

    if not chance.counts:  # The tricks entered do not add up.
        return ""
    if chance.certain == chance.counts:
        return or_shares(_("Sure to win"), chance.certain[0])
    if not chance.possible:
        if chance.certain:
            return or_shares(
                _("Wins with {tricks}", tricks=counts(chance.certain)), chance.certain[0]
            )
        if chance.play_off:
            return _("Can force a play-off with {tricks}", tricks=counts(chance.play_off))
        return _("Cannot win") if outlook.last and outlook.shares else _("Cannot win the game yet")

    called = sum(game.hand.calls[seat] or 0 for seat in sides[side])
    if condition := _condition(outlook, side, chance):
        missing, then = condition
        rivals = join(side_name(names[at] for at in sides[other]) for other in missing)
        people = sum(len(sides[other]) for other in missing)
        miss = ngettext("if {names} misses", "if {names} miss", people, names=rivals)
        gained = [n for n in then.certain if n not in chance.certain]
        if chance.certain and (chance.certain[0] <= called + _FAR or gained[0] > called + _FAR):
            told = _(
                "Wins with {tricks}, or with {fewer} {condition}",
                tricks=counts(chance.certain),
                fewer=counts(gained),
                condition=miss,
            )
        else:
            either = sorted({*chance.certain, *gained})
            told = _("Wins with {tricks} {condition}", tricks=counts(either), condition=miss)
        return or_shares(told, gained[0], missing)
    if chance.certain:
        return _(
            "Wins with {tricks}. May win with {fewer}",
            tricks=counts(chance.certain),
            fewer=counts(chance.possible),
        )
    return _("May win with {tricks}", tricks=counts(chance.possible))


def _made(tally: Tally, seat: int, call: int) -> int:
    """The seat's total after taking just what it called."""
    _call, _tricks, blind, _foul, adjust = tally.game.hand.entry(seat)
    score = score_seat(tally.game.rules, "played", call, call, blind, adjust=adjust)
    return tally.totals[seat] + score.points


def _least_call(tally: Tally, outlook: Outlook, seat: int, total: int) -> int | None:
    """The lowest call, other than nil, that brings the seat to `total` when it is made."""
    game = tally.game
    calls = game.rules.legal_calls(outlook.tricks, blind=seat in game.hand.blind)
    enough = (call for call in calls if _made(tally, seat, call) >= total)
    return min((call for call in enough if call or not game.rules.nil.on), default=None)


def _is_plain(tally: Tally) -> bool:
    """Whether a made call's points are known from that call alone."""
    rules = tally.game.rules
    return not rules.teams.on and not (rules.bonus.on and rules.bonus.wins_game)


def _to_reach(tally: Tally, outlook: Outlook, side: int) -> str:
    target = tally.game.rules.end.target
    if tally.totals[side] >= target:
        return ""
    if _is_plain(tally) and (call := _least_call(tally, outlook, side, target)) is not None:
        return _("Making {call} reaches {points}", call=call, points=points_text(target))
    return _("{points} to go", points=points_text(target - tally.totals[side]))


def _to_pass(tally: Tally, outlook: Outlook, side: int, names: Sequence[str]) -> str:
    game, plain = tally.game, _is_plain(tally)
    calls, sides = game.hand.calls, [one.seats for one in tally.sides]

    def heading_for(other: int) -> int:
        call = calls[other]
        return _made(tally, other, call) if plain and call is not None else tally.totals[other]

    rival = max((other for other in range(len(sides)) if other != side), key=heading_for)
    name, lead = (
        side_name(names[at] for at in sides[rival]),
        tally.totals[side] - tally.totals[rival],
    )
    call = _least_call(tally, outlook, side, heading_for(rival) + 1) if plain else None
    if plain and calls[rival] is not None:
        if call is None:
            return _("No call beats {name} making {theirs}", name=name, theirs=calls[rival])
        return _(
            "Making {call} beats {name} making {theirs}", call=call, name=name, theirs=calls[rival]
        )
    if lead > 0:
        return _("{points} ahead of {name}", points=points_text(lead), name=name)
    if not lead:
        return _("Level with {name}", name=name) if tally.rows else ""
    if call is None:
        return _("{points} behind {name}", points=points_text(-lead), name=name)
    return _(
        "{points} behind {name}: making {call} closes the gap",
        points=points_text(-lead),
        name=name,
        call=call,
    )
