"""A game as rows of cells, in each layout that people keep."""

import csv
import io

import xlsxwriter

from scorekeeper.i18n import _, digits
from scorekeeper.text.numbers import points_text


def count(number):
    return "" if number is None else digits(number)


def figures(row, seat):
    score = row.scores[seat]
    return [count(score.call), count(score.tricks), points_text(row.points[seat])]


def words():
    return [_("Call"), _("Tricks"), _("Points")]


def by_seat(sheet, cells):
    return [cell for seat in range(sheet.game.seats) for cell in cells(seat)]


def rounds(sheet, cells):
    return [
        [digits(r.number), *by_seat(sheet, lambda s, r=r: cells(r, s))] for r in sheet.tally.rows
    ]


def totals(sheet, before=0, after=0):
    return [_("Total")] + [
        cell
        for total in sheet.tally.totals
        for cell in [*[""] * before, points_text(total), *[""] * after]
    ]


def titled(sheet):
    titles = [f"{name} - {word}" for name in sheet.names for word in words()]
    return [[_("Round"), *titles], *rounds(sheet, figures), totals(sheet, before=2)]


def merged_names(sheet):
    names = [cell for name in sheet.names for cell in (name, "", "")]
    heading = [["", *names], [_("Round"), *words() * sheet.game.seats]]
    return [*heading, *rounds(sheet, figures), totals(sheet, after=2)]


def blocks(sheet):
    seats, names = range(sheet.game.seats), sheet.names
    upper = [cell for word in words() for cell in [word, *[""] * (len(seats) - 1)]]
    body = [
        [digits(row.number), *(figures(row, seat)[part] for part in range(3) for seat in seats)]
        for row in sheet.tally.rows
    ]
    return [["", *upper], [_("Round"), *names * 3], *body]


def one_cell(sheet):
    def cell(row, seat):
        call, tricks, points = figures(row, seat)
        return [f"{call or '-'}/{tricks or '-'} = {points}"]

    return [[_("Round"), *sheet.names], *rounds(sheet, cell), totals(sheet)]


def rows_a_round(sheet):
    seats = range(sheet.game.seats)
    body = [
        ["" if part else digits(row.number), word, *(figures(row, s)[part] for s in seats)]
        for row in sheet.tally.rows
        for part, word in enumerate(words())
    ]
    return [[_("Round"), "", *sheet.names], *body]


def long_rows(sheet):
    body = [
        [digits(row.number), name, *figures(row, seat), points_text(row.totals[seat])]
        for row in sheet.tally.rows
        for seat, name in enumerate(sheet.names)
    ]
    return [[_("Round"), _("Name"), *words(), _("Total")], *body]


def across(sheet):
    upper = [
        c for row in sheet.tally.rows for c in (_("Round {number}", number=row.number), "", "")
    ]
    body = [
        [name, *(c for row in sheet.tally.rows for c in figures(row, seat)), points_text(total)]
        for seat, (name, total) in enumerate(zip(sheet.names, sheet.tally.totals, strict=True))
    ]
    return [[_("Name"), *upper, _("Total")], ["", *words() * len(sheet.tally.rows)], *body]


def points_only(sheet):
    body = rounds(sheet, lambda row, seat: figures(row, seat)[2:])
    return [[_("Round"), *sheet.names], *body, totals(sheet)]


def points_across(sheet):
    return [list(column) for column in zip(*points_only(sheet), strict=True)]


WHOLE = titled, merged_names, blocks, one_cell, rows_a_round, long_rows, across
BY_POINTS = points_only, points_across


def saved(rows, separator=","):
    """With "xlsx" for a separator, as a workbook."""
    if separator == "xlsx":
        return workbook({"Scores": rows})
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def workbook(tabs):
    file = io.BytesIO()
    options = {"strings_to_numbers": True, "default_date_format": "d-mmm", "in_memory": True}
    with xlsxwriter.Workbook(file, options) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
    return file.getvalue()
