"""Between games: who gives way, who comes in, and who else is waiting."""

from functools import partial

import flet as ft

from scorekeeper.club.bench import Change, next_table, table_after
from scorekeeper.club.people import Player
from scorekeeper.i18n import N_, _, join, ngettext
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.text.names import tidy
from scorekeeper.ui.kit.controls import CENTER, button, choice, note, stack, wrap
from scorekeeper.ui.kit.forms import Typed, labelled
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.sheet.game_screen import GameScreen
from scorekeeper.ui.shell.screen import Context

_OFFERED = 6


def change_text(change: Change) -> str:
    """For example "Hari out, Asha in"."""
    leaving, coming = ([player.name for player in players] for players in change)
    if leaving and coming:
        return _("{leaving} out, {coming} in", leaving=join(leaving), coming=join(coming))
    return (
        _("{coming} in", coming=join(coming))
        if coming
        else _("{leaving} out", leaving=join(leaving))
    )


class NextTable(GameScreen):
    slug = "next"

    def __init__(self, context: Context, game_id: str) -> None:
        super().__init__(context, game_id)
        self._name = Typed(self)
        self._chosen: Change | None = None  # None: the usual change.
        self._touched: set[str] = set()

    def draw_game(self, sheet: Scoresheet) -> ft.Control:
        people, game = self.session.roster.people, sheet.game
        table, (queue, usual) = table_after(people, game), self.session.waiting.after(sheet.tally)
        chosen = self._chosen or usual
        change = Change(
            tuple(player for player in chosen.leaving if player in table),
            tuple(player for player in chosen.coming if player in queue),
        )

        def chip(player: Player, part: str, told: str) -> ft.Control:
            is_chosen = player in getattr(change, part)
            name = _(told, leaving=player.name, coming=player.name)
            return choice(player.name, is_chosen, self.do(self._pick, change, part, player), name)

        def waiter(player: Player) -> ft.Control:
            gone = self.do(self._send_home, player)
            told = _("{name} has gone home", name=player.name)
            chosen = wrap(chip(player, "coming", N_("{coming} in")), expand=True)
            return ft.Row(
                [chosen, button(_("Gone home"), gone, "plain", name=told, across=8, size=13)]
            )

        add = self._name.do(self._add)
        here = [player.name for player in (*table, *queue)]
        known = people.completions(self._name.value, here, _OFFERED)
        box = self._name.draw(
            _("Someone else is waiting"),
            capitalization=ft.TextCapitalization.WORDS,
            on_submit=add,
            expand=True,
        )
        body = [
            labelled(_("Who gives way?"), ""),
            wrap(*(chip(player, "leaving", N_("{leaving} out")) for player in table)),
            labelled(_("Who comes in?"), _("The longest wait is first.") if len(queue) > 1 else ""),
            stack(*map(waiter, queue), spacing=4),
            ft.Row(
                [box, button(_("Add"), add, across=12)],
                vertical_alignment=ft.CrossAxisAlignment.START,
            ),
            wrap(*(choice(name, False, self._name.do(self._add, name)) for name in known)),
        ]
        seats = len(next_table(people, game, change)[0])
        if typed := tidy(self._name.value):  # The next game must not start without her.
            step = button(_("Add {name}", name=typed), add, "filled")
        else:
            label = change_text(change) if any(change) else _("Rematch")
            step = button(label, self.do(self._start, change), "filled")
        foot: list[ft.Control] = [step]
        if seats != len(table):
            foot.insert(0, note(ngettext("{n} player", "{n} players", seats), text_align=CENTER))
        return frame(self, _("The next game"), body, foot=foot)

    def _pick(self, change: Change, part: str, player: Player) -> None:
        """The first tap on another name takes the place of the one offered. Later taps add."""
        chosen: tuple[Player, ...] = getattr(change, part)
        if player in chosen:
            chosen = tuple(one for one in chosen if one != player)
        elif part not in self._touched:
            chosen = (*chosen[1:], player)
        else:
            chosen = (*chosen, player)
        self._chosen = change._replace(**{part: chosen})
        self._touched.add(part)

    async def _add(self, name: str = "") -> None:
        await self.session.waiting.add(self.sheet.game, name or self._name.value)
        self._name.value = ""

    async def _send_home(self, player: Player) -> None:
        game, waiting = self.sheet.game, self.session.waiting
        await waiting.send_home(game, player)
        told = _("{name} has gone home", name=player.name)
        self.notices.say(told, partial(waiting.add, game, player.name), brief=True)

    async def _start(self, change: Change) -> None:
        await self.show_game(await self.session.rematch(self.game_id, change))
