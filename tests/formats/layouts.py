"""A game as rows of cells, in each layout that people keep."""

import csv
import io
from itertools import zip_longest

import xlsxwriter

from scorekeeper.i18n import _, digits
from scorekeeper.text.numbers import points_text


def count(number):
    return "" if number is None else digits(number)


def figures(row, seat):
    score = row.scores[seat]
    if seat in row.round.out:
        return [_("out")] * 3
    return [count(score.call), count(score.tricks), points_text(row.points[seat])]


def words():
    return [_("Call"), _("Tricks"), _("Points")]


def by_seat(sheet, cells):
    return [cell for seat in range(sheet.game.seats) for cell in cells(seat)]


def cards(sheet, row=None):
    """A last column, where the table has set some hands. With no row, its title."""
    if not any(round.cards for round in sheet.game.rounds):
        return []
    return [digits(sheet.game.dealt(row.number - 1).tricks) if row else _("Cards")]


def rounds(sheet, cells):
    return [
        [digits(r.number), *by_seat(sheet, lambda s, r=r: cells(r, s)), *cards(sheet, r)]
        for r in sheet.tally.rows
    ]


def totals(sheet, before=0, after=0):
    return [_("Total")] + [
        cell
        for total in sheet.tally.totals
        for cell in [*[""] * before, points_text(total), *[""] * after]
    ]


def titled(sheet):
    titles = [f"{name} - {word}" for name in sheet.names for word in words()]
    return [[_("Round"), *titles, *cards(sheet)], *rounds(sheet, figures), totals(sheet, before=2)]


def merged_names(sheet):
    names = [cell for name in sheet.names for cell in (name, "", "")]
    heading = [["", *names], [_("Round"), *words() * sheet.game.seats, *cards(sheet)]]
    return [*heading, *rounds(sheet, figures), totals(sheet, after=2)]


def blocks(sheet):
    seats, names = range(sheet.game.seats), sheet.names
    upper = [cell for word in words() for cell in [word, *[""] * (len(seats) - 1)]]
    body = [
        [
            digits(row.number),
            *(figures(row, seat)[part] for part in range(3) for seat in seats),
            *cards(sheet, row),
        ]
        for row in sheet.tally.rows
    ]
    return [["", *upper], [_("Round"), *names * 3, *cards(sheet)], *body]


def one_cell(sheet):
    def cell(row, seat):
        call, tricks, points = figures(row, seat)
        return [call if seat in row.round.out else f"{call or '-'}/{tricks or '-'} = {points}"]

    return [[_("Round"), *sheet.names, *cards(sheet)], *rounds(sheet, cell), totals(sheet)]


def rows_a_round(sheet):
    seats = range(sheet.game.seats)
    body = [
        [
            "" if part else digits(row.number),
            word,
            *(figures(row, s)[part] for s in seats),
            *cards(sheet, row),
        ]
        for row in sheet.tally.rows
        for part, word in enumerate(words())
    ]
    return [[_("Round"), "", *sheet.names, *cards(sheet)], *body]


def long_rows(sheet):
    body = [
        [
            digits(row.number),
            name,
            *figures(row, seat),
            points_text(row.totals[seat]),
            *cards(sheet, row),
        ]
        for row in sheet.tally.rows
        for seat, name in enumerate(sheet.names)
    ]
    return [[_("Round"), _("Name"), *words(), _("Total"), *cards(sheet)], *body]


def across(sheet):
    upper = [
        c for row in sheet.tally.rows for c in (_("Round {number}", number=row.number), "", "")
    ]
    body = [
        [name, *(c for row in sheet.tally.rows for c in figures(row, seat)), points_text(total)]
        for seat, (name, total) in enumerate(zip(sheet.names, sheet.tally.totals, strict=True))
    ]
    dealt = [c for row in sheet.tally.rows for hand in cards(sheet, row) for c in (hand, "", "")]
    body += [[*cards(sheet), *dealt]] if dealt else []
    return [[_("Name"), *upper, _("Total")], ["", *words() * len(sheet.tally.rows)], *body]


def points_only(sheet):
    body = rounds(sheet, lambda row, seat: figures(row, seat)[2:])
    return [[_("Round"), *sheet.names, *cards(sheet)], *body, totals(sheet)]


def points_across(sheet):
    return [list(column) for column in zip_longest(*points_only(sheet), fillvalue="")]


def subtotals(sheet):
    """With no labels at all, and the totals so far before the last round."""
    heading, *body = [row[1:] for row in points_only(sheet)[:-1]]
    if len(body) > 2:
        body.insert(-1, [points_text(total) for total in sheet.tally.rows[-2].totals])
    return [heading, *body]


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
