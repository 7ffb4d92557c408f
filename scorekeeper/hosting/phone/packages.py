"""The Python that the browser runs: Pyodide, our package and its libraries."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

import scorekeeper
from scorekeeper.errors import Refused
from scorekeeper.hosting import client
from scorekeeper.hosting.phone.trim import trimmed
from scorekeeper.i18n import _

# Copied from this installation. Where one has compiled speed-ups, it also runs without them.
_PURE = (
    "charset-normalizer",
    "flet",
    "nepali-datetime",
    "repath",
    "segno",
    "six",
    "tinydb",
    "tomli-w",
)
_PURE_FOR_EXPORTS = ("et-xmlfile", "fonttools", "fpdf2", "openpyxl", "wcwidth", "xlsxwriter")
# Fetched as WebAssembly, in the versions that are installed here.
_COMPILED = ("msgpack", "msgspec")
_COMPILED_FOR_EXPORTS = ("uharfbuzz",)
_RUNS_ANYWHERE = {".py", ".json", ".csv", ".icc", ".mo"}
_FOR_COMPUTERS = ("scorekeeper/cli/", "scorekeeper/hosting/server/")
# Consoles, debuggers, protocols, file formats and twins of C modules that the app has no use for.
_UNUSED_STANDARD = (
    "_pydatetime.py",
    "_pyio.py",
    "_pyrepl/",
    "asyncio/windows_",
    "bdb.py",
    "cProfile.py",
    "compileall.py",
    "configparser.py",
    "doctest.py",
    "ftplib.py",
    "http/cookiejar.py",
    "http/server.py",
    "imaplib.py",
    "logging/config.py",
    "logging/handlers.py",
    "mailbox.py",
    "modulefinder.py",
    "multiprocessing/",
    "optparse.py",
    "pdb.py",
    "pickletools.py",
    "plistlib.py",
    "poplib.py",
    "profile.py",
    "pstats.py",
    "pyclbr.py",
    "pydoc.py",
    "smtplib.py",
    "socketserver.py",
    "sqlite3/",
    "tabnanny.py",
    "trace.py",
    "wave.py",
    "wsgiref/",
    "xmlrpc/",
)

Files = Iterator[tuple[str, bytes]]


def files() -> dict[str, Path | bytes]:
    """Pyodide and the packages, by their addresses in the site."""
    lock = json.loads(client.original("pyodide/pyodide-lock.json").read_bytes())
    compiled = dict(_compiled(lock["info"]))
    for_exports = {name for name in compiled if name.startswith(_COMPILED_FOR_EXPORTS)}
    app = [*_ours(), *_pure(_PURE), *((n, compiled[n]) for n in compiled.keys() - for_exports)]
    libraries = [
        *_pure(_PURE_FOR_EXPORTS),  # Not in a zip file, from which Python compiles each twice.
        *((name, compiled[name]) for name in for_exports),
    ]
    return {
        # Renamed, since not every host knows that .mjs is JavaScript.
        "pyodide/pyodide.js": client.original("pyodide/pyodide.mjs"),
        "pyodide/pyodide.asm.js": client.original("pyodide/pyodide.asm.mjs"),
        "pyodide/pyodide.asm.wasm": client.original("pyodide/pyodide.asm.wasm"),
        # Nothing is installed at run time.
        "pyodide/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "pyodide/python_stdlib.zip": _zip(_standard_library()),
        # Not named .gz, or some hosts would have the browser unpack it on the way.
        "python.bin": _archive(app),
        "libraries.bin": _archive(libraries),
    }


def _archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A gzipped tar file. The same code always gives the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), mtime=0)


def _zip(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def _standard_library() -> Files:
    with zipfile.ZipFile(client.original("pyodide/python_stdlib.zip")) as whole:
        for name in whole.namelist():
            if not name.startswith(_UNUSED_STANDARD):
                yield _trimmed(name, whole.read(name))


def _trimmed(name: str, data: bytes) -> tuple[str, bytes]:
    return name, trimmed(data) if name.endswith(".py") else data


def _is_wanted(path: PurePosixPath) -> bool:
    if path.parts[0].endswith(".dist-info"):
        return path.name.upper().startswith(("LICENSE", "COPYING"))
    return path.suffix in _RUNS_ANYWHERE and ".." not in path.parts


def _ours() -> Files:
    root = Path(scorekeeper.__file__).parent
    for file in root.rglob("*"):
        name = file.relative_to(root.parent).as_posix()
        if file.suffix in _RUNS_ANYWHERE and not name.startswith(_FOR_COMPUTERS):
            yield _trimmed(name, file.read_bytes())


def _pure(names: Iterable[str]) -> Files:
    for name in names:
        for file in filter(_is_wanted, metadata.files(name) or ()):
            yield _trimmed(str(file), Path(file.locate()).read_bytes())


def _compiled(pyodide: dict[str, str]) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        names = (*_COMPILED, *_COMPILED_FOR_EXPORTS)
        _download(list(map(_pin, names)), pyodide, folder)
        for path in Path(folder).glob("*.whl"):
            with zipfile.ZipFile(path) as wheel:
                for name in wheel.namelist():
                    if name.endswith(".so") or _is_wanted(PurePosixPath(name)):
                        yield name, wheel.read(name)


def _pin(name: str) -> str:
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:  # uharfbuzz, on Windows for Arm.
        return name


def _download(pins: list[str], pyodide: dict[str, str], folder: str) -> None:
    options = [
        "--no-deps",
        "--disable-pip-version-check",
        "--only-binary=:all:",
        f"--python-version={pyodide['python']}",
        f"--platform=pyemscripten_{pyodide['abi_version']}_wasm32",
        f"--dest={folder}",
    ]
    command = [sys.executable, "-m", "pip", "download", *options, *pins]
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if pip.returncode:
        raise Refused(
            _(
                "Could not download the browser's builds of {packages}. pip said: {reason}",
                packages=", ".join(pins),
                reason=pip.stderr.strip().rpartition("\n")[2],
            )
        )
