"""How each card game is played, by the id of its usual preset."""

from scorekeeper.i18n import N_

_FOLLOW_SUIT = N_(
    "You must follow suit if you can. The highest trump takes the trick or, with no trump, the "
    "highest card of the suit led."
)
_HOOK = N_(
    "Each player calls the exact number of tricks that they will take. The dealer calls last, and"
    " may not make the calls add up to the tricks. This is the hook: someone has to miss."
)

HOW_TO_PLAY = {
    "call-break": (
        N_(
            "Everyone plays for themselves. The pack is dealt out evenly, and spades are always "
            "trumps."
        ),
        N_(
            "Starting after the dealer, each player looks at their cards and calls the number of "
            "tricks that they expect to take."
        ),
        N_(
            "You must follow suit. At most tables you must also beat the best card so far if you "
            "can, and play a spade if you have none of the suit. The highest spade takes the "
            "trick or, with no spade, the highest card of the suit led."
        ),
        N_(
            "Take as many tricks as you called and you score your call. Take fewer and you lose "
            "it. The highest total at the end wins."
        ),
    ),
    "kachuful": (
        N_(
            "Everyone plays for themselves. The hand grows by a card a round, and then shrinks "
            "again. Trumps go in turn: spades, diamonds, clubs, hearts."
        ),
        _HOOK,
        _FOLLOW_SUIT,
        N_(
            "Take exactly your call and you score ten plus the call, or at some tables ten times "
            "the call. Any other number scores nothing."
        ),
    ),
    "oh-hell": (
        N_(
            "Everyone plays for themselves. The hand shrinks by a card a round, and then grows "
            "again. After the deal, the next card is turned up for trumps."
        ),
        _HOOK,
        _FOLLOW_SUIT,
        N_(
            "Each trick that you take scores a point, and taking exactly your call scores ten more."
        ),
    ),
    "wizard": (
        N_(
            "The deck has four Wizards and four Jesters besides the usual cards. The hand grows "
            "by a card a round until the deck is used up. The next card is turned up for trumps."
        ),
        N_(
            "A Wizard or a Jester can be played at any time. Otherwise you must follow suit if "
            "you can. The first Wizard takes the trick, or else the highest trump, or else the "
            "highest card of the suit led. A Jester loses to any other card."
        ),
        N_(
            "Take exactly your call and you score twenty, and ten a trick. Otherwise you lose ten"
            " for each trick over or short."
        ),
    ),
    "spades": (
        N_(
            "Partners sit opposite, and spades are always trumps. Each player calls, and the pair"
            " must take their two calls between them."
        ),
        _FOLLOW_SUIT,
        N_(
            "A pair that does so scores ten for each trick called, and one that falls short loses"
            " as much. An extra trick scores one and is a bag. Every ten bags cost a hundred."
        ),
        N_(
            "A nil wins or loses a hundred by itself. The game ends once a pair reaches the "
            "target, and the higher total wins."
        ),
    ),
}
