"""A heading's titles, each taken apart into whom it is about and what it holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, zip_longest
from typing import NamedTuple

from scorekeeper.formats.formulas import from_text
from scorekeeper.formats.reading.days import is_day
from scorekeeper.formats.reading.values import cards_in, is_blank, is_figure, round_number
from scorekeeper.formats.reading.words import DEAL, FIELDS, SCORING, field_of, meaning_of
from scorekeeper.text.names import name_key

_LONGEST, _MOST_LABEL_WORDS = 200, 7
_BREAK = re.compile(r"[-–—_.:(\[ ]")
_ASIDE = re.compile(r"(.{1,20}?) ?(?:\(|[-–:] )((?:\d+ )?[^\W\d]\D{1,30}?)\)?")
_JOINER = re.compile(r"( ?[-–—:_]|['’]s)$")


class Title(NamedTuple):
    text: str
    subject: str  # A name or a round. Empty in a title such as "Call".
    field: str | None  # None in a title such as "Asha".
    is_name: bool = False  # The subject is one, whatever else it could mean.

    @property
    def meaning(self) -> str | None:
        return None if self.is_name else meaning_of(self.text)

    @property
    def is_sum(self) -> bool:
        about = meaning_of(self.subject) if self.subject else self.field
        return not self.is_name and about in ("total", "round")


def _readings(text: str) -> Iterator[Title]:
    """The likeliest first: "Tricks won", then "Asha - tricks won", then "Call (Asha)"."""
    if field := field_of(text):
        yield Title(text, "", field)
    breaks = [match.start() for match in _BREAK.finditer(text)] if len(text) <= _LONGEST else []
    for at in breaks:
        if (field := field_of(text[at:])) and (subject := _JOINER.sub("", text[:at].strip())):
            yield Title(text, from_text(subject), field)
    for at in reversed(breaks):
        if (field := field_of(text[:at])) and (subject := text[at:].strip("-–—_:()[] ")):
            yield Title(text, subject, field)


class Label(NamedTuple):
    """What a row's label says."""

    round: int | None = None
    field: str | None = None
    cards: str = ""


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label:
    """For "2", "R2 call" or "Round 2 (5 cards)"."""
    if (number := round_number(text)) is not None or text.count(" ") >= _MOST_LABEL_WORDS:
        return Label(number)
    for title in _readings(text):
        if (number := round_number(title.subject)) and title.field not in DEAL:
            return Label(number, title.field)
    if not (match := _ASIDE.fullmatch(text)):
        return Label()
    return Label(round_number(match[1]), cards=cards_in(match[2]))


def _ours(cells: Sequence[str]) -> dict[str, Title]:
    """Any name comes back from our own titles as it was written, even "Total" or "Ram -"."""
    present, found = set(cells), {}
    for text in cells:
        name, _space, word = text.rpartition(" ")
        if {f"{name} call", f"{name} tricks", f"{name} points"} <= present:
            field = word if word in FIELDS else field_of(word)
            found[text] = Title(text, from_text(name), field, is_name=True)
    is_punctuation = all(_JOINER.search(title.subject) for title in found.values())
    return {} if is_punctuation else {text: t for text, t in found.items() if t.field}


def titles_of(cells: Sequence[str]) -> list[Title]:
    """Where a title reads in two ways, the subject that other titles share wins."""
    cells = ["" if is_day(text) else text for text in cells]
    ours, readings = _ours(cells), [list(_readings(text)) for text in cells]
    uses = Counter(key for each in readings for key in {name_key(t.subject) for t in each})
    # With no other names about, "Tricks bid" and "Tricks won" are not those of one called Tricks.
    has_names = any(key and count > 1 and not meaning_of(key) for key, count in uses.items())

    def likelihood(title: Title) -> int:
        return uses[name_key(title.subject)] if title.subject else 1 if has_names else len(cells)

    titles = [
        ours.get(text) or max(each, key=likelihood, default=Title(text, from_text(text), None))
        for text, each in zip(cells, readings, strict=True)
    ]
    titles = list(_with_names_carried_on(titles))
    if sum(bool(title.subject and title.field) for title in titles) == 1:
        # Alone among plain names, "Bid Singh" is one more of them.
        return [t if not t.subject or t.is_sum else Title(t.text, t.text, None) for t in titles]
    return titles


def _with_names_carried_on(titles: Sequence[Title]) -> Iterator[Title]:
    """In "Asha, Total, Bikash, Total", each total goes with the name before it."""
    totals, name = [t for t in titles if t.field == "total" and not t.subject], ""
    for title in titles:
        if title.subject and not meaning_of(title.text):
            name = title.subject
        is_carried = totals.count(title) > 1
        yield title._replace(subject=name) if is_carried else title


def stacked_titles(upper: Sequence[str], lower: Sequence[str]) -> Iterator[list[Title]]:
    """Each way in which these two rows may be one heading."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    names = [name_key(text) for text in lower if not is_blank(text)]
    repeats_names = len(set(names)) < len(names) and not any(map(is_figure, lower))
    if repeats_names and any(field_of(text) in SCORING for text in upper):
        yield _fields_over_names(pairs)
    fields = [field for text in lower if (field := field_of(text))]
    has_one_round = any(round_number(text) == 1 and not is_figure(text) for text in upper)
    if len(set(fields)) < len(fields) or (has_one_round and len(fields) > 1):
        titled = Counter(t.subject for t in titles_of(upper) if t.field in ("call", "tricks"))
        if not any(name and count > 1 for name, count in titled.items()):  # "Asha call" is whole.
            yield names_over_fields(upper, lower)


class _Run(NamedTuple):
    """The columns of one name."""

    name: str
    columns: dict[str, int]  # By field.


def names_over_fields(upper: Sequence[str], lower: Sequence[str]) -> list[Title]:
    """A name covers a run of columns, and may stand over any one of them."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    titles = [titles_of([below or above])[0] for above, below in pairs]
    names = [text for text in upper if text and not meaning_of(text)]
    runs = _runs([("", below) for below in lower], names_lead=False, has_corner=False)
    if len(names) == len(runs) > 1 and list(upper[-len(names) :]) == names:
        # Typed one after another, the names have only their order to go by.
        runs = [run._replace(name=name) for name, run in zip(names, runs, strict=True)]
    else:
        ways = (_runs(pairs, names_lead=lead, has_corner=not upper[0]) for lead in (True, False))
        runs = min(ways, key=lambda runs: sum(len(run.columns) for run in runs if not run.name))
    for name, columns in runs:
        for field, column in columns.items():
            titles[column] = Title(f"{name} {lower[column]}".strip(), from_text(name), field)
    return titles


def _runs(pairs: list[tuple[str, str]], *, names_lead: bool, has_corner: bool) -> list[_Run]:
    """A run ends where a field comes again, or another name."""
    runs = [_Run("", {})]
    for column, (above, below) in islice(enumerate(pairs), has_corner, None):
        field = field_of(below)
        if field in DEAL or (not field and (below or not above or meaning_of(above))):
            continue
        name, columns = runs[-1]
        if field in columns or (above not in ("", name) and (name or names_lead)):
            runs.append(_Run(above, {}))
        elif above:
            runs[-1] = _Run(above, columns)
        if field:
            runs[-1].columns[field] = column
    return [run for run in runs if run.columns]


def out_of_order(titles: Sequence[Title]) -> str | None:
    """The first title that breaks the order of each subject's fields, or each field's subjects."""
    scoring = [title for title in titles if title.field in SCORING and title.subject]
    keyed = [(name_key(t.subject), t.field, t.text) for t in scoring if not t.is_sum]
    orders = set[tuple[str | None, str | None]]()
    for (subject, field, _text), (next_subject, next_field, text) in combinations(keyed, 2):
        if subject == next_subject or field == next_field:
            order = (field, next_field) if subject == next_subject else (subject, next_subject)
            if order[::-1] in orders:
                return text
            orders.add(order)
    return None


def _fields_over_names(pairs: list[tuple[str, str]]) -> list[Title]:
    titles, word, names = [], "", [below for _above, below in pairs]
    for above, below in pairs:
        word = above or word
        is_name = below and (names.count(below) > 1 or not meaning_of(below))
        if is_name and (field := field_of(word)):
            titles.append(Title(f"{below} {word}", from_text(below), field))
        else:
            titles += titles_of([below or above])
    return titles
