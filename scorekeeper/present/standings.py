"""The standings as any reader sees them."""

from typing import NamedTuple

from scorekeeper.club.colours import Badge, badges
from scorekeeper.club.library import Ranking, Season
from scorekeeper.club.standings import PairRecord, Standings, TableRow
from scorekeeper.i18n import N_, _, current_locale, digits, in_line, join, ngettext
from scorekeeper.present.cells import Figure
from scorekeeper.present.words import games_text, more_text, side_name, wins_text
from scorekeeper.text.dates import day_text
from scorekeeper.text.numbers import HUNDREDTHS, TENTHS, average_text, money_text, to_number

_MOST_NAMED = 3
_MOST_PAIRS = 6  # Partners who change every game would otherwise fill pages.
_TOLD_APART = 24  # However few lines are shown, these many share out the badges.

RANKINGS: dict[Ranking, str] = {
    "wins": N_("Wins"),
    "money": N_("Money"),
    "points": N_("Points"),
    "place": N_("Average place"),
}
_RANKED_BY: dict[Ranking, str] = {
    "wins": N_("Ranked by wins, then by average place."),
    "money": N_("Ranked by money won and lost."),
    "points": N_("Ranked by total points."),
    "place": N_("Ranked by average place."),
}


class TableLine(NamedTuple):
    table: Standings
    row: TableRow
    badge: Badge

    @property
    def rank(self) -> str:
        return digits(self.row.rank)

    @property
    def name(self) -> str:
        return self.row.player.name

    @property
    def games(self) -> str:
        return games_text(self.row.games)

    @property
    def wins(self) -> str:
        return wins_text(self.row.wins)

    @property
    def average(self) -> str:
        return average_text(self.row.places, self.row.games)

    @property
    def points(self) -> str:
        return Figure(self.row.points, fixed=False).in_words if self.table.points_compare else ""

    @property
    def money(self) -> str:
        return money_text(self.row.money, signed=True) if self.table.for_money else ""

    @property
    def figure(self) -> str:
        """The one that the table is ranked by, for the end of a line."""
        if self.table.rank_by == "money":
            return self.money
        if self.table.rank_by == "points":
            has_tenths = any(row.points % TENTHS for row in self.table.rows)
            return Figure(self.row.points, fixed=has_tenths).text
        return self.average if self.table.rank_by == "place" else self.wins

    @property
    def bar(self) -> tuple[int, int] | None:
        """The part that is filled, and the whole. Only wins start from nothing, as a bar does."""
        if self.table.rank_by != "wins":
            return None
        return self.row.wins, max(1, self.table.rows[0].wins)

    @property
    def in_full(self) -> str:
        """Every figure, the one that ranks first."""
        figures = {
            "wins": self.wins,
            "games": self.games,
            "place": _("average place {place}", place=self.average),
            "points": self.points,
            "money": self.money,
        }
        first = figures.pop(self.table.rank_by)
        return self._headed(first, *figures.values())

    @property
    def in_brief(self) -> str:
        """Short enough for one line of a chat."""
        if self.table.rank_by == "money":
            return self._headed(self.money, self.wins)
        return self._headed(self.figure, self.games, self.money)

    def _headed(self, *figures: str) -> str:
        return f"{self.rank}. {in_line(self.name)}: {', '.join(filter(None, figures))}"


def table_lines(table: Standings, most: int | None = None) -> list[TableLine]:
    rows = table.rows[:most]
    marks = badges(row.player for row in table.rows[: max(len(rows), _TOLD_APART)])
    return [TableLine(table, row, badge) for row, badge in zip(rows, marks, strict=False)]


class PairLine(NamedTuple):
    first: str
    score: str
    second: str
    level: str  # The games in which neither was ahead, if there were any.

    @property
    def text(self) -> str:
        """For example "Asha & Chandra 3–2 Bikash & Dipa"."""
        return ", ".join(filter(None, [f"{self.first} {self.score} {self.second}", self.level]))


def _pair_line(record: PairRecord) -> PairLine:
    first, second = (side_name(one.name for one in pair) for pair in (record.first, record.second))
    score = record.score
    level = ngettext("{n} game level", "{n} games level", score.level) if score.level else ""
    return PairLine(first, digits(f"{score.ahead}–{score.behind}"), second, level)


def pair_lines(table: Standings, most: int | None = _MOST_PAIRS) -> list[PairLine]:
    return [_pair_line(record) for record in table.pairs[:most]]


def season_days(season: Season) -> str:
    return _("{first} to {last}", first=day_text(season.first), last=day_text(season.last))


def ranking_text(table: Standings) -> str:
    return _(_RANKED_BY[table.rank_by])


def not_shown(table: Standings, lines: int) -> list[str]:
    """What a table of that many lines does not cover."""
    more = len(table.rows[lines:])
    notes = [more_text(more)] if more else []
    return [*notes, leaves_out(len(table.left_out))] if table.left_out else notes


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
    if table.rank_by == "money":
        return who_is_up(table)
    names = [row.player.name for row in table.rows if row.rank == 1]
    if len(names) == 1:
        return _("{name} is on top", name=names[0])
    if len(names) > _MOST_NAMED or len(join(names)) > 60:
        return _("Level at the top")
    return _("{names} are on top", names=join(names))
