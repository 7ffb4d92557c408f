"""What a restore did, in words, for the app and the command line alike."""

from scorekeeper.i18n import _, ngettext
from scorekeeper.session.restore import Restored

_MOST_NAMED = 10


def outcome_lines(done: Restored) -> list[str]:
    """All but the questions."""
    lines = {
        ngettext("{n} game added.", "{n} games added.", done.added): done.added,
        ngettext("{n} game updated.", "{n} games updated.", done.updated): done.updated,
        ngettext(
            "{n} game was here already.", "{n} games were here already.", done.same
        ): done.same,
        ngettext(
            "{n} game was left alone, as it has later changes here.",
            "{n} games were left alone, as they have later changes here.",
            done.kept,
        ): done.kept,
        ngettext(
            "{n} game had been deleted. It is in Recently deleted.",
            "{n} games had been deleted. They are in Recently deleted.",
            done.deleted,
        ): done.deleted,
        ngettext("{n} player added.", "{n} players added.", done.players): done.players,
        ngettext(
            "{n} player renamed or merged.", "{n} players renamed or merged.", done.players_updated
        ): done.players_updated,
        ngettext(
            "{n} player was matched by name with one here.",
            "{n} players were matched by name with those here.",
            done.players_matched,
        ): done.players_matched,
        ngettext("{n} rule set added.", "{n} rule sets added.", done.rule_sets): done.rule_sets,
        ngettext(
            "{n} rule set updated.", "{n} rule sets updated.", done.rule_sets_updated
        ): done.rule_sets_updated,
        ngettext("{n} payment noted.", "{n} payments noted.", done.payments): done.payments,
        ngettext("{n} payment unticked.", "{n} payments unticked.", done.unticked): done.unticked,
        ngettext("{n} season updated.", "{n} seasons updated.", done.seasons): done.seasons,
        _("Settings updated."): done.settings,
    }
    asks = done.disputed or done.other_names or done.deleted_there or done.ticked_twice
    found = [line for line, count in lines.items() if count]
    if left_out := len(done.unread):
        told = ngettext(
            "{n} game could not be read, and was left out.",
            "{n} games could not be read, and were left out.",
            left_out,
        )
        found += [told, *done.unread[:_MOST_NAMED]]
    return found if found or asks else [_("There was nothing new in it.")]
