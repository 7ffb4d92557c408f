"""The fonts that we ship, and which of them a text needs."""

from pathlib import Path

FONTS = Path(__file__).parent / "assets" / "fonts"

# Each Noto Sans font, by the Unicode blocks (first and last character) that it is used for.
_BLOCKS = {
    "Devanagari": [("\u0900", "\u097f"), ("\ua8e0", "\ua8ff")],
    "Bengali": [("\u0980", "\u09ff")],
    "Gurmukhi": [("\u0a00", "\u0a7f")],
    "Gujarati": [("\u0a80", "\u0aff")],
    "Oriya": [("\u0b00", "\u0b7f")],
    "Tamil": [("\u0b80", "\u0bff")],
    "Telugu": [("\u0c00", "\u0c7f")],
    "Kannada": [("\u0c80", "\u0cff")],
    "Malayalam": [("\u0d00", "\u0d7f")],
    "Arabic": [
        ("\u0600", "\u06ff"),
        ("\u0750", "\u077f"),
        ("\u08a0", "\u08ff"),
        ("\ufb50", "\ufdff"),
        ("\ufe70", "\ufefc"),
    ],
}
NOTO = {script: FONTS / f"NotoSans{script}-Regular.ttf" for script in _BLOCKS}
EMOJI = FONTS / "NotoColorEmoji.ttf"
# For paper. To embed the coloured pictures, fpdf2 needs Pillow, which the offline app lacks.
DRAWN_EMOJI = FONTS / "NotoEmoji-SemiBold.ttf"


def files_for(text: str) -> list[Path]:
    """The Noto files that `text` needs beyond Inter, always in the same order."""
    characters = set(text)
    return [
        NOTO[script]
        for script, blocks in _BLOCKS.items()
        if any(first <= character <= last for first, last in blocks for character in characters)
    ]
