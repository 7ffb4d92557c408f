"""A scoresheet to print and keep, and a blank one to fill in by hand."""

from collections.abc import Sequence

from scorekeeper.formats.ink import ACCENT, MUTED
from scorekeeper.formats.pdf.chart import draw_chart
from scorekeeper.formats.pdf.grid import Grid
from scorekeeper.formats.pdf.paper import LEFT, Paper, Type
from scorekeeper.game.model import Plan, Round
from scorekeeper.i18n import _
from scorekeeper.present.notes import foot, has_miss, legend, mark_notes, partner_lines, table_notes
from scorekeeper.present.scoresheet import Scoresheet
from scorekeeper.present.summary import Topic, game_summary, summary
from scorekeeper.present.words import hand_columns, rules_title
from scorekeeper.rules import Rules
from scorekeeper.rules.hands import planned_rounds
from scorekeeper.rules.wording import in_table_words
from scorekeeper.text.names import tidy

_TITLE, _RESULT, _DATE = Type(22, bold=True), Type(13, ACCENT, bold=True), Type(10, MUTED)
_SECTION, _TERM, _BODY = Type(11, ACCENT, bold=True), Type(8.5, bold=True), Type(8.5)
_EXAMPLE, _NOTE = Type(8.5, MUTED), Type(8, MUTED)
_DATE_ROOM = 48.0
_TERM_ROOM = 32.0
_SECTION_HEIGHT = 14.0
_TERM_GAP = 1.4
_SHORT_GAME = 10  # Up to this many rounds get roomy rows.
_UPRIGHT_SEATS = 6  # More need the page turned sideways.
_TIGHT_ROW = 7.0
_MOST_ON_A_PAGE = 30
_PEN_ROW = 9.0, 14.0  # The least and most height of a row to write in.


def write_pdf(sheet: Scoresheet) -> bytes:
    game = sheet.game
    title, date, lines = sheet.title, sheet.date, sheet.lines()
    paper = Paper(" · ".join(filter(None, (title, date))), sideways=game.seats > _UPRIGHT_SEATS)
    _title(paper, title, date)
    paper.paragraph(sheet.result, _RESULT)
    paper.y += 4

    hands = sheet.hand_columns
    grid = Grid(paper, game.rules, sheet.names, hands, 9 if len(lines) <= _SHORT_GAME else 6.6)
    totals, *others = foot(sheet).items()
    below = [(*totals, 12, 15), *((*line, 8, 10) for line in others)]
    grid.head()
    for line in lines:
        if line is lines[-1]:  # The totals never stand alone on a page.
            grid.keep(grid.row_height + 1 + sum(height for _label, _values, height, _size in below))
        grid.round(line.number, line.cells)
    grid.heavy_rule()
    leaders = [seat for seat, side in enumerate(sheet.by_seat) if side.place == 1]
    for figures in below:
        grid.foot(*figures, leaders=leaders)

    _key(paper, sheet)
    if len(lines) > 1:
        draw_chart(paper, sheet)
    if sheet.tally.has_money:
        settled = [side for side in sheet.by_place if side.money]
        money = [Topic(side.name, (f"{side.money}: {sheet.reason(side)}",)) for side in settled]
        _section(paper, _("Money"), money)
    _section(paper, _("Rules"), game_summary(sheet.tally))
    return paper.output()


def blank_pdf(rules: Rules, names: Sequence[str]) -> bytes:
    """A row for each of the rules' rounds, or a page of them. A name may be empty."""
    paper = Paper(title := rules_title(rules), sideways=len(names) > _UPRIGHT_SEATS)
    paper.line(paper.right - _DATE_ROOM + 12, paper.y + 9, paper.right, paper.y + 9, MUTED)
    paper.write(paper.right - _DATE_ROOM + 10, paper.y + 7.5, _("Date"), _DATE, "right")
    _title(paper, title, "")
    paper.y += 4

    names = [tidy(name) for name in names]
    least, most = _PEN_ROW
    topics, labels = summary(rules, len(names)), [_("Total")]
    labels += [_("Bags")] * rules.bags.on + [_("Place")] + [_("Money")] * rules.stakes.on
    planned = planned_rounds(rules, len(names))
    plan, empty = Plan(rules, len(names)), Round.empty(len(names))
    hands = hand_columns(rules, [plan.hand(at, empty) for at in range(planned or _MOST_ON_A_PAGE)])
    grid = Grid(paper, rules, names, hands, least, blank=True)
    grid.head()
    room = paper.bottom - paper.y - _section_height(paper, topics) - 4 - 5 * rules.teams.on
    rounds = planned or max(_SHORT_GAME, int(room / least) - len(labels))
    grid.row_height = max(least, min(most, room / (rounds + len(labels))))
    # A long game's table has the page to itself where it fits, and the rules go overleaf.
    alone = (paper.bottom - paper.y - 1) / (rounds + len(labels))
    if room < least * (rounds + len(labels)) and alone >= _TIGHT_ROW and planned:
        grid.row_height = min(most, alone)
    for number in range(1, rounds + 1):
        if number == rounds:
            grid.keep(grid.row_height * (1 + len(labels)))
        grid.round(number)
    grid.heavy_rule()
    for label in labels:
        grid.foot(label, (), grid.row_height, 0, leaders=())
    paper.y += 2.5
    for line in partner_lines(rules, names):
        paper.paragraph(line, _NOTE)
    _section(paper, _("Rules"), topics)
    return paper.output()


def _title(paper: Paper, title: str, date: str) -> None:
    paper.write(paper.right, paper.y + 7, date, _DATE, "right", _DATE_ROOM - 4)
    paper.paragraph(title, _TITLE, spare=_DATE_ROOM)


def _key(paper: Paper, sheet: Scoresheet) -> None:
    paper.y += 2.5
    miss = [_("A missed call is circled.")] if has_miss(sheet) else []
    told = [*miss, *legend(sheet.lines())]
    if key := [in_table_words(sheet.game.rules, entry) for entry in told]:
        paper.need(_NOTE.leading)
        y = paper.y + _NOTE.leading / 2
        paper.write(LEFT, y, "     ".join(key), _NOTE, room=paper.right - LEFT)
        paper.y += _NOTE.leading
    for line in [*table_notes(sheet), *mark_notes(sheet, "adjust", "penalty")]:
        paper.paragraph(line, _NOTE)


def _lay_out(paper: Paper, topic: Topic) -> tuple[list[str], list[tuple[str, Type]], float]:
    """The lines of the term, those beside it, and their height."""
    terms = paper.wrap(topic.heading, _TERM, _TERM_ROOM - 3)
    room = paper.right - LEFT - _TERM_ROOM
    parts = (" ".join(topic.sentences), _BODY), (" · ".join(topic.examples), _EXAMPLE)
    lines = [(line, type) for text, type in parts if text for line in paper.wrap(text, type, room)]
    return terms, lines, max(len(terms), len(lines)) * _BODY.leading + _TERM_GAP


def _section_height(paper: Paper, topics: Sequence[Topic]) -> float:
    return _SECTION_HEIGHT + sum(_lay_out(paper, topic)[-1] for topic in topics)


def _section(paper: Paper, heading: str, topics: Sequence[Topic]) -> None:
    """A heading over a list of terms, each with its text beside it. Kept on one page."""
    paper.need(_section_height(paper, topics))
    paper.write(LEFT, paper.y + _SECTION_HEIGHT - 5.5, heading, _SECTION)
    paper.y += _SECTION_HEIGHT
    paper.line(LEFT, paper.y - 2, paper.right, paper.y - 2)
    for topic in topics:
        terms, lines, height = _lay_out(paper, topic)
        top = paper.y + _BODY.leading / 2
        for index, term in enumerate(terms):
            paper.write(LEFT, top + index * _BODY.leading, term, _TERM)
        for index, (line, type) in enumerate(lines):
            paper.write(LEFT + _TERM_ROOM, top + index * _BODY.leading, line, type)
        paper.y += height
