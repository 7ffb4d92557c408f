"""How the cards of each game are played, and a round to show. The summary tells the scoring."""

from msgspec.structs import replace

from scorekeeper.club.people import Player
from scorekeeper.game.legality import round_problem
from scorekeeper.game.model import Round, new_game
from scorekeeper.game.tally import tally_of
from scorekeeper.i18n import N_, _
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.rules import Rules
from scorekeeper.rules.model import Deal, End, Stakes, Unplayed
from scorekeeper.rules.presets import card_game
from scorekeeper.rules.wording import in_table_words

_FOLLOW_SUIT = N_(
    "You must follow suit if you can. The highest trump takes the trick or, with no trump, the "
    "highest card of the suit led."
)
_BEAT_THE_BEST = N_(
    "You must follow suit. At most tables you must also beat the best card so far if you "
    "can, and play a spade if you have none of the suit. The highest spade takes the "
    "trick or, with no spade, the highest card of the suit led."
)
# By the id of each game's usual preset.
_TRICKS = {
    "call-break": _BEAT_THE_BEST,
    "call-bridge": _BEAT_THE_BEST,
    "wizard": N_(
        "A Wizard or a Jester can be played at any time. Otherwise you must follow suit if "
        "you can. The first Wizard takes the trick, or else the highest trump, or else the "
        "highest card of the suit led. A Jester loses to any other card."
    ),
}
_NAMES = N_("Asha"), N_("Bikash"), N_("Chandra"), N_("Dipa")
# Calls and tricks. In each, one call is met, one is passed and one falls short.
_FULL_HAND, _SMALL_HAND = ((4, 2, 4, 2), (4, 4, 3, 2)), ((2, 1, 2, 1), (2, 2, 0, 1))


def how_to_play(rules: Rules) -> list[str]:
    has_spades = rules.deal.trumps == Deal().trumps
    game = card_game(rules).presets[0]
    tricks = _TRICKS.get(game, _FOLLOW_SUIT)
    if tricks == _BEAT_THE_BEST and not has_spades:
        tricks = _FOLLOW_SUIT
    told = {
        _("The deck has four Wizards and four Jesters besides the usual cards."): game == "wizard",
        _("Spades are always trumps."): has_spades,
        _("After the deal, the next card is turned up for trumps."): not rules.deal.trumps,
        _(
            "Starting after the dealer, each player looks at their cards and calls the number of "
            "tricks that they expect to take."
        ): True,
    }
    opening = " ".join(sentence for sentence, holds in told.items() if holds)
    return [in_table_words(rules, opening), _(tricks)]


def example_round(rules: Rules) -> Scoresheet | None:
    """One round of four, scored by these rules. None where they would not allow it."""
    calls, tricks = _SMALL_HAND if rules.deal.changes else _FULL_HAND
    rules = replace(
        rules,
        calls=replace(rules.calls, free_first_round=False),
        bonus=replace(rules.bonus, wins_game=False),
        unplayed=Unplayed(),
        end=End(),
        deal=Deal(cards=sum(tricks)),
        stakes=Stakes(),
    )
    allowed = rules.call_range(sum(tricks))
    round = Round(tuple(min(max(call, allowed[0]), allowed[-1]) for call in calls), tricks)
    players = tuple(Player(str(seat), _(name)) for seat, name in enumerate(_NAMES))
    game = replace(new_game(tuple(player.id for player in players), rules), rounds=(round,))
    if round_problem(rules, game.dealt(0), round):
        return None
    return Scoresheet(tally_of(game), players)
