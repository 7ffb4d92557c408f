"""In a preview: whom the incoming players and games would be taken for, and a way to say no."""

import flet as ft

from scorekeeper.club.library import Backup
from scorekeeper.club.people import Player
from scorekeeper.game.model import now
from scorekeeper.i18n import _, ngettext
from scorekeeper.present.accounts import group_name
from scorekeeper.session.receiving import Choices, Matches
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.ui.kit.controls import card, choice, wrap
from scorekeeper.ui.kit.forms import labelled, switch
from scorekeeper.ui.shell.screen import Screen

_MOST_NAMED = 60


class Matching:
    def __init__(self, screen: Screen, backup: Backup, matches: Matches) -> None:
        self._screen, self.backup, self._matches = screen, backup, matches
        self._apart: frozenset[str] = frozenset()
        self._joins: bool | None = None  # None until the user says.

    async def match_again(self) -> None:
        self._matches = await self._screen.session.receiver.matches(self.backup, self._apart)

    @property
    def choices(self) -> Choices:
        tonight = self._matches.tonight
        joins = self._matches.joins if self._joins is None else self._joins
        return Choices(self._apart, (tonight[0].id, tonight[1].id) if tonight and joins else None)

    def _toggle(self, key: str) -> None:
        self._apart ^= {key}
        self._screen.context.reload()

    def draw(self) -> list[ft.Control]:
        screen, matches, parts = self._screen, self._matches, list[ft.Control]()
        if matches.players:
            names = [self._player(theirs) for theirs, _ours in matches.players[:_MOST_NAMED]]
            parts += [
                labelled(
                    _("Matched with players here"), _("Tap anyone who is a different person.")
                ),
                wrap(*names),
            ]
        for theirs, ours in matches.groups:
            label = _("Keep one account with the games here")
            toggle = screen.do(self._toggle, theirs.id)
            parts.append(switch(label, theirs.id not in self._apart, toggle, group_name(ours)))
        if matches.tonight:
            ours_tonight, joins = matches.tonight[1], self.choices.evenings is not None
            label = _("Add to the evening of {date}", date=date_text(ours_tonight.began))
            if ours_tonight.is_under_way(now()):
                label = _("Add to tonight")
            since, games = time_text(ours_tonight.began), len(ours_tonight.results)
            so_far = ngettext("{n} game since {time}", "{n} games since {time}", games, time=since)
            parts.append(
                switch(label, joins, screen.do(setattr, self, "_joins", not joins), so_far)
            )
        return [card(*parts)] if parts else []

    def _player(self, theirs: Player) -> ft.Control:
        different, is_apart = _("A different {name}", name=theirs.name), theirs.id in self._apart
        toggle = self._screen.do(self._toggle, theirs.id)
        return choice(different if is_apart else theirs.name, is_apart, toggle, different)
