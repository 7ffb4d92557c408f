"""What differs in a packaged app and in the desktop window."""

import asyncio
import tracemalloc
from dataclasses import fields
from datetime import date

import flet as ft
import pytest
from flet import canvas

from scorekeeper.fonts import FONTS
from scorekeeper.formats.backup import read_backup
from scorekeeper.formats.limits import MAX_BACKUP_BYTES
from scorekeeper.hosting import published
from scorekeeper.hosting.window import native_host
from scorekeeper.session import Session
from scorekeeper.storage import DiskFolder
from scorekeeper.ui.shell.host import Host
from tests.browser.screens import club_backup, names_in, starts
from tests.native.phone import NativeApp
from tests.tables import NAMES, REFERENCE, game_of
from tests.ui.apps import asynchronous
from tests.ui.headless import clock, walk

BACKUP = starts("Make a backup")
BRING_IN = "Receive", "Choose a file"
TO_CSV = "Result", "Share", "More ways", "CSV"


async def open_on(path, platform, **host):
    session = Session(DiskFolder(path / "data"))
    await session.restore(club_backup(game_of(REFERENCE)))
    return await NativeApp.open(session, Host(**host), platform=platform)


@asynchronous
async def test_the_linux_window_falls_back_to_our_fonts_in_every_text_style(tmp_path):
    app = await open_on(tmp_path, ft.PagePlatform.LINUX)
    await app.tap("Result")
    page = app.page
    assert all((FONTS.parent / file).is_file() for file in page.fonts.values())
    chart = next(control for control in walk(page) if isinstance(control, canvas.Canvas))
    labels = [shape.style for shape in chart.shapes if isinstance(shape, canvas.Text)]
    for theme in (page.theme, page.dark_theme):
        styles = [getattr(theme.text_theme, style.name) for style in fields(ft.TextTheme)]
        for style in (*styles, *labels):
            files = " ".join(page.fonts[family] for family in style.font_family_fallback)
            assert "Devanagari" in files and "Bengali" in files


@asynchronous
async def test_the_linux_window_keeps_our_fonts_in_texts_of_several_spans(tmp_path):
    session = Session(DiskFolder(tmp_path))
    await session.restore(club_backup(game_of(REFERENCE[:1])))
    await session.change_settings(text_size="largest")
    app = await NativeApp.open(session, Host(), platform=ft.PagePlatform.LINUX)
    await app.tap(3, 3, 3, 3)
    texts = [control for control in walk(app.page) if getattr(control, "spans", None)]
    spans = [span for text in texts for span in text.spans]
    assert {"\n3/3", "\nmade it"} < {span.text for span in spans}
    assert any(text.value == "Tricks for " for text in texts)

    assert all(text.theme_style for text in texts)
    for style in (span.style for span in spans if span.style and span.style.font_family):
        files = " ".join(app.page.fonts[family] for family in style.font_family_fallback)
        assert "Devanagari" in files and "Bengali" in files


@asynchronous
async def test_with_no_file_dialog_a_backup_goes_to_downloads_and_the_cause_is_given(tmp_path):
    taken = tmp_path / f"scorekeeper-backup-{date.today()}.json"
    taken.write_text("Another file")
    app = await open_on(tmp_path, ft.PagePlatform.LINUX, downloads=tmp_path)
    app.refused.add("save_file")
    await app.tap("Settings")
    clock.now += 1
    saving = asyncio.create_task(app.flet.dispatch_event(app.button(BACKUP)._i, "click", None))
    await app.settle()

    saved = taken.with_stem(f"{taken.stem}-2")
    assert names_in(read_backup(saved.read_bytes())) == [NAMES[:4]]
    assert taken.read_text() == "Another file"
    dialog = app.dialog()
    assert str(saved) in dialog.content.value
    assert "Install xdg-desktop-portal" in dialog.content.value
    await app.send(dialog.actions[0], "click")
    await saving
    assert app.session.settings.backup_asked


@asynchronous
async def test_a_backup_that_can_be_saved_nowhere_does_not_count(tmp_path):
    (tmp_path / "downloads").write_text("Not a folder")
    app = await open_on(tmp_path, ft.PagePlatform.LINUX, downloads=tmp_path / "downloads")
    app.refused.add("save_file")
    await app.tap("Settings", BACKUP)
    assert app.says("The file could not be saved. The file dialog did not work.")
    assert not app.session.settings.backup_asked


@asynchronous
async def test_an_ipads_share_sheet_has_a_place_to_point_at_and_gives_way_to_saving(tmp_path):
    app = await open_on(tmp_path, ft.PagePlatform.IOS, can_share=True)
    await app.tap(*TO_CSV)
    assert app.sent_out("share_position_origin") == {"x": 180, "y": 320}
    assert "save_file" not in app.calls

    app.refused.add("share_files")
    await app.tap(TO_CSV[-1])
    assert "save_file" in app.calls
    assert app.files[0] == app.files[1]


@asynchronous
async def test_a_picked_film_is_refused_without_being_read_whole(tmp_path):
    film = tmp_path / "film.json"
    with film.open("wb") as sparse:
        sparse.truncate(3 * 2**30)
    app = await open_on(tmp_path, ft.PagePlatform.ANDROID)
    await app.tap(*BRING_IN[:-1])
    tracemalloc.start()
    try:
        await app.pick_file(BRING_IN[-1], film)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert app.says("64 MB")
    assert peak < 3 * MAX_BACKUP_BYTES


@asynchronous
async def test_a_picked_file_that_has_gone_is_named(tmp_path):
    app = await open_on(tmp_path, ft.PagePlatform.ANDROID)
    await app.tap(*BRING_IN[:-1])
    await app.pick_file(BRING_IN[-1], tmp_path / "gone.json")
    assert app.says("gone.json: The file could not be read.")


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("https://example.org/scores\n", "https://example.org/scores/"),
        ("https://example.org/#/game", "https://example.org/"),
        ("http://example.org/", None),
        ("\n", None),  # As the workflow writes it where the repository names none.
    ],
)
def test_links_open_the_address_that_the_build_wrote(tmp_path, monkeypatch, written, address):
    monkeypatch.delenv("SCOREKEEPER_LINK_ADDRESS", raising=False)
    monkeypatch.setattr(published, "_FILE", tmp_path / "published.txt")
    (tmp_path / "published.txt").write_text(written)
    assert native_host().link_address == address
