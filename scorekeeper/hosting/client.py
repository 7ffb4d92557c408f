"""Flet's web client as we hand it out. Every change to it is made here.

`files()` is the whole site, for the server and the offline app alike. All its addresses are
relative, so it works under any path that ends in a slash, and it asks no other host for anything.
"""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from scorekeeper import fonts

NAME = "Scorekeeper"
DESCRIPTION = "A score pad for Call Break and Call Bridge"
ASSETS = fonts.FONTS.parent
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
)
# Loaded before the first frame, so that no text is drawn in one font and then in another.
_FIRST_FONTS = {
    "MaterialIcons": "fonts/MaterialIcons-Regular.otf",
    "Roboto": "fonts/roboto.woff2",  # Without it, Flutter asks Google for it.
    "Inter": "../fonts/Inter-Regular.ttf",
    "Inter SemiBold": "../fonts/Inter-SemiBold.ttf",
}

_SETTINGS = f"""<meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="theme-color" content="{_PAPER}" media="(prefers-color-scheme: light)">
  <meta name="theme-color" content="{_NIGHT}" media="(prefers-color-scheme: dark)">
  <script>
    Object.assign(flet, {{
      noCdn: true,
      webRenderer: "canvaskit",
      routeUrlStrategy: "hash",
      entrypointBaseUrl: new URL(".", document.baseURI).pathname,
      assetBase: document.baseURI,
      webSocketEndpoint: new URL("ws", document.baseURI).pathname,
      canvasKitBaseUrl: "canvaskit/",
      fontFallbackBaseUrl: "fonts/",
    }});
  </script>
  <script src="back.js"></script>"""

_LOADING = f"""<style>
    :root {{ color-scheme: light dark; --page: {_PAPER}; --ink: #20241F; --accent: #1B6A55; }}
    @media (prefers-color-scheme: dark) {{
      :root {{ --page: {_NIGHT}; --ink: {_PAPER}; --accent: #7FD1B4; }}
    }}
    body, #loading {{ background: var(--page); }}
    #loading {{
      position: fixed; inset: 0; z-index: 1; display: grid; place-content: center; gap: 20px;
      justify-items: center; padding: 32px; color: var(--ink); font: 16px/1.4 system-ui, sans-serif;
    }}
    #loading h1 {{ margin: 0; font-size: 22px; font-weight: 600; }}
    #loading p {{ margin: 0; max-width: 20em; min-height: 4.2em; text-align: center; }}
    #loading progress {{ width: 180px; accent-color: var(--accent); }}
    #loading button {{
      min-height: 48px; padding: 0 28px; border: 0; border-radius: 24px; cursor: pointer;
      background: var(--accent); color: var(--page); font: inherit; font-weight: 600;
    }}
  </style>
  <div id="loading">
    <img src="icon.svg" width="96" height="96" alt="">
    <h1 id="name">{NAME}</h1>
    <progress aria-labelledby="name"></progress>
    <p role="status"></p>
  </div>"""


class ClientChanged(RuntimeError):
    """The installed Flet is not the one that our changes were written for."""


def files(scripts: str | None = None) -> dict[str, Path | bytes]:
    """Each file of the site, by its address under the site's root (`index.html`, `fonts/...`).

    By default the page connects to the websocket `ws` beside it. The offline app passes the
    `scripts` (HTML) that run Python in the browser and then start `flutter_bootstrap.js`.
    """
    ours = (path for path in sorted(ASSETS.rglob("*")) if path.is_file())
    return {
        **{name: original(name) for name in _KEPT},
        **{path.relative_to(ASSETS).as_posix(): path for path in ours},
        "index.html": _page(scripts),
        "manifest.json": _manifest(),
        "flutter_bootstrap.js": _bootstrap(),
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


def _changed(name: str, changes: dict[str, str]) -> bytes:
    """A file of the client, with each pattern replaced. Each must match exactly once."""
    text = original(name).read_text(encoding="utf-8")
    for pattern, replacement in changes.items():
        text, count = re.subn(pattern, replacement, text, flags=re.DOTALL)
        if count != 1:
            raise ClientChanged(f"Flet's {name} has {count} matches for {pattern!r}, not one.")
    return text.encode()


def _page(scripts: str | None) -> bytes:
    return _changed(
        "index.html",
        {
            '<base href="/">': '<base href="./">',
            "<title>Flet</title>": f"<title>{NAME}</title>",
            'content="Flet"': f'content="{NAME}"',
            r'content="Flet application\."': f'content="{DESCRIPTION}"',
            r'<!-- fletAppConfig -->\s*<script src="python\.js"></script>': _SETTINGS,
            '<div id="loading".*?</div>': _LOADING,
            r'<script src="flutter_bootstrap\.js" async></script>': (
                scripts.replace("\\", r"\\") if scripts else r"\g<0>"
            ),
        },
    )


def _manifest() -> bytes:
    manifest = json.loads(original("manifest.json").read_bytes()) | {
        "name": NAME,
        "short_name": NAME,
        "description": DESCRIPTION,
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "orientation": "any",
    }
    for icon in manifest["icons"]:
        if not (ASSETS / icon["src"]).is_file():
            raise ClientChanged(f"Flet's manifest names {icon['src']}, which we do not have.")
    return json.dumps(manifest, indent=2).encode()


def _bootstrap() -> bytes:
    return _changed(
        "flutter_bootstrap.js",
        {
            # Flutter's own service worker would take the place of ours, and then remove itself.
            r"serviceWorkerSettings: \{.*?\},": "",
            # The one build of CanvasKit that runs in every browser.
            r"var flutterConfig = \{": r'\g<0> canvasKitVariant: "full",',
            # The offline app keeps the loading screen up until Python has drawn something.
            r"document\.getElementById\('loading'\)\?\.remove\(\)": (
                r"Promise.resolve(flet.firstScreen).then(() => \g<0>)"
            ),
        },
    )


def _program() -> bytes:
    return _changed(
        "main.dart.js",
        {
            # Rive, which we do not use, fetches its runtime from a CDN at every start.
            r"vd\(\)\{A\.aCV\(\)\}": "vd(){}",
            # Flutter fetches a Noto font when a text first needs it. Give it our files...
            **{
                rf'("Noto Sans {script}"),"[^"]+\.woff2"': rf'\1,"{file.name}"'
                for script, file in fonts.NOTO.items()
            },
            # ...and let it choose no others: it would ask for a missing one again and again.
            r"l\.push\(r\[m\]\)(?=\nq=m\np=0)": r'if(r[m].b.endsWith(".ttf"))\g<0>',
            # Unseen debug lines spell out each message, which for a backup can take a minute.
            r'\$\.Z\.\$1\("Received message: [^\n]*': "",
            r'\$\.Z\.\$1\("_send: [^\n]*': "",
            r'\$\.Z\.\$1\(p\.b\+"\("\+p\.a\+"\)\."\+a\+[^\n]*': "",
            r'\$\.Z\.\$1\("FilePicker\."\+a[^\n]*': "",
            # A button darkens at once. Its ripple and fades would repaint for most of a second.
            r"p=o\.b3V\(q\)\n.*?o\.e=p\n": "",
            r"(?<=aNl\(a\)\{)switch.*?return B\.fd\}": "return B.Q",
            r"B\.Q=new A\.bo\(0\)": r"\g<0>",
            # Unchanged, but the offline app stands in for these three.
            **{rf"v\.G\.js{call}\(": r"\g<0>" for call in ("Connect", "Send", "Disconnect")},
        },
    )
