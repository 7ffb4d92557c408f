"""The tours that `python -m tests.pictures` draws."""

from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.ui.shell.display import Display
from tests.browser.screens import starts
from tests.pictures.serve import EVERYTHING
from tests.pictures.tours import TOURS, Stop, Upload
from tests.ui.apps import asynchronous, scorers_screens
from tests.ui.headless import Headless


@asynchronous
async def test_the_tours_stop_at_every_screen(tmp_path, monkeypatch):
    displays, made, seen = [], Display.__init__, set()
    monkeypatch.setattr(
        Display, "__init__", lambda self, *a, **k: (displays.append(self), made(self, *a, **k))[1]
    )
    for name, tour in TOURS.items():
        stored, steps = tour()
        session = Session(DiskFolder(tmp_path / name))
        await session.restore(stored)
        app = await Headless.open(session, EVERYTHING)
        for step in steps:
            if isinstance(step, Stop):
                seen.add(type(displays[-1].context.nav.top))
            elif isinstance(step, Upload):
                await app.pick(starts(step.button), "file", step.data)
            else:
                await app.tap(step)
        await app.close()
    assert scorers_screens() - seen == set()
