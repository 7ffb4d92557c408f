"""The Python code that the browser runs: ours and its libraries, in one archive."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

import scorekeeper
from scorekeeper.errors import Refused
from scorekeeper.hosting import client
from scorekeeper.i18n import _

# Copied from this installation. Where one has compiled speed-ups, it also runs without them.
_PURE = (
    "charset-normalizer",
    "flet",
    "fonttools",
    "fpdf2",
    "repath",
    "six",
    "tinydb",
    "tomli-w",
    "xlsxwriter",
)
# Fetched as WebAssembly, in the versions that are installed here.
_COMPILED = ("msgpack", "msgspec", "uharfbuzz")
_RUNS_ANYWHERE = {".py", ".json", ".icc", ".mo"}

Files = Iterator[tuple[str, bytes]]


def archive() -> bytes:
    """A gzipped tar file. The same code always gives the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in sorted([*_ours(), *_pure(), *_compiled()]):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), mtime=0)


def _is_wanted(path: PurePosixPath) -> bool:
    if path.parts[0].endswith(".dist-info"):
        return path.name.upper().startswith(("LICENSE", "COPYING"))
    return path.suffix in _RUNS_ANYWHERE and ".." not in path.parts


def _ours() -> Files:
    root = Path(scorekeeper.__file__).parent
    for file in root.rglob("*"):
        if file.suffix in _RUNS_ANYWHERE:
            yield file.relative_to(root.parent).as_posix(), file.read_bytes()


def _pure() -> Files:
    for name in _PURE:
        for file in filter(_is_wanted, metadata.files(name) or ()):
            yield str(file), Path(file.locate()).read_bytes()


def _compiled() -> Files:
    with tempfile.TemporaryDirectory() as folder:
        _download([f"{name}=={metadata.version(name)}" for name in _COMPILED], folder)
        for path in Path(folder).glob("*.whl"):
            with zipfile.ZipFile(path) as wheel:
                for name in wheel.namelist():
                    if name.endswith(".so") or _is_wanted(PurePosixPath(name)):
                        yield name, wheel.read(name)


def _download(pins: list[str], folder: str) -> None:
    pyodide = json.loads(client.original("pyodide/pyodide-lock.json").read_bytes())["info"]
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
