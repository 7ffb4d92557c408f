"""The ways to cut text into cells: at a separator, at spaces, or as lists after names."""

import csv
import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, groupby, islice

from scorekeeper.formats.incoming import text_lines
from scorekeeper.formats.limits import MAX_COLUMNS, MAX_LINES, MAX_SHEET_BYTES
from scorekeeper.formats.reading.days import is_day
from scorekeeper.formats.reading.lines import Grid, Line, at_line, check_lines, line_of
from scorekeeper.formats.reading.titles import label_of
from scorekeeper.formats.reading.values import DASHES, is_entry, is_figure, round_number
from scorekeeper.formats.reading.words import (
    SCORING,
    field_of,
    is_total,
    meaning_of,
    number_in_words,
    words_for,
)
from scorekeeper.i18n import _

Numbered = list[tuple[int, str]]

_SEPARATORS = ",;\t|"
_FILLED = re.compile(rf"[^-=+:`─\s{_SEPARATORS}]")  # A ruled line holds nothing.
_WIDE_GAP, _ANY_GAP = re.compile(r"\s{2,}|\t"), re.compile(r"[,;]?\s+")
_MARKED_GAP = re.compile(r",? and | ?[,;|] *| / ")
# Spaces that are inside a cell: "3/4  3.1", "3 / 4", "3 (4)" and "Asha (bid/won)".
_ENTRY = re.compile(r"(?<!\S)([\d?–]{1,2}/[\d?–]{1,2}) +(?=[-+−(\d][^\s/]{0,20}(?!\S))")
_OUT = re.compile(r"(?<!\S)([^\s\d]{2,9}) +(?=[^\s/]{0,20}[±•])")  # As in "out  5±".
_JOINED = re.compile(r"(?<=\d) ([/>→=]|->) (?=[-(]?\d)")
_EQUALS = re.compile(r"(?<=[^\d\s]) ?= ?|(?<=[Tt]otal) [-–—] ")
_BRACKETED = re.compile(r"(?:\b\d\d? \(\d\d?\) ?){3}")  # Too many misses: these are tricks.
_KEY = re.compile(r" (?=[(\[][^\W\d])")
_RULED = re.compile(r"^([-=_#]{2,9}) ?(.*\w) ?\1$")
_TITLED = re.compile(r"([^:,;\t]{1,60}): (?=\S)")
# A chat's *bold*. Our own mark for a blind call follows a figure, and opens nothing.
_BOLD = re.compile(r"(?<![^\s,;|])(\*\*?)(\w[^*]{0,200})(?<!\s)\1")
# A chat's time and sender: "[22/10/2025, 21:14] Asha: " or "22/10/25, 9:14 pm - Asha: ".
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp]\.? ?[Mm]\.?)?"
_SENT = re.compile(
    rf"\W?(?:(?:[^,:]{{1,60}},? )?[\[(]([^\])]{{0,24}}{_TIME}[^\])]{{0,24}})(?:\]|\)(?=: ))"
    rf"|((?:[\d/.-]{{3,10}},? )?(?=\d+:){_TIME})(?: [-–])?)"
    r"(?:\s*$|: | (?=(<[^>]{1,60}> |[^:,;\t]{1,60}: ?)))"
)
_QUOTED = re.compile(r'"([^"]*)"\s*')
_IN_COLUMNS = re.compile(rf'"?([\d/.-]{{6,10}})[ T",]+({_TIME})"?,"?([^",]+)"?,"([^"]*)"\s*')
_EDITED = " <This message was edited>"
_KEPT = "\0"  # Tidying turns it back into a space.
_LIST = re.compile(r"([^:]{1,80}):(.+)")
_BARE_LIST = re.compile(r"([^\d:,;|]{1,80}?) +([-+−(]?\d.*)")  # With no colon after the name.
_DASH_AFTER_COLON = re.compile(r": ?[-–—] ")
_BULLET = re.compile(r"^(?:[-–•*·]|\d\d?[.)]) ")
_LABEL_END = re.compile(r":| [-–—] ")
_NEXT_NAME = re.compile(r"[,;] +|(?<=\d) +(?=[^\W\d]\S* \S*\d)")
_WORDED = re.compile(r"\d[,.]? (?:- )?[^-\s\d]")
_SPACES = re.compile(" {2,}")
_LONGEST_SENTENCES = 2000  # A line with one for each of ten players is far shorter.
_POINTED = re.compile(r"\d\.\d,|,-?\d+\.\d")


def text_grids(data: bytes) -> tuple[list[Grid], str]:
    """Also gives when a chat's first message was sent."""
    texts = text_lines(data, "sheet", MAX_SHEET_BYTES)
    filled = ((number, text) for number, text in enumerate(texts, 1) if _FILLED.search(text))
    numbered = ((n, text.replace("\xa0", " ").replace(_EDITED, "")) for n, text in filled)
    lines = list(islice(numbered, MAX_LINES + 1))
    check_lines(len(lines))
    sent = [(number, text, _SENT.match(text)) for number, text in _out_of_csv(lines)]
    signed = [(number, _in_figures(text[m.end() :] if m else text)) for number, text, m in sent]
    lines = [(number, text[max(m.end(), m.end(3)) :] if m else text) for number, text, m in sent]
    lines = _without_titles([(number, _in_figures(text)) for number, text in lines if text.strip()])
    # A CSV has no bold.
    typed = [(number, _RULED.sub(r"\2", _BOLD.sub(r"\2", text))) for number, text in lines]

    def lists(texts: Numbered, pattern: re.Pattern[str], *, is_last_resort: bool) -> Grid:
        cut = cache(lambda: _listed(list(_one_player_a_line(texts)), pattern))
        return Grid(lambda start: iter(cut()[start:]), True, is_last_resort, is_lists=True)

    grids = [
        *(Grid(partial(_separated, typed if mark == "|" else lines, mark)) for mark in _SEPARATORS),
        Grid(partial(_spaced, typed, _WIDE_GAP), has_gaps=False),
        lists(typed, _LIST, is_last_resort=False),
        Grid(partial(_spaced, typed, _MARKED_GAP), has_gaps=False, is_last_resort=True),
        Grid(partial(_spaced, typed, _ANY_GAP), has_gaps=False, is_last_resort=True),
        lists(typed, _BARE_LIST, is_last_resort=True),
        lists(signed, _LIST, is_last_resort=True),  # Each sent her own figures.
    ]
    return grids, next((m[1] or m[2] for _number, _text, m in sent if m), "")


def _out_of_csv(lines: Numbered) -> Numbered:
    """A chat that was saved as CSV has each line in one cell, or a time, a sender and a message."""
    if all(_QUOTED.fullmatch(text) for _number, text in lines):
        return [(number, text.replace('"', "")) for number, text in lines]
    if len(lines) > 1 and all(_IN_COLUMNS.fullmatch(text) for _number, text in lines[1:]):
        rows = ((number, _IN_COLUMNS.fullmatch(text)) for number, text in lines)
        return [(number, row.expand(r"[\1 \2] \3: \4")) for number, row in rows if row]
    return lines


@cache
def _sentences() -> list[re.Pattern[str]]:
    """A name, and then "called 3 got 4", "won 4, bid 3", "3 call 4 tricks" or "3 got 4"."""
    call, tricks, points = map(words_for, SCORING)
    # After a title, as in "Player Bid 1 Won 1", the numbers are those of rounds.
    title = rf"(?:{words_for('round')}|{call}|I) |{words_for('player')} \D|{tricks} \d"
    word = rf"(?<!\S)(?!{title})[^\s\d,;|]{{1,60}}"
    # Such small words would be taken for a part of the name.
    before, after = r"(?P<link>(?:^|(?<!:),? )(?:and |then ){1,2})?", "I|has|had|also|only|then|ले|ने"
    name = rf"{before}(?P<name>{word}(?: \d:?)?) (?:(?:{after}) ){{0,2}}"
    called, took = r"(?P<call>\d\d?)", r"(?P<tricks>\d\d?)"
    gap, then = r"(?: ?[:=] ?| )(?:only )?", r"[,.]? (?:and |but |[&-] )?(?:only )?"
    to_points = rf"\(|= ?|{points}{gap}|(?=[-+−]\d|\d+\.\d)"
    scored = rf"(?:,? (?:{to_points})(?P<points>[-+−]?\d{{1,3}}(?:\.\d)?)\)?)?"
    end = rf"{scored}[.!।]?(?=[,;]|\s*$| \D)"
    forms = (
        rf"{name}{call}{gap}{called}{then}{tricks}{gap}{took}(?: {tricks})?",
        rf"{name}{tricks}{gap}{took}{then}{call}{gap}{called}",
        rf"{name}{called} {call}{then}{took} {tricks}",
        rf"{name}{took} {tricks}{then}{called} {call}",
        # With no word for the call, a name's second word may be one that is not known.
        rf"(?<![^,:;] )(?P<name>{word}) {called}{then}{tricks}{gap}{took}",
    )
    return [re.compile(form + end, re.IGNORECASE) for form in forms]


def _in_figures(text: str) -> str:
    """With "Asha: 3/4" for "Asha called 3 got 4"."""

    def entry(said: re.Match[str]) -> str:
        comma = ", " if said.groupdict().get("link") and said.start() else ""
        figures = "/".join(filter(None, said.group(*SCORING)))
        return f"{comma}{said['name'].rstrip(':')}: {figures}"

    if len(text) > _LONGEST_SENTENCES or not _WORDED.search(tidy := _SPACES.sub(" ", text)):
        return text
    changed = tidy
    for sentence in _sentences():
        changed = sentence.sub(entry, changed)
    return text if changed == tidy else changed  # Wide gaps may part a table's columns.


def _without_titles(lines: Numbered) -> Numbered:
    """Drops the "Players: " before a heading, and a sender's name that starts every line."""
    titles = [_TITLED.match(text) for _number, text in lines]
    is_sender = len({title and title[1] for title in titles}) == 1 < len(lines)
    ends = (t.end() if t and (is_sender or t[1] in ("Players", "Names")) else 0 for t in titles)
    return [(number, text[end:]) for (number, text), end in zip(lines, ends, strict=True)]


def _separated(lines: Numbered, separator: str, start: int) -> Iterator[Line]:
    lines = lines[start:]
    # Only a quote left open can reach past the last line, to the empty one that is added here.
    texts = chain((text for _number, text in lines), ["\n"])
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        try:
            cells = next(reader)
        except csv.Error:
            raise at_line(number, _("A cell is too long, or a quote is not closed.")) from None
        if reader.line_num > len(lines):
            raise at_line(number, _("A quote is not closed. The file may be cut off."))
        if (line := line_of(number, cells)).cells:
            yield line


def _spaced(lines: Numbered, gap: re.Pattern[str], start: int) -> Iterator[Line]:
    for number, text in lines[start:]:
        kept = _KEY.sub(_KEPT, _JOINED.sub(r"\1", _EQUALS.sub(" ", text.strip().rstrip(",;"))))
        kept = kept.replace(" (", "(") if _BRACKETED.search(kept) else kept
        kept = _OUT.sub(rf"\1{_KEPT}", _ENTRY.sub(rf"\1{_KEPT}", kept))
        words = line_of(number, _ANY_GAP.split(kept, MAX_COLUMNS - 1)).cells
        if label_of(text).round or is_day(text):
            yield line_of(number, [text])
        elif len(words) == 1 and gap is not _WIDE_GAP:
            yield line_of(number, _MARKED_GAP.split(kept))
        elif words:
            yield line_of(number, _row(words) or gap.split(kept))


def _row(words: list[str]) -> list[str]:
    """Figures need only a space to part them, and a label such as "Round 2" is one cell."""
    is_number = [is_entry(word) or bool(at and round_number(word)) for at, word in enumerate(words)]
    end = max((at for at, number in enumerate(is_number, 1) if not number), default=0)
    if end and not round_number(words[0]) and round_number(" ".join(words[: end + 1])):
        end += 1
    if end > 1 and (len(words) - end < 2 or is_figure(words[0])):
        return []
    return [" ".join(words[:end]), *words[end:]] if end else words


def _one_player_a_line(lines: Numbered) -> Iterator[tuple[int, str]]:
    """As "Round 1", "Asha: 3.1" and "Bikash: 2", for a line "Round 1: Asha 3.1, Bikash 2"."""
    for number, text in lines:
        label, _colon, rest = (part.strip() for part in _LABEL_END.sub(":", text, 1).partition(":"))
        if not rest or not (round_number(label) or is_total(label)):
            label, rest = "", text
        scores = [part.rpartition(" ") for part in _NEXT_NAME.split(rest.strip())]
        if len(scores) > (1 if re.search("[,;]", rest) else 2) and all(
            is_figure(n) and who and not is_figure(who) for who, _gap, n in scores
        ):
            yield number, label
            yield from ((number, f"{who.rstrip(' :')}: {n}") for who, _space, n in scores)
        else:
            yield number, text


def _without_dashes(run: list[Line]) -> list[Line]:
    """A dash after every name is no minus. After only some it may be one, and stays."""
    if not all(line.cells[0].endswith(DASHES) or is_total(line.cells[0]) for line in run):
        return run
    return [Line(x.number, [x.cells[0].rstrip(" " + "".join(DASHES)), *x.cells[1:]]) for x in run]


def _is_typo(cell: str) -> bool:
    """What may have been meant for a figure, such as "1O"."""
    return len(cell) < 6 and (bool(re.search(r"[\d?]", cell)) or is_total(cell))


def _lists(lines: Numbered, pattern: re.Pattern[str]) -> tuple[list[Line], dict[int, str]]:
    """Lists as names and figures, other lines whole, and by line each total such as "= 5.1"."""
    lists_only = [match[2] for _number, text in lines if (match := pattern.fullmatch(text.strip()))]
    is_tight = not any(" " in text.strip() for text in lists_only if "," in text)
    # Beside a decimal point, a comma is no decimal comma.
    has_points = is_tight and any(_POINTED.search(text) for text in lists_only)
    gap = r"[,;]\s*|\s+" if has_points else r" ?[,;]?\s+|;|,(?=[-(])"
    found = [line_of(number, [text]) for number, text in lines]
    totals, mistyped = {}, {}
    for at, (number, text) in enumerate(lines):
        match = pattern.fullmatch(_DASH_AFTER_COLON.sub("-: ", text.strip(), 1))
        if not match or round_number(text) or (round_number(match[1]) and " " in match[1]):
            continue
        rounds, _equals, total = (part.strip() for part in match[2].partition("="))
        figures = re.split(rf"(?<=[\d)]) ?\+ ?|{gap}", rounds.rstrip(",;"))
        line = Line(number, [*line_of(number, [match[1].rstrip(" =")]).cells, *figures])
        strays = [x for x in [*figures, total or "0"] if not is_figure(x) and x not in DASHES]
        totals[number] = total
        if not strays:
            found[at] = line
        elif len(strays) == 1 and _is_typo(strays[0]) and not meaning_of(match[1]):
            mistyped[at] = line
    for at, line in mistyped.items():  # Beside a list as long, a typo must not lose a player.
        if any(len(other.cells) == len(line.cells) for other in found[max(at - 1, 0) : at + 2]):
            found[at] = line
    return [line for line in found if line.cells], totals


def _listed(lines: Numbered, pattern: re.Pattern[str]) -> list[Line]:
    """A chat's "Asha: 3.1, 2" lines, under the heading that they leave unsaid."""
    found, totals = _lists(lines, pattern)
    grouped = groupby(found, lambda line: len(line.cells) > 1)
    runs = [_without_dashes(list(run)) if is_list else list(run) for is_list, run in grouped]
    has_rounds = any(len(run) > 1 and len(line.cells) > 2 for run in runs for line in run)
    labels = [line.text.split()[0] for line in found if round_number(line.text)]
    in_blocks = sum(meaning_of(word) != "game" for word in labels) > 1
    cut_lines, named = [], set[str]()  # Those who have been in a round.
    for run in runs:
        width = max(len(line.cells) for line in run)
        is_ranked = any(number_in_words(x.cells[0].rpartition(" ")[0].split(" ")[0]) for x in run)
        is_players = len(run) > 1 and not all(field_of(line.cells[0]) for line in run)
        is_players |= width == 2 and in_blocks and run[0].cells[0] in named
        # One figure each is a round, unless longer lists have the rounds. So is a numbered block.
        is_round = not has_rounds and not is_ranked if width == 2 else in_blocks and width in (3, 4)
        if (is_round or width > 2) and all(_BULLET.match(line.cells[0]) for line in run):
            run = [Line(n, [_BULLET.sub("", name), *figures]) for n, (name, *figures) in run]
        if is_players and is_round:
            titles = ["Player", *(["Call", "Tricks"] if width > 2 else []), "Points", "Round"]
            cut_lines += run if named else [Line(run[0].number, titles), *run]
            named |= {line.cells[0] for line in run}
        elif is_players and width > 2:
            cut_lines.append(Line(run[0].number, ["Player", *map(str, range(1, width)), "Total"]))
            for number, cells in run:
                padded = [*cells, *[""] * (width - len(cells)), totals[number]]
                cut_lines.append(Line(number, padded if totals[number] else cells))
        else:
            cut_lines += [Line(x.number, [": ".join(x.cells[:2]), *x.cells[2:]]) for x in run]
    return cut_lines
