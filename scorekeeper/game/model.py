"""What is stored of a game: its rules and the numbers that were entered. Nothing derived."""

import secrets
import time
from collections.abc import Callable, Container, Sequence
from hashlib import sha256
from itertools import groupby
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct, field, json
from msgspec.structs import replace

from scorekeeper.game.edits import Edits
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import planned_rounds, tricks_in, trumps_in

T = TypeVar("T")

Field = Literal["call", "tricks"]
LAST_STAMP, MAX_COUNT = 32_000_000_000_000, 2**53
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")]  # Ids become file names.
Stamp = Annotated[int, Meta(ge=0, le=LAST_STAMP)]  # Milliseconds since 1970.
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
MAX_ADJUST = 99_999  # Tenths.
MAX_TAKEOVERS = 50
FIRST_ID = "0" * 20
_ID_CLOCK = 12


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Entry(NamedTuple):
    """All that was entered for a seat in a round."""

    call: int | None
    tricks: int | None
    blind: bool
    foul: bool
    adjust: int


class Round(Value, frozen=True):
    """A number a seat, None until it is entered. Marks list the seats that carry them."""

    calls: tuple[int | None, ...]
    tricks: tuple[int | None, ...]
    blind: tuple[int, ...] = ()
    foul: tuple[int, ...] = ()
    adjust: tuple[int, ...] = ()  # Tenths for each seat, or empty where all are 0.
    corrected: tuple[int, ...] = ()
    dealer: int | None = None  # None: the deal passed on from the round before.
    # From a sheet that had only the points: tenths, before any adjustment, for each seat whose call
    # or tricks are not known. Empty where every number is.
    points: tuple[int | None, ...] = ()
    out: tuple[int, ...] = ()  # Seats that have not joined yet, sit this round out, or have left.
    cards: int | None = None  # Where the table has set them. None: as the rules deal.
    trumps: str | None = None  # Where the table has noted them.

    @classmethod
    def empty(cls, seats: int, out: tuple[int, ...] = ()) -> "Round":
        return cls((None,) * seats, (None,) * seats, out=out)

    def cleared(self) -> "Round":
        """The same deal, with nothing entered."""
        empty = Round.empty(len(self.calls), self.out)
        return replace(empty, dealer=self.dealer, cards=self.cards, trumps=self.trumps)

    @property
    def playing(self) -> tuple[int, ...]:
        seats = range(len(self.calls))
        return tuple([seat for seat in seats if seat not in self.out] if self.out else seats)

    def waits_for(self, field: Field) -> list[int]:
        """The seats that play the round and have no such number yet."""
        numbers = enumerate(self.numbers(field))
        return [seat for seat, number in numbers if number is None and seat not in self.out]

    @property
    def has_numbers(self) -> bool:
        return any(number is not None for number in self.calls + self.tricks)

    def numbers(self, field: Field) -> tuple[int | None, ...]:
        return self.calls if field == "call" else self.tricks

    def adjustment(self, seat: int) -> int:
        return self.adjust[seat] if self.adjust else 0

    def adjusted(self, seat: int, tenths: int) -> "Round":
        amounts = put(self.adjust or (0,) * len(self.calls), seat, tenths)
        return replace(self, adjust=amounts if any(amounts) else ())

    def written(self, seat: int) -> int | None:
        """The points that stand in for a seat's open numbers."""
        if self.points and seat not in self.out and None in (self.calls[seat], self.tricks[seat]):
            return self.points[seat]
        return None

    def entry(self, seat: int) -> Entry:
        blind, foul = seat in self.blind, seat in self.foul
        return Entry(self.calls[seat], self.tricks[seat], blind, foul, self.adjustment(seat))

    def entries(self) -> list[Entry]:
        return [self.entry(seat) for seat in range(len(self.calls))]


class Correction(Value, frozen=True):
    """New numbers for a past round that do not add up yet. The sheet keeps the old ones."""

    index: int
    draft: Round
    inserts: bool = False  # It is a forgotten round, which will go in before the one at `index`.


class Takeover(Value, frozen=True):
    """A player who gave up a seat. The seat keeps its points."""

    seat: int
    until: int  # The index of the first round that someone else played.
    player: Id
    keeps_result: bool = False  # The seat's place and money go to this player.


class Hand(Struct, frozen=True, gc=False):
    """How one round is dealt, and where it stands in the game. Never stored."""

    index: int
    tricks: int
    trumps: str | None  # None where the cards decide, and nobody has noted them.
    is_last: bool  # The game is to end with it, or was to end before it.
    is_last_by_rules: bool  # Only this bears on points: cutting a game short changes no score.
    is_set: bool  # The table chose its cards.


class Plan(Struct, frozen=True, gc=False):
    """All that a round's hand depends on, besides the round itself."""

    rules: Rules
    starters: int  # How many play round 1, for whom a pattern is worked out.
    last_round: int = 0  # Where the table has cut the game short.

    @property
    def rounds(self) -> int:
        """0 where there is no limit."""
        planned = planned_rounds(self.rules, self.starters)
        return min(planned, self.last_round) or planned or self.last_round

    def hand(self, index: int, round: Round) -> Hand:
        players = len(round.calls) - len(round.out)
        tricks = round.cards or tricks_in(self.rules, self.starters, index, players)
        trumps = round.trumps or trumps_in(self.rules, index)
        by_rules = 0 < planned_rounds(self.rules, self.starters) <= index + 1
        is_last = by_rules or 0 < self.last_round <= index + 1
        return Hand(index, tricks, trumps, is_last, by_rules, round.cards is not None)


class Game(Value, frozen=True):
    id: Id
    players: tuple[Id, ...]  # Who sits in each seat now. Their names are in the list of people.
    rules: Rules
    hand: Round  # The round in hand.
    evening: Id  # Shared by the games of one sitting: as a rule, the id of the first.
    started: Stamp
    updated: Stamp
    revision: Count = 0  # Tells a screen that the game has changed. Never compared across phones.
    first_dealer: int = 0
    rounds: tuple[Round, ...] = ()
    correction: Correction | None = None
    ended: bool = False  # The table finished the game itself.
    played_past: Count = 0  # The table chose to play on after this many rounds.
    edits: Edits = field(default_factory=dict)
    takeovers: tuple[Takeover, ...] = ()  # In order. `players` has those who sit there now.
    # Changes whenever rounds or seats move, so that cells are no longer where they were.
    layout: str = ""
    dated: Stamp | None = None  # The date that the table gave it.
    last_number: Stamp = 0  # When play last moved on. A correction does not count.
    uncounted: bool = False  # Abandoned: it is kept, and adds to no record or balance.
    on_account: bool = False  # Its money is owed until it is ticked off. Not so before format 2.
    away: tuple[int, ...] = ()  # Seats whose players have left, and stay out of the rounds to come.
    takes_turns: bool = False  # One sits out each round, and then the next.
    unplaced: tuple[int, ...] = ()  # Seats that the table has left out of the result.
    last_round: Count = 0  # The round that the table has made the last.

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def present(self) -> list[int]:
        """The seats whose players have not left."""
        return [seat for seat in range(self.seats) if seat not in self.away]

    @property
    def plan(self) -> Plan:
        return Plan(self.rules, self.seats - len(self.round(0).out), self.last_round)

    @property
    def planned_rounds(self) -> int:
        """0 where there is no limit."""
        return self.plan.rounds

    @property
    def when(self) -> int:
        return self.started if self.dated is None else self.dated

    @property
    def order(self) -> str:
        """Sorts games as they were played: by id, unless the table has set the date."""
        return self.id if self.dated is None else f"{self.dated:0{_ID_CLOCK}x}{self.id}"

    @property
    def everyone(self) -> tuple[str, ...]:
        """Those in the seats, then those who gave one up. Each is listed once."""
        if not self.takeovers:
            return self.players
        return tuple(dict.fromkeys([*self.players, *(one.player for one in self.takeovers)]))

    def players_in(self, index: int) -> tuple[str, ...]:
        """Who played the round at `index`."""
        players = list(self.players)
        for takeover in reversed(self.takeovers):
            if index < takeover.until:
                players[takeover.seat] = takeover.player
        return tuple(players)

    def owners(self, *, finished: bool) -> tuple[str, ...]:
        """Who gets each seat's place and money: whoever played it last, unless one who left keeps
        them. Until the game is over, whoever sits there counts as about to play."""
        if not self.takeovers:
            return self.players
        owners = self._finishers() if finished else list(self.players)
        for one in self.takeovers:
            played = one.keeps_result and self.last_to_play(one.seat, one.until) == one.player
            if played and one.player not in owners:
                owners[one.seat] = one.player
        return tuple(owners)

    def _finishers(self) -> list[str]:
        """A different person for each seat. A seat with no result takes a name that is left."""
        owners = {seat: player for player, seat in self._seats_by_owner().items()}
        for seat in range(self.seats):
            gave_up = (one.player for one in reversed(self.takeovers) if one.seat == seat)
            choices = (self.players[seat], *gave_up, *self.players)
            if seat not in owners:
                owners[seat] = next(one for one in choices if one not in owners.values())
        return [owners[seat] for seat in range(self.seats)]

    def _seats_by_owner(self) -> dict[str, int]:
        """Each seat goes to the last to play it, and nobody takes two. Someone who played two takes
        the later, unless an earlier player can take that one and nobody else can take the other."""
        last_first = [self.played_by(seat)[::-1] for seat in range(self.seats)]
        seats: dict[str, int] = {}

        def give(seat: int, asked: set[str]) -> bool:
            for player in sorted(last_first[seat], key=lambda one: one in seats):
                if player not in asked:
                    asked.add(player)
                    if player not in seats or give(seats[player], asked):
                        seats[player] = seat
                        return True
            return False

        for seat in dict.fromkeys(at for round in reversed(self.rounds) for at in round.playing):
            give(seat, set())
        return seats

    def given_up(self) -> list[int]:
        """The seats that end with no result, as all who played them take another seat's."""
        if not self.takeovers:
            return []
        owned = self._seats_by_owner().values()
        return [seat for seat in range(self.seats) if seat not in owned and self.played_by(seat)]

    def played_by(self, seat: int) -> list[str]:
        """Those who played a scored round in a seat, in order: a name for each spell in it."""
        ends = [*(one.until for one in self.takeovers if one.seat == seat), len(self.rounds)]
        last_players = (self.last_to_play(seat, end) for end in ends)
        return [player for player, _spell in groupby(filter(None, last_players))]

    def first_played(self, seat: int) -> int | None:
        """The index of the first scored round that a seat was in."""
        return next((at for at, round in enumerate(self.rounds) if seat not in round.out), None)

    def last_to_play(self, seat: int, before: int) -> str | None:
        """Who last played a scored round in a seat, before the round at that index."""
        earlier = reversed(range(min(before, len(self.rounds))))
        played = (index for index in earlier if seat not in self.rounds[index].out)
        return next((self.players_in(index)[seat] for index in played), None)

    def with_players(self, swap: Callable[[str], str]) -> "Game":
        takeovers = tuple(replace(one, player=swap(one.player)) for one in self.takeovers)
        return replace(self, players=tuple(map(swap, self.players)), takeovers=takeovers)

    @property
    def mid_round(self) -> bool:
        return self.hand != self.hand.cleared()

    def round(self, index: int) -> Round:
        """A scored round, or the one in hand."""
        return self.rounds[index] if index < len(self.rounds) else self.hand

    def dealt(self, index: int, round: Round | None = None) -> Hand:
        """The hand of the round at `index`, or of another that is to take its place."""
        round, plan = round or self.round(index), self.plan
        if not index:
            plan = replace(plan, starters=len(round.playing))
        return plan.hand(index, round)

    @property
    def deal_step(self) -> int:
        return 1 if self.rules.deal.passes == "forward" else -1

    def next_seat(self, seat: int, skipping: Container[int] = ()) -> int:
        """The seat to which the deal passes from this one."""
        onward = ((seat + self.deal_step * passes) % self.seats for passes in range(1, self.seats))
        return next((later for later in onward if later not in skipping), seat)

    def dealers(self) -> list[int]:
        """Of every round, and of the one in hand."""
        return self._dealers((*self.rounds, self.hand), self.first_dealer)

    def _dealers(self, rounds: Sequence[Round], due: int) -> list[int]:
        """Of rounds that follow one another. The deal passes over a seat that is out."""
        found, step, seats = [], self.deal_step, self.seats
        for round in rounds:
            dealer = due if round.dealer is None else round.dealer
            if dealer in round.out:
                dealer = self.next_seat(dealer, round.out)
            found.append(dealer)
            due = (dealer + step) % seats
        return found

    def dealer(self, index: int, round: Round | None = None) -> int:
        """The seat that deals the round at `index`, or another that is to take its place."""
        to_come = [Round.empty(self.seats, out=self.away)] * (index - len(self.rounds))
        rounds = [*self.rounds, self.hand, *to_come][: index + 1]
        rounds[index] = round or rounds[index]
        # Until a round names its dealer or has a seat out, the deal just goes round. Counting
        # those rounds off keeps a tap quick in a long game.
        plain = next((at for at, r in enumerate(rounds) if r.out or r.dealer is not None), index)
        due = (self.first_dealer + self.deal_step * plain) % self.seats
        return self._dealers(rounds[plain:], due)[-1]

    def calling_order(self, index: int, round: Round | None = None) -> list[int]:
        """Those who play a round, the dealer last."""
        dealer, out = self.dealer(index, round), (round or self.round(index)).out
        seats = ((dealer + turn) % self.seats for turn in range(1, self.seats + 1))
        return [seat for seat in seats if seat not in out]


def shared_start(old: tuple[Round, ...], new: tuple[Round, ...]) -> int:
    """How many rounds two sheets have in common before they differ."""
    shortest = min(len(old), len(new))
    if old is new or old[:shortest] == new[:shortest]:
        return shortest
    return next(index for index in range(shortest) if old[index] != new[index])


def now() -> int:
    return max(0, time.time_ns() // 1_000_000)


def new_id(at: int | None = None, *, after: str | None = None) -> str:
    """Ids sort by time. `after` keeps them in order when the clock was set back."""
    clock = now() if at is None else at
    if after:
        clock = min(max(clock, int(after[:_ID_CLOCK], 16) + 1), 16**_ID_CLOCK - 1)
    return f"{clock:0{_ID_CLOCK}x}{secrets.token_hex(4)}"


def id_from(*values: object) -> str:
    """An id that every phone works out alike for the same values."""
    return sha256(json.encode(values)).hexdigest()[:20]


def new_game(
    players: tuple[str, ...],
    rules: Rules,
    first_dealer: int = 0,
    *,
    evening: str | None = None,
    after: str | None = None,
) -> Game:
    stamp = now()
    game_id = new_id(stamp, after=after)
    hand = Round.empty(len(players))
    return Game(game_id, players, rules, hand, evening or game_id, stamp, stamp, 0, first_dealer)


def with_seat(seats: tuple[int, ...], seat: int, on: bool = True) -> tuple[int, ...]:
    """A list of seats, with this one in it or not."""
    return tuple(sorted({*seats, seat} if on else set(seats) - {seat}))


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
