"""Refusing a heading whose columns cannot be told apart, or that lacks one."""

from collections.abc import Sequence

from scorekeeper.errors import excerpt
from scorekeeper.formats.reading.heading import ALL_PLAYERS, WINDOW, Heading
from scorekeeper.formats.reading.lines import Line, at_line
from scorekeeper.formats.reading.values import is_figure
from scorekeeper.i18n import _
from scorekeeper.text.names import name_key


def check_columns(heading: Heading, below: Sequence[Line]) -> None:
    _check_named(heading)
    _check_fields(heading)
    _check_untitled(heading, below[:WINDOW])


def _check_named(heading: Heading) -> None:
    titles = enumerate(heading.titles)
    calls = [c for c, title in titles if title.field == "call" and c not in heading.places]
    if len(calls) > 1:
        problem = _("Column {number} has no player's name above it.", number=calls[0] + 1)
        raise at_line(heading.lines[-1].number, problem)


def _check_untitled(heading: Heading, first: Sequence[Line]) -> None:
    """Calls under a plain name would pass for points."""
    between = range(min(heading.places), max(heading.places))
    untitled = [column for column in between if not heading.titles[column].text]
    is_plain = all(place.player and not place.field for place in heading.places.values())
    if is_plain and any(is_figure(line.cell(column)) for line in first for column in untitled):
        problem = _("Each name has several columns. Title them Call, Tricks or Points.")
        raise at_line(heading.number, problem)


def _check_fields(heading: Heading) -> None:
    fields: dict[str, set[str | None]] = {}
    seen = set()
    for column, place in heading.places.items():
        key = place.round, name_key(place.player or ""), place.field
        if key in seen and place.player != ALL_PLAYERS and place.field != "standing":
            problem = _(
                "There are two columns for “{title}”. Each player needs their own name.",
                title=excerpt(heading.titles[column].text),
            )
            raise at_line(heading.number, problem)
        seen.add(key)
        if place.player and place.player != ALL_PLAYERS:
            fields.setdefault(name_key(place.player), set()).add(place.field)
    for place in heading.places.values():
        has = fields.get(name_key(place.player or ""), {None})
        missing = [field for field in ("call", "tricks") if field not in has]
        if missing and not has & {None, "points"}:
            title = excerpt(f"{place.player} {missing[0]}", 200)
            raise at_line(heading.number, _("There is no column “{title}”.", title=title))
