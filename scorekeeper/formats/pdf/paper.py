"""A4 paper that takes text in any of our scripts. Lengths are millimetres, sizes are points."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from fpdf import FPDF
from fpdf.drawing_primitives import color_from_hex_string

from scorekeeper import fonts
from scorekeeper.formats.ink import INK, MUTED, RULE
from scorekeeper.i18n import _
from scorekeeper.text.names import VIRAMA

Align = Literal["left", "centre", "right"]

LEFT, TOP, _BELOW = 16.0, 16.0, 18.0
_A4 = 210.0, 297.0
# TrueType outlines: fpdf2 embeds the other kind in a way that some readers cannot copy text from.
_INTER = {False: fonts.FONTS / "Inter-Regular.ttf", True: fonts.FONTS / "Inter-SemiBold.ttf"}
_FALLBACKS = (*fonts.NOTO.values(), fonts.DRAWN_EMOJI)
_JOINERS = "\u200c\u200d"
_KEYCAP = "\ufe0f\u20e3"  # Its digit is in another font, so it would be an empty frame.
_NO_LETTER = "?"
_rgb = cache(color_from_hex_string)
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}


class Type(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False

    @property
    def leading(self) -> float:
        return min(self.size * 0.52, self.size * 0.35 + 2.4)


class _Pdf(FPDF):
    last_fallback: str | None = None

    def get_fallback_font(self, char: str, style: str = "") -> str | None:
        # Every Indic font has the joiners, but one works only in the font of the letters it joins.
        if char not in _JOINERS or self.last_fallback is None:
            self.last_fallback = super().get_fallback_font(char, style)
        return self.last_fallback


class _Run(NamedTuple):
    text: str  # As it can be printed.
    font: Path
    shaped: bool
    width: float  # At a size of 1.


class Paper:
    def __init__(self, title: str, *, sideways: bool = False) -> None:
        self.pdf = pdf = _Pdf("landscape" if sideways else "portrait", format="A4")
        width, height = _A4[::-1] if sideways else _A4
        self.right, self.bottom = width - LEFT, height - _BELOW
        pdf.set_title(title)
        pdf.set_creator("Scorekeeper")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Or a player called {nb} would be printed as the page count.
        pdf.c_margin = 0
        self._title = title
        self._characters: dict[Path, set[str]] = {}
        self._runs: dict[tuple[str, bool], _Run] = {}
        self._in_use: tuple[Path, float, bool] | None = None
        self.y = TOP
        self.new_page()

    def output(self) -> bytes:
        return bytes(self.pdf.output())

    def new_page(self) -> None:
        self.pdf.add_page()
        self.y, small = TOP, Type(7.5, MUTED)
        self.write(LEFT, self.bottom + 7, self._title, small, room=self.right - LEFT - 30)
        self.write(
            self.right, self.bottom + 7, _("Page {number}", number=self.pdf.page), small, "right"
        )

    def fits(self, height: float) -> bool:
        return self.y + height <= self.bottom

    def need(self, height: float) -> None:
        if not self.fits(height):
            self.new_page()

    def _load(self, font: Path) -> set[str]:
        """The characters of a font. It is embedded only once some text needs it."""
        if font not in self._characters:
            self.pdf.add_font(font.stem, fname=font)
            cmap = self.pdf.fonts[font.stem.lower()].cmap  # type: ignore[union-attr]
            self._characters[font] = set(map(chr, cmap))
            others = [file.stem for file in _FALLBACKS if file in self._characters]
            self.pdf.set_fallback_fonts(others, exact_match=False)
        return self._characters[font]

    def _run(self, text: str, bold: bool) -> _Run:
        if run := self._runs.get((text, bold)):
            return run
        scripts = fonts.files_for(text)
        covers = {font: self._load(font) for font in (_INTER[bold], *scripts)}
        if any(_is_picture(c) and c not in covers[_INTER[bold]] for c in text):
            covers[fonts.DRAWN_EMOJI] = self._load(fonts.DRAWN_EMOJI)
        shown = "".join(
            c if any(c in has for has in covers.values()) else _stand_in(c)
            for c in unicodedata.normalize("NFC", text).replace(_KEYCAP, "")
        )
        # Shaping is slow, and figures need none: they are most of a long sheet.
        plain = not any(unicodedata.category(c)[0] in "LM" or _is_picture(c) for c in shown)
        whole = next((font for font, has in covers.items() if has.issuperset(shown)), None)
        shaped = not (plain and whole) or fonts.NOTO["Arabic"] in scripts
        font = whole if whole and not shaped else _INTER[bold]
        self._use(font, 10, shaped)
        run = self._runs[text, bold] = _Run(
            shown, font, shaped, self.pdf.get_string_width(shown) / 10
        )
        return run

    def _use(self, font: Path, size: float, shaped: bool) -> None:
        if (font, size, shaped) != self._in_use:
            self._in_use = font, size, shaped
            self.pdf.set_font(font.stem, size=size)
            self.pdf.set_text_shaping(shaped, direction="ltr")

    def width(self, text: str, type: Type) -> float:
        return self._run(text, type.bold).width * type.size

    def write(
        self, x: float, y: float, text: str, type: Type, align: Align = "left", room: float = _A4[1]
    ) -> float:
        """One line, with its middle at `y`, made smaller if it needs more than `room`.

        Returns its width.
        """
        run = self._run(text, type.bold)
        if not run.width:
            return 0
        size = min(type.size, round(room / run.width, 1))
        width = run.width * size
        x -= width * _SHIFT[align]
        self._use(run.font, size, run.shaped)
        self.pdf.set_text_color(_rgb(type.colour))
        drop = self.pdf.font_size * 0.36  # From the middle of a figure to its baseline.
        if run.shaped:
            # A cell puts the baseline 0.3 of the font's size below its own middle.
            self.pdf.set_xy(x, y + drop - self.pdf.font_size * 0.3 - 1)
            self.pdf.cell(width, 2, run.text)
        else:
            self.pdf.text(x, y + drop, run.text)
        return width

    def wrap(self, text: str, type: Type, room: float, squeeze: float = 1) -> list[str]:
        """Lines that fit. A word is broken only where it is longer than `squeeze` whole lines.

        A shorter one gets a line to itself, for `write` to make smaller.
        """
        lines, used, space = [""], 0.0, self.width(" ", type)
        for word in text.split():
            is_whole = self.width(word, type) <= room * squeeze
            pieces = [word] if is_whole else list(_syllables(word))
            for index, piece in enumerate(pieces):
                gap, width = " " if lines[-1] and not index else "", self.width(piece, type)
                used += space * len(gap) + width
                if lines[-1] and used > room:
                    lines.append(piece)
                    used = width
                else:
                    lines[-1] += gap + piece
        return lines

    def paragraph(self, text: str, type: Type, spare: float = 0) -> None:
        for line in self.wrap(text, type, self.right - spare - LEFT):
            self.need(type.leading)
            self.write(LEFT, self.y + type.leading / 2, line, type)
            self.y += type.leading

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: str = RULE, weight: float = 0.2
    ) -> None:
        self._pen(colour, weight)
        self.pdf.line(x1, y1, x2, y2)

    def ring(self, x: float, y: float, width: float, height: float) -> None:
        """An outline with round ends, around the point (x, y)."""
        self._pen(INK, 0.22)
        radius = height / 2 - 0.01
        left, top = x - width / 2, y - height / 2
        self.pdf.rect(left, top, width, height, round_corners=True, corner_radius=radius)

    def fill(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pdf.set_fill_color(_rgb(colour))
        self.pdf.rect(x, y, width, height, style="F")

    def _pen(self, colour: str, weight: float) -> None:
        self.pdf.set_draw_color(_rgb(colour))
        self.pdf.set_line_width(weight)


def _is_picture(character: str) -> bool:
    """The newest emoji may be unknown to this Python."""
    return unicodedata.category(character) in ("So", "Cn")


def _stand_in(character: str) -> str:
    """What to print for a character that no font has. Accents and selectors just drop out."""
    kind = unicodedata.category(character)
    return "" if kind in ("Mn", "Me", "Cf", "Sk") else _NO_LETTER


def _syllables(word: str) -> Iterator[str]:
    """Pieces that keep each letter with its marks, and a conjunct whole."""
    piece = ""
    for character in word:
        joined = piece and (unicodedata.combining(piece[-1]) == VIRAMA or piece[-1] in _JOINERS)
        clings = unicodedata.category(character)[0] == "M" or character in _JOINERS
        if piece and not joined and not clings:
            yield piece
            piece = ""
        piece += character
    yield piece
