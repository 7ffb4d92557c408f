"""Some games say "bid" for a call. Every message is written with "call", and reworded here."""

import re
from functools import lru_cache

from scorekeeper.i18n import _, current_locale
from scorekeeper.rules.model import Rules
from scorekeeper.rules.presets import card_game


def in_table_words(rules: Rules, told: str) -> str:
    """A translated text, with the game's own word for a call. Put any name in afterwards."""
    return _as_bids(told, current_locale.get().language) if card_game(rules).bids else told


@lru_cache(maxsize=1024)
def _as_bids(told: str, _language: str) -> str:
    call, bid = _("Call"), _("Bid")
    # The word keeps its ending, as in "calls". Only these two change as a whole.
    words = {"called": "bid", "caller": "bidder", call: bid, call.lower(): bid.lower()}
    return re.sub(rf"(?<!\S)({'|'.join(words)})", lambda found: words[found[0]], told)
