"""The text size in Settings."""

import flet as ft
import pytest

from scorekeeper.ui.shell.text_size import zoom_for
from tests.tables import REFERENCE, game_of
from tests.ui.apps import asynchronous, open_with, restart, starts
from tests.ui.headless import names, walk

STAKES = {"stakes": {"on": True}}
TOUR = [
    *(2, 4, 5, 2, 1, "Table display", "Back", starts("Round 2, Bikash"), "Done", 4, 6, 2),
    *("Share", "More ways", starts("The full sheet"), "Back", "Back", "Back", "Back", "Standings"),
    *("Back", "Past games", "Back", "Players", "Asha", "Rename"),
]


def sizes(app):
    """Of all the words on the screen, before the device enlarges them."""
    for control in walk(app.page.views[0]):
        if isinstance(control, ft.Text) and (control.value or control.spans) != " ":
            yield control.size or (control.style.size if control.style else None) or 14
            yield from (span.style.size for span in control.spans or () if span.style)
        elif isinstance(control, ft.TextButton) and isinstance(control.content, str):
            yield control.style.text_style.size
        elif isinstance(control, ft.TextField):
            yield control.text_size or 16


@asynchronous
async def test_the_largest_size_is_what_a_device_at_150_percent_shows(tmp_path):
    game = game_of(REFERENCE[:4], STAKES, first_dealer=3)

    async def shown(folder, text_size, device):
        app = await open_with(tmp_path / folder, game)
        await app.session.change_settings(text_size=text_size)
        probe = next(c for c in walk(app.page) if getattr(c, "on_size_change", None))
        await app.send(probe, "size_change", {"w": 4, "h": 16 * device})
        screens = []
        for step in TOUR:
            await app.tap(step)
            screens.append([round(size * device, 1) for size in sizes(app)])
        return screens

    assert await shown("app", "largest", 1) == await shown("device", "normal", 1.5)


@asynchronous
async def test_the_size_is_kept_and_makes_the_name_in_the_prompt_large(tmp_path):
    app = await open_with(tmp_path, game_of())
    usual = list(sizes(app))
    await app.tap("Back", "Settings", "Largest")
    app = await restart(app)
    prompt = next(
        c for c in walk(app.page) if names(c) == ["Bikash to call"] and hasattr(c, "spans")
    )
    name, rest = prompt.spans
    assert (name.text, name.style.size, rest.text) == ("Bikash", pytest.approx(42), " to call")
    await app.session.change_settings(text_size="normal")
    await app.settle()
    assert list(sizes(app)) == usual


@pytest.mark.parametrize(("device", "both"), [(1, 1.5), (1.2, 1.8), (1.6, 2), (2.5, 2.5)])
def test_it_adds_to_the_devices_size_only_as_far_as_the_screens_allow(device, both):
    assert device * zoom_for("largest", device) == pytest.approx(both)
