"""The standings as a spreadsheet or a message for a chat, in the reader's language."""

import io

from scorekeeper.club.people import People
from scorekeeper.club.standings import Standings
from scorekeeper.formats.chat import paragraphs
from scorekeeper.formats.xlsx import COLUMN_TITLE, new_page, new_workbook
from scorekeeper.i18n import _, in_line
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.present.standings import (
    not_shown,
    pair_lines,
    ranking_text,
    table_columns,
    table_lines,
)


def standings_text(title: str, about: str, table: Standings) -> str:
    lines, pairs = table_lines(table), pair_lines(table)
    return paragraphs(
        [f"{_('Standings')} · {in_line(title)}", about],
        (line.in_brief for line in lines),
        (pair.text for pair in pairs),
        [ranking_text(table), *not_shown(table, len(lines))],
    )


def write_standings_xlsx(title: str, about: str, table: Standings, people: People) -> bytes:
    columns = table_columns(table)
    file = io.BytesIO()
    with new_workbook(file, in_memory=True) as book:
        page = new_page(book, _("Standings"))
        page.write(0, 0, title, book.add_format({"bold": True, "font_size": 16}))
        page.write(1, 0, about)
        page.write_row(2, 0, [_("Place"), _("Name"), *columns], book.add_format(COLUMN_TITLE))
        for line, row in enumerate(table.rows, 3):
            page.write_row(line, 0, [row.rank, row.player.name])
        for column, values in enumerate(columns.values(), 2):
            page.write_column(3, column, values)
        notes = [pair.text for pair in pair_lines(table, None)]
        notes += [
            _("Left out: {game}", game=scoresheet_of(game, people).description)
            for game in table.left_out
        ]
        page.write_column(len(table.rows) + 4, 0, [*notes, ranking_text(table)])
        page.set_column(1, 1, 24)
        page.set_column(2, 1 + len(columns), 14)
        page.freeze_panes(3, 2)
    return file.getvalue()
