"""What a change of rules in mid-game would do, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.game.legality import calls_problem, entry_problem, in_round, round_problem
from scorekeeper.game.model import Game
from scorekeeper.game.points_only import rescored
from scorekeeper.game.scoring import round_kind
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import _, join
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import Rules
from scorekeeper.text.numbers import money_text


def advice(game: Game, rules: Rules) -> str:
    """What to do about rules that forbid something that the game holds."""
    changed = replace(game, rules=rules)
    for index, round in enumerate(game.rounds):
        if round.points:
            if (scored := rescored(game, rules, index)) is None:
                return _("Fill in that round first, or choose other rules.")
            round = scored
        if round_problem(rules, changed.dealt(index), round):
            new, old = (
                (round_kind(one.rules, one.dealt(index), round), one.dealt(index).tricks)
                for one in (changed, game)
            )
            if new == old:
                return _("Correct that round first, or choose other rules.")
            return _(
                "That round was played by the old rule, so no correction can make it fit. "
                "Keep that rule for this game, and change it for the next."
            )
    if entry_problem(rules, changed.dealt(len(game.rounds)), game.hand):
        return _("Take those entries back with Undo or Redeal first, or choose other rules.")
    return _("Choose other rules.")


def consequences(before: Scoresheet, after: Scoresheet) -> Iterator[str]:
    """All that changes besides the totals, and the money of a finished game."""
    old, new, number = before.game, after.game, len(before.game.rounds) + 1
    if len(new.rounds) == number:
        dropped = old.hand.tricks != new.rounds[-1].tricks
        yield (
            _("Round {number} is scored now, unplayed. Its tricks are dropped.", number=number)
            if dropped
            else _("Round {number} is scored now.", number=number)
        )
    elif not after.tally.finished and (
        problem := calls_problem(new.rules, new.dealt(number - 1), new.hand)
    ):
        yield str(in_round(number - 1, problem))
    if old.rules.deal.passes != new.rules.deal.passes and not after.tally.finished:
        index = len(new.rounds) + new.hand.has_numbers
        dealer, was = (after.seated_names[game.dealer(index)] for game in (new, old))
        if dealer == was:
            index += 1
            dealer, was = (after.seated_names[game.dealer(index)] for game in (new, old))
        if dealer != was:
            yield _(
                "{dealer} deals round {number}, not {was}.",
                dealer=dealer,
                number=index + 1,
                was=was,
            )
    if old.rules.stakes != new.rules.stakes and not after.tally.finished:
        yield _as_it_stands(after)


def _as_it_stands(sheet: Scoresheet) -> str:
    game, stakes = sheet.game, sheet.game.rules.stakes
    if not stakes.on:
        return _("No money is played for.")
    if not game.rounds:
        return _("One stake is {stake}.", stake=money_text(stakes.stake))
    ended = Scoresheet(tally_of(replace(game, ended=True)), sheet.cast)
    told = (f"{side.name} {side.money}" for side in ended.sides if side.money)
    return _("If the game ended now, the money would be: {amounts}.", amounts=join(told))
