"""The real app on a real folder, for tests that tap."""

import asyncio
import pkgutil
import re
from functools import wraps
from importlib import import_module

from scorekeeper import ui
from scorekeeper.club.library import Settings
from scorekeeper.session import Session
from scorekeeper.ui.shell.screen import Screen
from tests.browser.screens import club_backup
from tests.storage.folders import FailingFolder
from tests.ui.headless import Headless


def asynchronous(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def starts(text):
    return re.compile(f"^{re.escape(text)}")


RULES = starts("Rules: ")  # The line of rules at set-up.


async def open_with(path, *games, sets=(), **options):
    folder = FailingFolder(path)
    session = Session(folder)
    await session.restore(club_backup(*games, settings=Settings(currency="Rs")))
    for rules in sets:
        await session.rule_sets.save(rules)
    app = await Headless.open(session, **options)
    app.folder = folder
    return app


async def restart(app):
    return await open_with(app.folder.path)


def latest(app):
    """The sheet of the newest game."""
    return app.session.sheet(next(app.session.games()).id)


def plain(app):
    """The screen's lines, with ordinary spaces."""
    return [line.replace("\xa0", " ") for line in app.read()]


def totals(app):
    """From the left on the sheet. The result lists them by place, so there they go by name."""
    lines = [line for line in app.read() if re.search(r"\w total -?\d", line)]
    return [float(line.split()[-1]) for line in (sorted(lines) if "Sheet" in app.read() else lines)]


async def name_players(app, *names):
    for seat, name in enumerate(names, 1):
        await app.type(f"Player {seat}", name)


def scorers_screens():
    """Every kind of screen that has an address, less the watchers'."""
    for module in pkgutil.walk_packages(ui.__path__, "scorekeeper.ui."):
        import_module(module.name)

    def below(kind):
        return {screen for sub in kind.__subclasses__() for screen in (sub, *below(sub))}

    return {screen for screen in below(Screen) if screen.slug and "watch" not in screen.__module__}
