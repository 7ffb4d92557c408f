import pytest

from scorekeeper.club.colours import COLOURS
from scorekeeper.ui.shell import theme
from scorekeeper.ui.shell.theme import PALETTE

GROUNDS = ("surface", "surface_container", "surface_bright", "primary_container")
TEXT = [
    (ink, ground)
    for ink in ("on_surface", "on_surface_variant", "primary", "error")
    for ground in GROUNDS
]
TEXT += [(f"on_{ground}", ground) for ground in ("primary", "primary_container", "error_container")]
TEXT += [("on_surface", "error_container")]
EDGES = [("outline", ground) for ground in GROUNDS[:3]]


def luminance(color):
    channels = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colors):
    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT, 4.5), (EDGES, 3)])
def test_contrast_meets_wcag_aa(pairs, least, dark):
    for roles in pairs:
        assert contrast(*(PALETTE[role][dark] for role in roles)) >= least, roles


def test_felt_marigold_and_the_players_colours_meet_it_too():
    for felt in (theme.FELT, theme.FELT_KEY):
        for ink in (theme.ON_FELT, theme.ON_FELT_MUTED, theme.MARIGOLD):
            assert contrast(ink, felt) >= 4.5, (ink, felt)
    assert contrast(theme.ON_MARIGOLD, theme.MARIGOLD) >= 4.5
    for colour in COLOURS:
        assert contrast(theme.ON_FELT, colour) >= 4.5, colour
        assert all(contrast(colour, paper) >= 3 for paper in PALETTE["surface"]), colour
