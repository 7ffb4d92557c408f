"""Helpers for looking at a screen, and for a data folder that already holds games."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from msgspec.structs import replace

from scorekeeper.club.library import Backup
from scorekeeper.club.people import People, merged
from scorekeeper.present.scoresheet import scoresheet_of
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.text.dates import day_text
from tests.tables import people_of


def to_day(day, shown=None):
    """The taps that pick a day in English, from the month of `shown` or of today."""
    shown = shown or date.today()
    months = 12 * (day.year - shown.year) + day.month - shown.month
    way = "later" if months > 0 else "earlier"
    years, months = divmod(abs(months), 12)
    return [*[f"A year {way}"] * years, *[f"A month {way}"] * months, day_text(day)]


def starts(text):
    return re.compile(f"^{re.escape(text)}")


def club_backup(*games, **parts):
    """Games that were made up one by one, as a club holds them: namesakes are one person."""
    played = {one.id: (one, game.when) for game in games for one in people_of(game)}
    first, people = {}, []
    for _id, (person, when) in sorted(played.items()):
        if (head := first.setdefault(person.name, person.id)) != person.id:
            person = merged(person, head, "test", person.name)
        people.append(replace(person, last_played=when))
    return Backup(games, tuple(people), **parts)


def stock(folder, *games, backup=None):
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as thread:
        restore = Session(DiskFolder(folder)).restore(backup or club_backup(*games))
        thread.submit(asyncio.run, restore).result()
    return folder


def names_in(backup):
    """Who played each of its games."""
    people = People.of(backup.people)
    return [scoresheet_of(game, people).names for game in backup.games]


def in_view(phone, locator):
    size, box = phone.page.viewport_size, locator.bounding_box()
    return (
        min(box["x"], box["y"]) >= 0
        and box["x"] + box["width"] <= size["width"] + 1
        and box["y"] + box["height"] <= size["height"] + 1
    )


def scroll(phone, pixels):
    phone.settle()
    phone.page.mouse.move(4, phone.page.viewport_size["height"] / 2)
    phone.page.mouse.wheel(0, pixels)
    phone.frames(4)
    phone.settle()


def double_the_text(phone):
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.frames(4)
    phone.settle()


def switch(phone, name):
    phone.touch(phone.page.get_by_role("switch", name=name))
    phone.settle()


def see_totals(phone, *totals):
    phone.see(*(f"{name} total {total}" for name, total in zip(phone.players, totals, strict=True)))
