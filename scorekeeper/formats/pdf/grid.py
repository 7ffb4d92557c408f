"""The ruled table of a PDF scoresheet: a row a round, and three columns a player."""

from collections.abc import Container, Iterable, Mapping, Sequence

from scorekeeper.formats.ink import ACCENT, INK, MUTED, RULE, TINT
from scorekeeper.formats.pdf.paper import LEFT, Paper, Type
from scorekeeper.i18n import _, digits
from scorekeeper.present.cells import Cell
from scorekeeper.present.notes import column_labels
from scorekeeper.rules import Rules
from scorekeeper.rules.wording import in_table_words

_LABELS = 15.0  # The width of the first column.
_HAND = 13.0
_PAD = 1.5
_NAME_SIZES = (12, 11, 10, 9, 8)
_SQUEEZE = 2  # A word of a name is set at down to half the size before it is broken.
_LABEL_ROW = 5.5
_HEAVY = 0.5
_WHITE = "#FFFFFF"
_PEN_RULE = "#A9A698"  # Lines to write between must survive a cheap printer.
# Across a player's column: where the call and the tricks end.
_CALL_ENDS, _TRICKS_END = 0.24, 0.48


class Grid:
    def __init__(
        self,
        paper: Paper,
        rules: Rules,
        names: Sequence[str],
        hands: Mapping[str, Sequence[int | str]],
        row_height: float,
        *,
        blank: bool = False,
    ) -> None:
        """`hands` has each round's cards and trumps, which stand beside its number."""
        self._hands = hands
        self._titles = [in_table_words(rules, title) for title in column_labels()]
        self._margin = _LABELS + _HAND * len(hands)
        self._paper, self.row_height, self._blank = paper, row_height, blank
        self._width = (paper.right - LEFT - self._margin) / len(names)
        self._lefts = [LEFT + self._margin + seat * self._width for seat in range(len(names))]
        self._size = min(10.5, self._width * 0.31)
        self._rule = _PEN_RULE if blank else RULE
        # Points end here, which leaves room for a ring and the signs.
        self._points_end = self._width - max(3.6, self._width * 0.13)

        self._name_room = self._width - _PAD
        for size in _NAME_SIZES:
            self._name_type = Type(size, INK if blank else _WHITE, bold=True)
            self._names = [
                paper.wrap(name, self._name_type, self._name_room, _SQUEEZE) for name in names
            ]
            words = (word for name in names for word in name.split())
            widest = max((paper.width(word, self._name_type) for word in words), default=0)
            if max(map(len, self._names)) <= 2 and widest <= self._name_room:
                break

    def head(self) -> None:
        paper, type = self._paper, self._name_type
        height = max(map(len, self._names)) * type.leading + (6 if self._blank else 4)
        paper.fill(LEFT, paper.y, paper.right - LEFT, height, TINT if self._blank else ACCENT)
        for left, lines in zip(self._lefts, self._names, strict=True):
            top = paper.y + (height - (len(lines) - 1) * type.leading) / 2
            for index, line in enumerate(lines):
                x, y = left + self._width / 2, top + index * type.leading
                paper.write(x, y, line, type, "centre", self._name_room)
        self._close(height, self._rule if self._blank else ACCENT)

        y, small = paper.y + _LABEL_ROW / 2, Type(min(7.5, self._size - 2), MUTED)
        *entered, points = self._titles
        self._label(y, _("Round"), small)
        self._dealt(y, self._hands, small)
        for left in self._lefts:
            self._entered(left, y, entered, small)
            if self._blank:
                paper.write(left + self._width * (1 + _TRICKS_END) / 2, y, points, small, "centre")
            else:
                self._figure(left, y, points, small)
        self._close(_LABEL_ROW, self._rule)

    def keep(self, height: float) -> None:
        """Go on to a new page, under a new heading, unless this much fits."""
        if not self._paper.fits(height):
            self._paper.new_page()
            self.head()

    def round(self, number: int, cells: Sequence[Cell] = ()) -> None:
        self.keep(self.row_height)
        paper = self._paper
        y, muted = paper.y + self.row_height / 2, Type(self._size - 0.5, MUTED)
        self._label(y, digits(number), muted)
        self._dealt(
            y, [digits(each[number - 1]) for each in self._hands.values()], Type(7.5, MUTED)
        )
        for left, cell in zip(self._lefts, cells, strict=False):
            if cell.is_out:
                room = self._width * _TRICKS_END
                paper.write(left + room / 2, y, cell.numbers, muted, "centre", room)
            else:
                self._entered(left, y, cell.texts, muted)
            width = self._figure(left, y, cell.points_text, Type(self._size))
            end = left + self._points_end
            if cell.missed:
                paper.ring(end - width / 2, y, width + 2.6, self._size * 0.48)
            start = end + (1.4 if cell.missed else 0.4)
            for index in range(0, len(cell.signs), 2):  # Two to a line.
                signs, room = cell.signs[index : index + 2], left + self._width - start - 0.2
                paper.write(start, y - 1.1 + index * 1.2, signs, Type(8, ACCENT), room=room)
        if self._blank:
            for left in self._lefts:
                for x in (left + self._width * _CALL_ENDS, left + self._width * _TRICKS_END):
                    paper.line(x, paper.y, x, paper.y + self.row_height)
        self._close(self.row_height, self._rule)

    def foot(
        self, label: str, values: Sequence[str], height: float, size: float, leaders: Container[int]
    ) -> None:
        paper = self._paper
        y = paper.y + height / 2
        for seat, left in enumerate(self._lefts):
            if seat in leaders:
                paper.fill(left, paper.y + 0.1, self._width, height - 0.1, TINT)
        self._label(y, label, Type(8.5, bold=True))
        for seat, (left, value) in enumerate(zip(self._lefts, values, strict=False)):
            type = Type(size, ACCENT if seat in leaders else INK, bold=True)
            paper.write(left + self._points_end, y, value, type, "right", self._points_end - _PAD)
        self._close(height, self._rule)

    def heavy_rule(self) -> None:
        paper = self._paper
        paper.fill(LEFT - 0.1, paper.y - 0.1, paper.right - LEFT + 0.2, _HEAVY, ACCENT)
        paper.y += _HEAVY

    def _label(self, y: float, text: str, type: Type) -> None:
        self._paper.write(LEFT + _LABELS / 2, y, text, type, "centre", _LABELS - _PAD)

    def _dealt(self, y: float, texts: Iterable[str], type: Type) -> None:
        for column, text in enumerate(texts):
            x = LEFT + _LABELS + _HAND * (column + 0.5) - _PAD
            self._paper.write(x, y, text, type, "centre", _HAND)

    def _entered(self, left: float, y: float, texts: Sequence[str], type: Type) -> None:
        (call, tricks), room = texts, self._width * _CALL_ENDS
        self._paper.write(left + room / 2, y, call, type, "centre", room)
        self._paper.write(left + room * 1.5, y, tricks, type, "centre", room + 0.6)

    def _figure(self, left: float, y: float, text: str, type: Type) -> float:
        room = self._points_end - self._width * _TRICKS_END - 0.5
        return self._paper.write(left + self._points_end, y, text, type, "right", room)

    def _close(self, height: float, colour: str) -> None:
        paper = self._paper
        for left in self._lefts:
            paper.line(left, paper.y, left, paper.y + height, self._rule)
        paper.y += height
        paper.line(LEFT, paper.y, paper.right, paper.y, colour)
