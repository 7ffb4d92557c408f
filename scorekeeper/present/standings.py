"""The standings as any reader sees them."""

from typing import NamedTuple

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.standings import Standings, TableRow
from scorekeeper.i18n import _, current_locale, join, ngettext
from scorekeeper.present.cells import Figure
from scorekeeper.present.words import games_text, wins_text
from scorekeeper.text.numbers import HUNDREDTHS, average_text, money_text, to_number

_MOST_NAMED = 3
_TOLD_APART = 24  # However few lines are shown, these many share out the badges.


class TableLine(NamedTuple):
    row: TableRow
    badge: Badge
    shows_points: bool
    shows_money: bool

    @property
    def name(self) -> str:
        return self.row.player.name

    @property
    def wins(self) -> str:
        return wins_text(self.row.wins)

    @property
    def average(self) -> str:
        return average_text(self.row.places, self.row.games)

    @property
    def money(self) -> str:
        return money_text(self.row.money, signed=True) if self.shows_money else ""

    @property
    def details(self) -> list[str]:
        points = [Figure(self.row.points, fixed=False).in_words] if self.shows_points else []
        return [games_text(self.row.games), _("average place {place}", place=self.average), *points]


def table_lines(table: Standings, most: int | None = None) -> list[TableLine]:
    rows = table.rows[:most]
    marks = badges(row.player for row in table.rows[: max(len(rows), _TOLD_APART)])
    return [
        TableLine(row, badge, table.points_compare, table.for_money)
        for row, badge in zip(rows, marks, strict=False)
    ]


def table_columns(table: Standings) -> dict[str, list[float]]:
    """Its figures under their titles, for a spreadsheet."""
    columns: dict[str, list[float]] = {
        _("Games"): [row.games for row in table.rows],
        _("Wins"): [row.wins for row in table.rows],
        _("Average place"): [round(row.average_place, 2) for row in table.rows],
    }
    if table.points_compare:
        columns[_("Points")] = [to_number(row.points) for row in table.rows]
    if table.for_money:
        money = f"{_('Money')} {current_locale.get().currency}".strip()
        columns[money] = [to_number(row.money, HUNDREDTHS) for row in table.rows]
    return columns


def leaves_out(count: int) -> str:
    return ngettext("Leaves out {n} game", "Leaves out {n} games", count)


def who_is_up(table: Standings) -> str:
    most = max(row.money for row in table.rows)
    names = [row.player.name for row in table.rows if row.money == most]
    if not most:
        return _("All square")
    if len(names) > 1:
        return _("Level at the top, {money} up", money=money_text(most))
    return _("{name} is {money} up", name=names[0], money=money_text(most))


def who_is_on_top(table: Standings) -> str:
    names = [row.player.name for row in table.rows if row.rank == 1]
    if len(names) == 1:
        return _("{name} is on top", name=names[0])
    if len(names) > _MOST_NAMED or len(join(names)) > 60:
        return _("Level at the top")
    return _("{names} are on top", names=join(names))
