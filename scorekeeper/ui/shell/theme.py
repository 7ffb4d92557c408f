"""The look: paper and ink by day and by night, felt for big moments, marigold for the lead."""

from dataclasses import fields

import flet as ft

from scorekeeper import fonts

REGULAR, STRONG = "Inter", "Inter SemiBold"
FONTS = {REGULAR: "fonts/Inter-Regular.ttf", STRONG: "fonts/Inter-SemiBold.ttf"}
# For the Linux window. A span that names its font, and a canvas, do not get them from the theme.
FALLBACKS = {file.stem: f"fonts/{file.name}" for file in (*fonts.NOTO.values(), fonts.EMOJI)}

TARGET = 48  # The least size of anything that is tapped.
RADIUS = 12
# For a rounded box whose content stays inside it. Flet would clip it, in every frame.
UNCLIPPED = ft.ClipBehavior.NONE
COLUMN = 560  # The widest that a column of text or controls gets.

# Roles, which the client resolves by the theme in use.
PAPER = ft.Colors.SURFACE
TRAY = ft.Colors.SURFACE_CONTAINER
PILL = ft.Colors.SURFACE_CONTAINER_HIGHEST
CARD = ft.Colors.SURFACE_BRIGHT
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
EDGE = ft.Colors.OUTLINE
RULE = ft.Colors.OUTLINE_VARIANT
ACCENT = ft.Colors.PRIMARY
ON_ACCENT = ft.Colors.ON_PRIMARY
TINT = ft.Colors.PRIMARY_CONTAINER
ON_TINT = ft.Colors.ON_PRIMARY_CONTAINER
MISS = ft.Colors.ERROR
ALERT = ft.Colors.ERROR_CONTAINER
ON_ALERT = ft.Colors.ON_ERROR_CONTAINER

# The same in both themes.
FELT, FELT_KEY, ON_FELT, ON_FELT_MUTED = "#14503F", "#216652", "#FFFFFF", "#D3EADF"
MARIGOLD, ON_MARIGOLD = "#FFD166", "#20241F"

# Each role by day, then by night.
PALETTE = {
    "surface": ("#FAF7F0", "#141816"),
    "surface_container": ("#EFEADD", "#1C221F"),
    "surface_container_highest": ("#E4DFD0", "#2F3732"),
    "surface_bright": ("#FFFFFF", "#29312C"),
    "on_surface": ("#20241F", "#E9ECE5"),
    "on_surface_variant": ("#5A6159", "#ABB4AA"),
    "outline": ("#7A8077", "#7F897F"),
    "outline_variant": ("#DDD8CB", "#333B36"),
    "primary": ("#1B6A55", "#7FD1B4"),
    "on_primary": ("#FFFFFF", "#06281E"),
    "primary_container": ("#D6EADF", "#1B4135"),
    "on_primary_container": ("#0C3A2D", "#C4F0DF"),
    "error": ("#A3341F", "#F5A792"),
    "error_container": ("#F8E1D8", "#4B2118"),
    "on_error_container": ("#5F1A0C", "#FFDCD2"),
}

# A button with no style of its own is clear, as a sheet's cells are. Flet would otherwise go
# through the same style for each cell, and send it with each.
CELL = ft.ButtonStyle(
    bgcolor=ft.Colors.TRANSPARENT,
    side={ft.ControlState.FOCUSED: ft.BorderSide(2, INK)},
    shape=ft.RoundedRectangleBorder(radius=10),
    padding=0,
    animation_duration=0,
)


def theme(*, dark: bool, fallbacks: list[str] | None = None) -> ft.Theme:
    """`fallbacks` are the fonts to try for a letter that Inter lacks."""
    # Each takes the place of the theme's own style, so it repeats the font and the colour.
    ink = PALETTE["on_surface"][dark]
    style = ft.TextStyle(color=ink, font_family=REGULAR, font_family_fallback=fallbacks)
    roles = (role.name for role in fields(ft.TextTheme) if not role.name.startswith("_"))
    return ft.Theme(
        font_family=REGULAR,
        text_theme=ft.TextTheme(**dict.fromkeys(roles, style)) if fallbacks else None,
        color_scheme=ft.ColorScheme(**{role: pair[dark] for role, pair in PALETTE.items()}),
        text_button_theme=ft.TextButtonTheme(style=CELL),
        scaffold_bgcolor=PALETTE["surface"][dark],
        visual_density=ft.VisualDensity.STANDARD,
        splash_color=ft.Colors.TRANSPARENT,
    )
