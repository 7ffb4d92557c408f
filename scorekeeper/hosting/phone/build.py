"""Write the offline app's static site."""

import hashlib
import json
from pathlib import Path
from string import Template

from scorekeeper import fonts
from scorekeeper.errors import Refused
from scorekeeper.formats.exports import FORMATS
from scorekeeper.formats.limits import MAX_BACKUP_BYTES
from scorekeeper.hosting import client
from scorekeeper.hosting.phone import packages
from scorekeeper.i18n import N_, _
from scorekeeper.ui.share.hand_over import ROUTE

# Lists the site's files. The installed app reads it to find an update, and we to replace a site.
LISTING = "build.json"
_SCRIPTS = Path(__file__).parent / "web"
# Published, but of no use on the phone.
_NOT_INSTALLED = {"assets/NOTICES", "fonts/README.md", "icon.png", "service-worker.js"}
# Downloaded after the first screen. The scripts of the app's own languages cannot wait.
_LATER = {
    "libraries.bin",
    *(f"fonts/{file.name}" for file in (*fonts.NOTO.values(), fonts.EMOJI, fonts.DRAWN_EMOJI)),
} - {f"fonts/{fonts.NOTO[script].name}" for script in ("Devanagari", "Bengali")}
# Chromium starts on its own build of the renderer. It gets the full one later, in case an update
# of the browser takes away what its own needs.
_FULL_RENDERER, _CHROMIUM_RENDERER = "canvaskit/canvaskit.", "canvaskit/chromium/"
# Puts the installed app in Android's share sheet. The service worker takes what is posted.
_SHARE_TARGET = {
    "action": "share",
    "method": "POST",
    "enctype": "multipart/form-data",
    "params": {
        "text": "text",
        "url": "url",
        "files": [
            {
                "name": "file",
                "accept": [
                    *(f".{FORMATS[key].extension}" for key in ("json", "text", "csv", "xlsx")),
                    *(FORMATS[key].mime for key in ("json", "text", "csv", "xlsx")),
                    "application/octet-stream",  # As chat apps call a JSON file.
                ],
            }
        ],
    },
}

# What the page says before Python runs.
_TEXTS = {
    "downloading": N_("Downloading the app."),
    "complete": N_("All downloaded. The app now works offline."),
    "firstStart": N_("Getting ready. The next start will be quicker."),
    "downloadFailed": N_("The download stopped. Check the network, and that there is free space."),
    "storageLost": N_("The browser has lost touch with its storage. Your last tap was not saved."),
    "rescue": N_("Save the games to a file"),
    "tooOld": N_("This browser is too old for the app. Update it, or use another one."),
    "insecure": N_("Open this page at an https address, and not in a private window."),
    "chatBrowser": N_(
        "The app cannot be kept here. Open this page in Chrome or Safari, and not inside a chat app"
        " or in a private window."
    ),
    "sentLink": N_(
        "This link has opened in a browser, which keeps its games apart from the installed app."
        "\n\nCopy the link, open Scorekeeper from your home screen, tap Receive and paste it."
    ),
    "copyLink": N_("Copy the link"),
    "linkCopied": N_("Copied. Now open Scorekeeper, tap Receive and paste it."),
    "openHere": N_("Open it here instead"),
    "opening": N_("Working"),
    "safariTab": N_(
        "Before your first game, tap Share, then Add to Home Screen, and open the app from there."
        "\n\nGames that you score in Safari do not follow to the home screen, and Safari may clear"
        " them after a week without a visit."
    ),
    "stayInSafari": N_("Carry on in Safari"),
    "elsewhere": N_("Scorekeeper is already open in another tab or window."),
    "useHere": N_("Use it here"),
}


def build_site(directory: Path) -> None:
    """Write the site to a new or empty directory, or over an earlier build of it."""
    try:
        earlier = _earlier_files(directory)
        files = site_files()
        write_site(directory, files)
        for stale in earlier - {directory / name for name in files}:
            stale.unlink()
    except OSError as error:
        raise Refused(
            _("Could not write to {folder}: {reason}", folder=directory, reason=error.strerror)
        ) from error


def site_files() -> dict[str, bytes]:
    files = {
        **client.files(_page_scripts(), _TEXTS, {"share_target": _SHARE_TARGET}),
        **{script.name: script for script in _SCRIPTS.glob("*.js")},
        **packages.files(),
    }
    return {
        name: file if isinstance(file, bytes) else file.read_bytes()
        for name, file in sorted(files.items())
    }


def write_site(directory: Path, files: dict[str, bytes]) -> None:
    listed = {
        name: {
            "sha256": hashlib.sha256(data).hexdigest(),
            "size": len(data),
            "install": name not in _NOT_INSTALLED,
            "later": name in _LATER,
            **_by_browser(name),
        }
        for name, data in files.items()
    }
    version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:16]
    listing = {"app": client.NAME, "version": version, "files": listed}
    # The listing goes first, so that a build that is cut short can be run again.
    for name, data in {LISTING: json.dumps(listing, indent=1).encode(), **files}.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(data)


def _by_browser(name: str) -> dict[str, object]:
    """A renderer's entry in the listing. What is under "chromium" holds in that browser."""
    if name.startswith(_CHROMIUM_RENDERER):
        return {"install": False, "chromium": {"install": True}}
    return {"chromium": {"later": True}} if name.startswith(_FULL_RENDERER) else {}


def _earlier_files(directory: Path) -> set[Path]:
    """The files that an earlier build left here. No others are ever removed."""
    # Hidden files, such as .git, are neither ours nor in our way.
    if not directory.exists() or all(path.name.startswith(".") for path in directory.iterdir()):
        return set()
    try:
        listing = json.loads((directory / LISTING).read_bytes())
        names = set(listing["files"]) if listing["app"] == client.NAME else set()
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        names = set()
    if not names:
        raise Refused(
            _("{folder} already holds other files. Name a new or empty folder.", folder=directory)
        )
    return {
        path
        for path in directory.rglob("*")
        if path.is_file() and path.relative_to(directory).as_posix() in names
    }


def _page_scripts() -> str:
    font_files = sorted(path.name for path in fonts.FONTS.glob("*.ttf") if path != fonts.EMOJI)
    settings = json.dumps({"fonts": font_files, "largestFile": MAX_BACKUP_BYTES})
    page = Template((_SCRIPTS / "page.html").read_text("utf-8"))
    return page.substitute(settings=settings, link=json.dumps(f"#{ROUTE}"))
