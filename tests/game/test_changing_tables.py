"""What must hold however people come and go, checked against the rules as a player reads them."""

import random
from contextlib import suppress
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.game import attendance, entry, rearranging, undo
from scorekeeper.game.cells import entered
from scorekeeper.game.legality import check_game, needs_redeal
from scorekeeper.game.tally import tally_of
from scorekeeper.present.notes import table_notes
from scorekeeper.sync.copies import choose, combine
from tests.tables import (
    NAMES,
    REFERENCE,
    game_of,
    play,
    player_called,
    random_change,
    random_game,
    random_number,
    sheet_of,
    tap,
)

odd_seeds = st.integers(0, 10**9).map(lambda seed: 2 * seed + 1)


def pattern(deal, players):
    most = deal.deck // players
    if deal.hands:
        return [min(cards, most) for cards in deal.hands]
    largest = min(most, deal.cards or (deal.deck // 4 if players == 2 else 26), 26)
    up = list(range(min(deal.smallest, largest), largest + 1))
    down, skip = up[::-1], 0 if deal.turn_twice else 1
    turning = {"down-up": down + up[skip:], "up-down": up + down[skip:]}
    return {"same": [largest], "up": up, "down": down, **turning}[deal.pattern]


def plain_points(rules, call, tricks, blind, foul):
    """A seat in a round that was called and played. It shares no code with the scorer."""
    points = rules.points
    if rules.nil.on and call == 0:
        return rules.nil.points * (2 if blind else 1) * (-1 if tricks or foul else 1)
    bonus = rules.bonus.on and call >= rules.bonus.from_call
    limit = rules.bonus.max_extra if bonus else points.max_extra
    allowed = {"any": 99, "under-double": max(call - 1, 0)}.get(limit, limit)
    if not foul and 0 <= tricks - call <= allowed:
        flat = points.zero_call if call == 0 and points.zero_call != "usual" else points.made
        worth = rules.bonus.points if bonus else flat + call * points.per_call
        extras = 0 if bonus else (tricks - call) * points.per_extra
        return worth * (rules.blind.made_times if blind else 1) + extras
    lost = {
        "call": call,
        "nothing": 0,
        "shortfall": call - tricks if tricks < call and not foul else call,
        "difference": call if foul else abs(call - tricks),
    }[points.miss_loses]
    times = points.missed_times * (rules.blind.missed_times if blind else 1)
    score = -(lost * points.per_call + points.missed) * times
    if foul:
        return min(score, plain_points(rules, call, tricks, blind, False))
    return score + tricks * points.per_trick_missed


def plain_totals(game):
    rules, found = game.rules, [0] * game.seats
    follows_players = rules.deal.pattern == "same" and not rules.deal.hands
    starters = game.seats - len(game.rounds[0].out)
    for index, round in enumerate(game.rounds):
        playing = [seat for seat in range(game.seats) if seat not in round.out]
        hands = pattern(rules.deal, len(playing) if follows_players else starters)
        cards = round.cards or min(hands[index % len(hands)], rules.deal.deck // len(playing))
        taken = [round.tricks[seat] for seat in playing]
        assert taken == [None] * len(playing) or sum(taken) == cards
        for seat in range(game.seats):
            call, tricks, blind, foul, adjust = round.entry(seat)
            found[seat] += adjust
            if seat not in playing:
                assert (call, tricks) == (None, None)
            elif call is None:
                found[seat] += tricks * rules.points.per_call
            elif tricks is None:
                found[seat] += call * rules.points.per_call + rules.unplayed.bonus
            else:
                found[seat] += plain_points(rules, call, tricks, blind, foul)
    return found


def plain_money(stakes, totals):
    """For those who are placed, by seat."""
    ranked = sorted(totals.values(), reverse=True)
    big = stakes.winner_times if ranked[0] >= stakes.winner_from else 1
    pays = [
        stakes.by_place[min(rank, len(stakes.by_place) - 1)]
        * stakes.stake
        * big
        * (stakes.below_zero_times if total < 0 else 1)
        for rank, total in enumerate(ranked[1:])
    ]
    by_rank = list(zip(ranked, [sum(pays), *(-paid for paid in pays)], strict=True))
    return {
        seat: Fraction(sum(money for one, money in by_rank if one == total), ranked.count(total))
        for seat, total in totals.items()
    }


@settings(max_examples=200)
@given(odd_seeds)
def test_a_plain_scorer_agrees(seed):
    game = random_game(seed)
    if game.rules.teams.on:
        return  # Partners never sit out.
    off = {"bags": {"on": False}, "bonus": {"wins_game": False}, "stakes": {"on": True}}
    sections = {name: replace(getattr(game.rules, name), **keys) for name, keys in off.items()}
    game = replace(game, rules=replace(game.rules, **sections), ended=True)
    tally, totals = tally_of(game), plain_totals(game)
    assert list(tally.totals) == totals
    played = {seat for round in game.rounds for seat in range(game.seats) if seat not in round.out}
    placed = {seat: totals[seat] for seat in played - set(game.unplaced)}
    money = plain_money(game.rules.stakes, placed)
    for seat, side in enumerate(tally.sides):
        ahead = sum(other > totals[seat] for other in placed.values())
        assert side.place == (ahead + 1 if seat in placed else 0)
        assert abs(side.money - money.get(seat, 0)) < 1


def test_random_games_draw_every_change():
    games = [random_game(seed) for seed in range(1, 120, 2)]
    rounds = [round for game in games for round in game.rounds]
    for field in ("away", "takes_turns", "unplaced", "layout"):
        assert any(getattr(game, field) for game in games), field
    for field in ("out", "cards", "trumps"):
        assert any(getattr(round, field) for round in rounds), field


def history(game):
    """Each scored round's dealer, cards, trumps, and the points of those who played it."""
    found = []
    for index, row in enumerate(tally_of(game).rows):
        players, hand = game.players_in(index), game.dealt(index)
        points = {players[seat]: row.points[seat] for seat in row.round.playing}
        found.append((players[game.dealer(index)], hand.tricks, hand.trumps, points))
    return found


def some_keys(rng, game):
    for _key in range(rng.randint(0, 12)):
        game = entry.redeal(game) if needs_redeal(game.rules, game.hand) else game
        game = entry.enter(game, random_number(rng, game))
    return game


def keeps_the_past(rng, game):
    seat, other = rng.sample(range(game.seats), 2)
    moves = [
        *[lambda: random_change(rng, game)] * 5,
        *[lambda: some_keys(rng, game)] * 3,
        lambda: rearranging.take_over(game, seat, player_called(f"Guest {rng.random()}")),
        lambda: game if game.rules.teams.on else rearranging.swap_seats(game, seat, other),
        lambda: entry.make_last_round(game, rng.random() < 0.7),
        lambda: entry.play_on(game),
        lambda: entry.redeal(game),
    ]
    with suppress(Refused):
        return rng.choice(moves)()
    return game


def moves_rounds(rng, game):
    index = rng.randrange(len(game.rounds) or 1)
    moves = [
        lambda: rearranging.remove_round(game, index),
        lambda: entry.end_after(game, index + 1),
        lambda: entry.cancel_correction(
            some_keys(rng, rearranging.begin_forgotten_round(game, index))
        ),
        lambda: entry.change_rules(game, random_game(rng.randrange(99), 0).rules),
    ]
    with suppress(Refused):
        return rng.choice(moves)()
    return game


@given(odd_seeds)
def test_rounds_already_played_never_change(seed):
    rng, game = random.Random(seed), random_game(seed, 2)
    for _move in range(25):
        before, game = history(game), keeps_the_past(rng, game)
        check_game(game)
        assert history(game)[: len(before)] == before
        assert game.dealer(len(game.rounds)) not in game.hand.out
        assert game.hand.has_numbers or set(game.away) <= set(game.hand.out)


@given(odd_seeds)
def test_any_moves_leave_a_legal_game_that_undo_and_redo_retrace(seed):
    rng, record = random.Random(seed), undo.Record(random_game(seed, 3))
    states, tally = [record.game], tally_of(record.game)
    for _move in range(20):
        game = rng.choice([keeps_the_past, keeps_the_past, moves_rounds])(rng, record.game)
        if game != record.game:
            check_game(game)
            tally = tally_of(game, tally)
            assert tally == tally_of(game)
            assert sum(side.place > 0 for side in tally.sides) >= 2
            assert all(table_notes(sheet_of(game)))
            record = undo.advance(record, game, "a")
            states.append(game)
    for step, expected in ((undo.undo, states[-2::-1]), (undo.redo, states[1:])):
        for state in expected:
            record = step(record, "a")
            assert (entered(record.game), record.game.players) == (entered(state), state.players)


def on_phone(author, game, *moves):
    record = undo.Record(game)
    for move in moves:
        record = undo.advance(record, move(record.game), author)
    return record.game


def same(one, other):
    return (entered(one), one.players) == (entered(other), other.players)


@given(odd_seeds)
def test_a_phone_that_is_behind_catches_up(seed):
    rng, old = random.Random(seed), random_game(seed, 2)
    new = on_phone("a", old, *[lambda game: keeps_the_past(rng, game)] * 8)
    assert same(combine(old, new), new)
    assert same(combine(new, old), new)


@settings(max_examples=200)
@given(odd_seeds)
def test_two_phones_come_to_one_legal_game_or_both_ask(seed):
    rng, game = random.Random(seed), random_game(seed, 2)
    one, other = (
        on_phone(author, game, *[lambda game: keeps_the_past(rng, game)] * rng.randint(1, 3))
        for author in "ab"
    )
    ours, theirs = combine(one, other), combine(other, one)
    assert (ours is None) == (theirs is None)
    if ours is None:
        ours = choose(one, other, "a")
        theirs = combine(ours, other)  # Whoever chose is not asked again.
    check_game(ours)
    assert same(ours, theirs)


def test_a_leaver_on_one_phone_is_out_of_the_round_that_the_other_began():
    game = tap(game_of(REFERENCE[:1]), 3, 3, 3, 3)
    left = on_phone("a", game, lambda game: attendance.leave(game, 2))
    scored = on_phone("b", game, lambda game: tap(game, 4, 3, 3, 3))
    assert combine(left, scored).hand.out == combine(scored, left).hand.out == (2,)


def test_a_copy_with_another_seat_does_not_drop_a_scored_round_unasked():
    game = game_of(REFERENCE[:3])
    shorter = on_phone(
        "a",
        game,
        lambda game: entry.end_after(game, 2),
        lambda game: attendance.join(game, player_called(NAMES[4])),
    )
    assert combine(game, shorter) is None


def test_a_join_on_one_phone_and_play_on_the_other_is_for_the_table_to_settle():
    game = game_of(REFERENCE[:1])
    joined = on_phone("a", game, lambda game: attendance.join(game, player_called(NAMES[4])))
    played = on_phone("b", game, lambda game: play(game, *REFERENCE[1]))
    assert (combine(joined, played), combine(played, joined)) == (None, None)
