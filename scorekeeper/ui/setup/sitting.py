"""The group and the evening that a new game joins."""

from collections.abc import Collection
from functools import partial

import flet as ft

from scorekeeper.club.evening import is_under_way
from scorekeeper.club.groups import Club, Group, best_group
from scorekeeper.club.people import Player
from scorekeeper.game.model import Game, now
from scorekeeper.i18n import _
from scorekeeper.present.accounts import group_name
from scorekeeper.session.groups import NEW_GROUP
from scorekeeper.ui.kit.controls import CENTER, ELLIPSIS, note, tappable, text
from scorekeeper.ui.setup.evening_switch import evening_switch
from scorekeeper.ui.shell.screen import Screen

_CHIP, _LETTERS_ON_A_LINE = 104, 12


class Sitting:
    def __init__(self, screen: Screen, after: Game | None) -> None:
        self._screen, self._after = screen, after
        self._club = Club(screen.session.roster.people, (), (), {}, {})  # Until it is read.
        self._chosen: str | None = None  # By a touch: a group's id, or NEW_GROUP.
        self._players: Collection[Player] = ()
        self._is_full = False
        self.joins = True

    async def load(self) -> None:
        self._club = await self._screen.session.groups.read()

    def seat(self, players: Collection[Player], seats: int) -> None:
        self._players, self._is_full = players, len(players) == seats

    @property
    def _before(self) -> Group | None:
        """That of the game before."""
        return self._club.group_of(self._after.evening) if self._after else None

    @property
    def followed(self) -> Group | None:
        """The group whose names and last table are offered. Typing does not change it."""
        if self._chosen == NEW_GROUP:
            return None
        return self._club.group(self._chosen) or self._before or self._club.current

    @property
    def names(self) -> set[str] | None:
        """Those to offer, or None for everybody's."""
        if self.followed is None or len(self._club.groups) == 1:
            return None
        return {player.name for player in self.followed.members}

    def _suggested(self) -> Group | None:
        current = self._club.current
        current_first = sorted(self._club.groups, key=lambda group: group is not current)
        best = self._before or best_group(current_first, self._players)
        return best or (None if self._is_full else current)

    @property
    def _group(self) -> Group | None:
        """None for a new one."""
        if self._chosen == NEW_GROUP:
            return None
        return self._club.group(self._chosen) or self._suggested()

    @property
    def group_id(self) -> str | None:
        """For `Session.start`, which by itself follows the game before."""
        if not self._club.groups or (self._before and self._group is self._before):
            return None
        return self._group.id if self._group else NEW_GROUP

    def group_choice(self) -> list[ft.Control]:
        """Nothing for a game that joins the only group, or that starts the first."""
        groups, suggested = self._club.groups, self._suggested()
        if not groups or (groups == [suggested] and not self._chosen):
            return []
        # The suggestion comes first, so it is in view however many there are.
        offered = sorted([*groups, None], key=lambda group: group is not suggested)
        label = note(_("Group"))
        return [ft.Row([label, *map(self._chip, offered)], spacing=6, scroll=ft.ScrollMode.AUTO)]

    def _chip(self, group: Group | None) -> ft.Control:
        name, chosen = group_name(group) if group else _("New group"), group is self._group
        words = text(
            name,
            self._screen.viewport.capped(13, 1.3),
            strong=chosen,
            width=_CHIP if len(name) > _LETTERS_ON_A_LINE else None,
            max_lines=2,
            overflow=ELLIPSIS,
            text_align=CENTER,
            semantics_label=_("Group: {name}", name=name) if group else name,
        )
        choose = self._screen.do(setattr, self, "_chosen", group.id if group else NEW_GROUP)
        chip = tappable(words, choose, "filled" if chosen else "outlined", 10)
        return ft.MergeSemantics(content=ft.Semantics(content=chip, selected=chosen))

    def evening_choice(self) -> list[ft.Control]:
        evening = self._group.under_way(now()) if self._group and self._players else None
        key = evening.id if evening else None
        if self._after and self.group_id is None and is_under_way(self._after, now()):
            key = self._after.evening
        return evening_switch(self._screen, key, self.joins, partial(setattr, self, "joins"))
