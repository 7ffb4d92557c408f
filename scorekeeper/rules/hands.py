"""The cards of each round: how many, and which suit is trumps."""

from functools import lru_cache

from scorekeeper.rules.model import MAX_TRICKS, Deal, Rules


def largest_hand(deal: Deal, seats: int) -> int:
    if deal.hands:
        return min(deal.deck // seats, max(deal.hands))
    usual = deal.deck // 4 if seats == 2 else MAX_TRICKS
    return min(most_cards(deal, seats), deal.cards or usual)


@lru_cache(maxsize=256)
def hand_sizes(deal: Deal, seats: int) -> tuple[int, ...]:
    """Once through the pattern. A longer game starts it again."""
    largest = largest_hand(deal, seats)
    if deal.hands:
        return tuple(min(cards, largest) for cards in deal.hands)
    if not deal.changes:
        return (largest,)
    up = tuple(range(min(deal.smallest, largest), largest + 1))
    first = up if deal.pattern in ("up", "up-down") else up[::-1]
    if deal.pattern in ("up", "down"):
        return first
    back = first[::-1]
    return first + (back if deal.turn_twice else back[1:])


def most_cards(deal: Deal, players: int) -> int:
    """All that the deck has for each of them."""
    return min(deal.deck // players, MAX_TRICKS)


@lru_cache(maxsize=256)
def sizes_for(deal: Deal, starters: int, players: int) -> tuple[int, ...]:
    """The hands of that many players, in a game whose first round `starters` played."""
    sizes = hand_sizes(deal, starters if deal.changes else players)
    return tuple(min(cards, deal.deck // players) for cards in sizes)


def tricks_in(rules: Rules, seats: int, index: int, players: int) -> int:
    """`seats` played round 1, and `players` play this round."""
    sizes = sizes_for(rules.deal, seats, players or seats)
    return sizes[index % len(sizes)]


def trumps_in(rules: Rules, index: int) -> str | None:
    """None where the cards decide."""
    suits = rules.deal.trumps
    return suits[index % len(suits)] if suits else None


def planned_rounds(rules: Rules, seats: int) -> int:
    """0 where there is no limit."""
    if rules.end.rounds or not rules.deal.changes:
        return rules.end.rounds
    return len(hand_sizes(rules.deal, seats))
