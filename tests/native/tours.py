"""What is done on the phone. Nothing here can import pytest, or any library that it lacks."""

import io
from dataclasses import replace
from importlib.util import find_spec

import flet as ft
import openpyxl

from scorekeeper.formats.backup import read_backup
from scorekeeper.formats.handover import read_code, write_code
from scorekeeper.hosting.window import native_host
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.text.dates import BIKRAM_MONTHS
from tests.browser.screens import club_backup, names_in, starts
from tests.formats.samples import CLEAN
from tests.native.phone import NativeApp
from tests.pictures.tours import TOURS, Stop, Upload
from tests.tables import NAMES, REFERENCE, game_of
from tests.ui.hosts import offline_app


async def _open(folder, stored=None, **host):
    session = Session(DiskFolder(folder))
    if stored:
        await session.restore(stored)
    host = replace(native_host(), **host)
    return await NativeApp.open(session, host, platform=ft.PagePlatform.ANDROID)


async def _read_in_nepali(app):
    """With Bikram Sambat dates, whose library opens a file of its own."""
    await app.session.change_settings(language="ne", bikram_sambat=True)
    await app.settle()
    read = " ".join(app.read())
    await app.session.change_settings(language="en", bikram_sambat=False)
    await app.settle()
    return read


async def screens(folder):
    # The tours also pass the two screens that only other hosts lead to.
    installed = offline_app()
    read = ""
    for name, tour in TOURS.items():
        stored, steps = tour()
        app = await _open(
            folder / name,
            stored,
            watch_link=str,
            offline_app=installed,
            link_address=installed.address,
        )
        for step in steps:
            if isinstance(step, Stop):
                read += await _read_in_nepali(app)
            elif isinstance(step, Upload):
                (folder / "file").write_bytes(step.data)
                await app.pick_file(step.button, folder / "file")
            else:
                await app.tap(step)
        await app.close()
    assert any(month in read for month in BIKRAM_MONTHS)


async def _sent(app, button, folder):
    before = len(app.files)
    await app.tap(button)
    [(name, data)] = app.files[before:]
    (folder / name).write_bytes(data)
    return folder / name


async def files(folder):
    assert not any(map(find_spec, ("flet_web", "fpdf", "uvicorn", "PIL", "pytest")))
    stored = club_backup(game_of(REFERENCE[:4]))
    app = await _open(folder / "one", stored)
    await app.tap("Menu", "Finish the game now", "Share", "More ways")
    assert app.says("This app cannot make a PDF.")
    sheets = [await _sent(app, kind, folder) for kind in ("Excel", "CSV")]
    assert "Chandra" in (await _sent(app, "JSON", folder)).read_text("utf-8")
    await app.tap("Back", "Text")
    assert "Chandra" in app.sent_out("text")
    await app.tap("Back", "Back", "Settings")
    backup = await _sent(app, starts("Make a backup"), folder)
    assert names_in(read_backup(backup.read_bytes())) == [NAMES[:4]]
    await app.tap(starts("Export all games"))
    assert "Chandra" in (await _sent(app, "CSV", folder)).read_text("utf-8")
    workbook = io.BytesIO((await _sent(app, "Excel", folder)).read_bytes())
    assert any("Chandra" in row for row in openpyxl.load_workbook(workbook).active.values)
    await app.close()

    app = await _open(folder / "two")
    await app.tap("Receive")
    # An old encoding takes another library to tell.
    (folder / "old.csv").write_bytes(CLEAN.replace("Asha", "Renée").encode("cp1252"))
    for sheet in (*sheets, folder / "old.csv"):
        await app.pick_file("Choose a file", sheet)
        assert app.says("Chandra total"), app.read()
        await app.tap("Back")
    await app.pick_file("Choose a file", backup)
    await app.tap("Accept")
    assert len(list(app.session.games())) == 1, app.read()
    await app.close()

    app = await _open(folder / "three")
    await app.tap("Receive")
    await app.type(
        "Or paste a link, or type a sheet", f"https://example.org/#/receive/{write_code(stored)}"
    )
    await app.tap("Open", "Accept")
    assert [game.id for game in app.session.games()] == [stored.games[0].id]
    await app.close()


async def hand_over(folder):
    stored = club_backup(game_of(REFERENCE[:4]))
    for name, address, send in (
        ("published", "https://example.org/", "Send the link"),
        ("unpublished", None, "Send the code"),
    ):
        app = await _open(folder / name, stored, link_address=address)
        await app.tap("Menu", "Share or hand over", "Hand over", send)
        assert app.says("QR code"), app.read()
        sent = app.sent_out("text")
        assert ("https://example.org/#/receive/" in sent) == bool(address)
        assert [game.id for game in read_code(sent).games] == [stored.games[0].id]
        await app.close()
