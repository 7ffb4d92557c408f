"""Flet's web client as we hand it out, in our own page.

docs/maintaining/flet.md lists what we rely on.

`files()` is the whole site, for the server and the offline app alike. All its addresses are
relative, so it works under any path that ends in a slash, and it asks no other host for anything.
"""

import json
import re
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from string import Template

from scorekeeper import fonts
from scorekeeper.i18n import LANGUAGES, N_, Locale, _, using_locale

NAME = "Scorekeeper"
DESCRIPTION = "A score pad for Call Break and Call Bridge"
ASSETS = fonts.FONTS.parent
_WEB = Path(__file__).parent / "web"
_PAPER, _NIGHT = "#FAF7F0", "#141816"

# Taken as they are. The rest is other renderers, debug symbols and controls that we do not use.
_KEPT = (
    "assets/AssetManifest.bin",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "canvaskit/chromium/canvaskit.js",  # Smaller, as it uses Chromium's own codecs and word breaks.
    "canvaskit/chromium/canvaskit.wasm",
)
# Loaded before the first frame, so that no text is drawn in one font and then in another.
_FIRST_FONTS = {
    "MaterialIcons": "fonts/MaterialIcons-Regular.otf",
    "Roboto": "fonts/roboto.woff2",  # Without it, Flutter asks Google for it.
    "Inter": "../fonts/Inter-Regular.ttf",
    "Inter SemiBold": "../fonts/Inter-SemiBold.ttf",
}
# What the loading screen says, in web/loading.js.
_TEXTS = {
    "stalled": N_("This is taking longer than it should."),
    "startFailed": N_("The app could not start. Your games have not been changed."),
    "retry": N_("Try again"),
}
_START = '<script src="flutter_bootstrap.js" async></script>'


class ClientChanged(RuntimeError):
    """The installed Flet is not the one that our changes were written for."""


def files(
    scripts: str = _START, texts: Mapping[str, str] = {}, manifest: Mapping[str, object] = {}
) -> dict[str, Path | bytes]:
    """Each file of the site, by its address under the site's root (`index.html`, `fonts/...`).

    By default the page connects to the websocket `ws` beside it. The offline app passes the
    `scripts` (HTML) that run Python in the browser and then start `flutter_bootstrap.js`, more
    `texts` for the loading screen, and more entries for the `manifest`.
    """
    ours = (path for path in sorted(ASSETS.rglob("*")) if path.is_file())
    start = [_WEB / "back.js", _WEB / "picker.js", _WEB / "taps.js", original("flutter.js")]
    return {
        **{name: original(name) for name in _KEPT},
        **{path.relative_to(ASSETS).as_posix(): path for path in ours},
        "index.html": _page(scripts, {**_TEXTS, **texts}),
        "manifest.json": _manifest(manifest),
        "flutter_bootstrap.js": b"\n".join(
            script.read_bytes() for script in (*start, _WEB / "flutter_bootstrap.js")
        ),
        "main.dart.js": _program(),
        "assets/FontManifest.json": json.dumps(
            [{"family": name, "fonts": [{"asset": file}]} for name, file in _FIRST_FONTS.items()]
        ).encode(),
    }


def original(name: str) -> Path:
    """A file of the client as Flet ships it."""
    package = find_spec("flet_web")
    if not package or not package.origin:
        raise ClientChanged("flet-web is not installed.")
    path = Path(package.origin).parent / "web" / name
    if not path.is_file():
        raise ClientChanged(f"Flet's web client no longer has {name}.")
    return path


def _page(scripts: str, texts: Mapping[str, str]) -> bytes:
    translated = {}
    for language in LANGUAGES:
        with using_locale(Locale(language)):
            translated[language] = {key: _(text) for key, text in texts.items()}
    page = Template((_WEB / "index.html").read_text("utf-8")).substitute(
        name=NAME,
        description=DESCRIPTION,
        paper=_PAPER,
        night=_NIGHT,
        texts=json.dumps(translated, ensure_ascii=False).replace("<", r"\u003c"),
        loading=(_WEB / "loading.js").read_text("utf-8"),
        scripts=scripts,
    )
    return page.encode()


def _manifest(more: Mapping[str, object]) -> bytes:
    icons = [
        {"src": f"icons/{name}-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for name, purpose in (("icon", "any"), ("icon-maskable", "maskable"))
        for size in (192, 512)
    ]
    # No "orientation": any value overrides the phone's rotation lock.
    manifest = {
        "name": NAME,
        "short_name": NAME,
        "description": DESCRIPTION,
        "start_url": ".",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
        **more,
    }
    return json.dumps(manifest, indent=2).encode()


def _program() -> bytes:
    """Six lines are changed. No pattern holds a name that Flet's compiler made up."""
    program = original("main.dart.js").read_bytes()
    changes: list[tuple[int, int, bytes]] = []  # Made all at once, since each copy is 10 MB.

    def change(pattern: str, replacement: str, times: int) -> None:
        found = list(re.finditer(pattern.encode(), program))
        if (count := len(found)) != times:
            raise ClientChanged(f"Flet's client has {count} matches for {pattern!r}, not {times}.")
        changes.extend((*match.span(), match.expand(replacement.encode())) for match in found)

    # Flutter fetches a Noto font when a text first needs it. Its list, one line, gets our files.
    for script, font in fonts.NOTO.items():
        change(rf'("Noto Sans {script}"),"[^"]+\.woff2"', rf'\1,"{font.name}"', 1)
    # Its list starts with emoji, in twelve parts. We have one file, which stands for them all.
    change(r'("Noto Color Emoji \d+"),"[^"]+\.woff2"', rf'\1,"{fonts.EMOJI.name}"', 12)
    # It may choose no others: it would ask for a missing file 45 times a second. The emoji font
    # gives way to a script's, as both have the joiners.
    change(
        r"(-97\)\)\+1\n)(\w+)\.push\(((\w+)\[(\w+)\])\)",
        r'\1if(Object.values(\3).some(v=>typeof v=="string"&&v.endsWith(".ttf")))'
        r"{if(\2[0]===\4[0])\2.shift();\2.push(\5<12?\4[0]:\3)}",
        1,
    )
    # Four debug lines, never shown, spell out each message: for a backup that can take a minute.
    method_call = r'[\w.]+\+"\("\+[\w.]+\+"\)\."\+\w+\+"\("'
    spelt = rf'"Received message: "|"_send: "|"FilePicker\."\+|{method_call}'
    change(rf"\$\.\w+\.\$1\((?:{spelt})[^\n]*", "", 4)
    # Unchanged, but the offline app stands in for these.
    change(r"\.js(?:Connect|Send|Disconnect)\(", r"\g<0>", 3)

    pieces: list[bytes | memoryview] = []
    whole, done = memoryview(program), 0
    for start, end, replacement in sorted(changes):
        pieces += whole[done:start], replacement
        done = end
    return b"".join([*pieces, whole[done:]])
