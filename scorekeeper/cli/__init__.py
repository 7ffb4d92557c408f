"""The command line. Each command imports what it needs, so that `score` loads no Flet."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from scorekeeper.cli.files import STREAM
from scorekeeper.cli.score import score_sheet
from scorekeeper.errors import Refused
from scorekeeper.formats.exports import EXPORTS, FORMATS
from scorekeeper.i18n import _
from scorekeeper.rules import PRESETS, Rules

_REFUSED = 2
_INTERRUPTED = 130
_LAST_PORT = 65535


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        _run(args)
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scorekeeper",
        description=_("A score pad for Call Break and Call Bridge. With no command, it opens."),
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", dest="command")

    serve = commands.add_parser("serve", help=_("open the app in a browser, or on a phone"))
    serve.add_argument("--port", type=_port, metavar="N", help=_("the port to listen on"))
    serve.add_argument("--no-browser", action="store_true", help=_("do not open a browser"))
    serve.add_argument(
        "--lan",
        nargs="?",
        const=True,
        type=_address,
        metavar="ADDRESS",
        help=_("serve phones on this Wi-Fi, at ADDRESS if the computer has several"),
    )

    sheet = commands.add_parser("score", help=_("score a sheet"))
    sheet.add_argument(
        "sheet", metavar="SHEET", help=_("an XLSX, CSV or text file, or - for standard input")
    )
    sheet.add_argument(
        "--rules",
        default=Rules().based_on,
        metavar="PRESET|FILE",
        help=_(
            "a TOML file, or one of {presets}; the first by default", presets=", ".join(PRESETS)
        ),
    )
    _add_output(sheet, FORMATS, _("by default that of the output file's extension, or else text"))

    export = commands.add_parser("export", help=_("write every stored game"))
    _add_output(export, EXPORTS, _("by default that of the output file's extension, or else json"))

    restore = commands.add_parser("restore", help=_("merge a backup into the stored games"))
    restore.add_argument("file", metavar="FILE", help=_("a backup, or - for standard input"))

    for command in (parser, serve, export, restore):
        command.add_argument(
            "--data",
            type=Path,
            default=argparse.SUPPRESS,
            metavar="DIR",
            help=_("the folder where games are kept"),
        )

    build = commands.add_parser("build-web", help=_("write the offline phone app as a static site"))
    build.add_argument("directory", type=Path, metavar="DIR", help=_("where to write the site"))
    return parser


def _add_output(command: argparse.ArgumentParser, formats: Iterable[str], default: str) -> None:
    """`default` says in words which format is taken where none is named."""
    command.add_argument("--format", type=str.lower, choices=list(formats), help=default)
    command.add_argument(
        "--output", default=STREAM, metavar="FILE", help=_("write here, not to standard output")
    )


def _port(text: str) -> int:
    if text.isdecimal() and int(text) <= _LAST_PORT:
        return int(text)
    raise argparse.ArgumentTypeError(_("a port is a number from 0 to {last}", last=_LAST_PORT))


def _address(text: str) -> str:
    with suppress(ValueError):
        if not IPv4Address(text).is_unspecified:
            return text
    raise argparse.ArgumentTypeError(_("give this computer's address, such as 192.168.1.20"))


def _folder(args: argparse.Namespace) -> Path:
    from scorekeeper.hosting.data_folder import default_folder

    folder: Path = args.data if "data" in args else default_folder()
    return folder.expanduser().absolute()


def _run(args: argparse.Namespace) -> None:
    match args.command:
        case "score":
            score_sheet(args.sheet, args.rules, args.format, args.output)
        case "export":
            from scorekeeper.cli.stored import export

            export(_folder(args), args.format, args.output)
        case "restore":
            from scorekeeper.cli.stored import restore

            restore(_folder(args), args.file)
        case "serve":
            from scorekeeper.hosting.server.run import serve

            lan = "" if args.lan is True else args.lan
            serve(_folder(args), port=args.port, browser=not args.no_browser, lan=lan)
        case "build-web":
            from scorekeeper.hosting.phone import build_site

            build_site(args.directory)
        case None:
            from scorekeeper.hosting.window import open_window

            open_window(_folder(args))
