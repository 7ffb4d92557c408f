"""A game as any reader sees it. Screens, pictures and files all draw this, and decide nothing.

Its words are made when they are asked for, so they are in the language of whoever asks.
"""

import datetime
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.people import People, Player
from scorekeeper.game.model import Game, Plan, Round
from scorekeeper.game.tally import Side, Tally, can_end_it, out_of_bounds, tally_of
from scorekeeper.i18n import _, join, ngettext
from scorekeeper.present.cells import NO_NUMBER, Cell, Figure, Line, marks_of
from scorekeeper.present.words import (
    bags_text,
    hand_columns,
    place_text,
    rules_title,
    side_name,
    why_amount,
)
from scorekeeper.rules.model import MAX_SEATS
from scorekeeper.rules.presets import without_stakes
from scorekeeper.text.dates import day_of, day_text, time_text
from scorekeeper.text.names import distinct
from scorekeeper.text.numbers import HUNDREDTHS, money_text, to_number


class Standing(NamedTuple):
    """How a side stands."""

    side: Side
    players: tuple[Player, ...]  # Its owners.
    badges: tuple[Badge, ...]
    total: Figure
    place: int  # 0 before its first round, if it is left out, or in a game that is not counted.
    leads: bool  # While the game goes on.
    bags: int | None  # None where they are not counted.
    in_play: bool
    stand_ins: tuple[Player, ...]  # Who is playing one of its seats for its owner.

    @property
    def seats(self) -> range:
        return self.side.seats

    @property
    def name(self) -> str:
        return side_name(player.name for player in self.players)

    @property
    def place_text(self) -> str:
        return place_text(self.place) if self.place else NO_NUMBER

    @property
    def money(self) -> str:
        """Empty until a game for stakes is over."""
        return money_text(self.side.money, signed=True) if self.side.amount else ""

    @property
    def money_number(self) -> int | float | None:
        return to_number(self.side.money, HUNDREDTHS) if self.side.amount else None

    @property
    def notes(self) -> list[str]:
        bags = [bags_text(self.bags)] if self.bags is not None and self.in_play else []
        return bags + [_("{name} plays", name=player.name) for player in self.stand_ins]

    @property
    def label(self) -> str:
        """Its total, for a screen reader."""
        return _("{name} total {points}", name=self.name, points=self.total.spoken)

    def told(self, *more: str) -> str:
        """All but its total, for a screen reader."""
        place = _("{place} place", place=self.place_text) if self.place else ""
        parts = [_("in the lead") if self.leads else place, self.money, *self.notes, *more]
        return f"{self.name}: {', '.join(filter(None, parts))}" if any(parts) else ""


@dataclass(frozen=True)
class Scoresheet:
    tally: Tally
    cast: tuple[Player, ...]  # Who each of `game.everyone` is.

    @property
    def game(self) -> Game:
        return self.tally.game

    def without_money(self) -> "Scoresheet":
        """For those who are not to see the stakes."""
        game = replace(self.game, rules=without_stakes(self.game.rules))
        return Scoresheet(tally_of(game), self.cast)

    @cached_property
    def _players(self) -> dict[str, Player]:
        return dict(zip(self.game.everyone, self.cast, strict=True))

    def player(self, player_id: str) -> Player:
        return self._players[player_id]

    def badge(self, player: Player) -> Badge:
        return badges(self.cast)[self.cast.index(player)]

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """The one person whose name each seat goes by: whoever gets its place and money."""
        return tuple(map(self.player, self.game.owners(finished=self.tally.finished)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def badges(self) -> tuple[Badge, ...]:
        return tuple(map(self.badge, self.players))

    def players_in(self, index: int) -> tuple[Player, ...]:
        """Who plays the round at `index`."""
        if not self.game.takeovers:
            return self.cast
        return tuple(map(self.player, self.game.players_in(index)))

    @property
    def seated_names(self) -> tuple[str, ...]:
        """Of those who would play another round."""
        return tuple(self.player(player).name for player in self.game.players)

    @property
    def has_tenths(self) -> bool:
        """Whether its figures keep a decimal place."""
        rows = self.tally.rows
        return rows[-1].has_tenths if rows else self.game.rules.has_tenths

    @cached_property
    def _plan(self) -> Plan:
        return self.game.plan

    def line(self, index: int) -> Line:
        row, plan = self.tally.rows[index], self._plan
        hand = plan.hand(index, row.round)
        return Line(row, plan.rules, hand, self.players_in(index), self.has_tenths)

    def lines(self, first: int = 0, end: int | None = None) -> list[Line]:
        return [self.line(index) for index in range(len(self.tally.rows))[first:end]]

    @property
    def hand_columns(self) -> dict[str, list[int | str]]:
        plan = self._plan
        hands = [plan.hand(index, round) for index, round in enumerate(self.game.rounds)]
        return hand_columns(plan.rules, hands)

    def draft(self, index: int, round: Round) -> list[Cell]:
        """The cells of a round as it is entered, without its points."""
        cells, rules = [], self.game.rules
        for seat, player in enumerate(self.players_in(index)):
            entry, is_open = round.entry(seat), round.written(seat) is not None
            cell = Cell(rules, index + 1, player, entry.call, entry.tricks, marks_of(rules, entry))
            cells.append(cell._replace(is_open=is_open, is_out=seat in round.out))
        return cells

    @cached_property
    def sides(self) -> tuple[Standing, ...]:
        """In the order of the seats."""
        return tuple(map(self._standing, self.tally.sides))

    def _standing(self, side: Side) -> Standing:
        tally, game = self.tally, self.game
        place = side.place if tally.rows and not game.uncounted else 0
        in_play, all_level = not tally.finished, all(one.place < 2 for one in tally.sides)
        others = (
            game.players[seat] for seat in side.seats if game.players[seat] not in side.owners
        )
        return Standing(
            side,
            tuple([self.players[seat] for seat in side.seats]),
            tuple([self.badges[seat] for seat in side.seats]),
            Figure(side.total, self.has_tenths),
            place,
            leads=place == 1 and in_play and not all_level,
            bags=side.bags if game.rules.bags.on else None,
            in_play=in_play,
            stand_ins=tuple(map(self.player, others)) if in_play else (),
        )

    @property
    def by_place(self) -> list[Standing]:
        return sorted(self.sides, key=lambda standing: standing.side.place or MAX_SEATS + 1)

    @property
    def by_seat(self) -> tuple[Standing, ...]:
        """Both partners carry their side's."""
        return self.sides * len(self.sides[0].seats)

    @property
    def winners(self) -> list[Player]:
        """Nobody until the game is over, or if it is not counted."""
        seats = zip(self.players, self.by_seat, strict=True)
        return [player for player, side in seats if side.place == 1] if self.tally.counts else []

    def reason(self, standing: Standing) -> str:
        """Why a side wins or pays what it does. Empty where there is no money."""
        amount = standing.side.amount
        return why_amount(amount, self.game.rules.stakes) if amount else ""

    @property
    def title(self) -> str:
        return rules_title(self.game.rules)

    @property
    def day(self) -> datetime.date | None:
        """None for a sheet that came from a file with no date."""
        return day_of(self.game.when) if self.game.when else None

    @property
    def date(self) -> str:
        return day_text(self.day) if self.day else ""

    @property
    def description(self) -> str:
        """Who played it and when, which tells it from other games."""
        return f"{join(self.names)} · {self.date}, {time_text(self.game.when)}"

    @property
    def result(self) -> str:
        """Who won or, in a game that is not over, how far it has got."""
        winners, rounds = [player.name for player in self.winners], len(self.tally.rows)
        if self.game.uncounted:
            return _("Not counted")
        if not winners:
            return ngettext("In play, after {n} round", "In play, after {n} rounds", rounds)
        if len(self.tally.leaders) > 1:
            return _("{names} share the win", names=join(winners))
        if len(winners) > 1:
            return _("{names} win", names=join(winners))
        return _("{name} wins", name=winners[0])

    @property
    def progress(self) -> str:
        """The round in hand, for example "Round 3 of 5"."""
        tally, rules, planned = self.tally, self.game.rules, self.game.planned_rounds
        number = len(tally.rows) + 1
        if number <= planned:
            return _("Round {number} of {rounds}", number=number, rounds=planned)
        placed = [at for at, side in enumerate(tally.sides) if side.place]
        totals = [tally.sides[at].total for at in can_end_it(self.game, number - 1, placed)]
        at_the_end = planned or out_of_bounds(rules, min(totals, default=0), max(totals, default=0))
        if at_the_end and rules.end.ties == "play-on" and len(tally.leaders) > 1:
            return _("Play-off, round {number}", number=number)
        return _("Round {number}", number=number)

    @property
    def totals_line(self) -> str:
        """Every side's total, the leader first. To be looked at, not copied."""
        return "\u00a0· ".join(f"{side.name}\u00a0{side.total.shown}" for side in self.by_place)


def scoresheet_of(game: Game, people: People, previous: Scoresheet | None = None) -> Scoresheet:
    """Given an earlier scoresheet of the game, only what has changed is worked out."""
    cast = tuple(map(people.player, game.everyone))
    if len({player.name for player in cast}) < len(cast):  # Their names were lost.
        cast = tuple(map(Player, (one.id for one in cast), distinct([one.name for one in cast])))
    if previous and previous.game == game and previous.cast == cast:
        return previous
    return Scoresheet(tally_of(game, previous.tally if previous else None), cast)
