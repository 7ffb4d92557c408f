import hashlib
import json
import shutil
import tarfile

import pytest

from scorekeeper.errors import Refused
from scorekeeper.hosting.phone import build_site
from tests.benchmarks.offline_start import first_load_bytes


def listing(site):
    return json.loads((site / "build.json").read_bytes())


def test_the_listing_has_every_file_with_its_hash(site):
    found = {
        path.relative_to(site).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in site.rglob("*")
        if path.is_file() and path.name != "build.json"
    }
    assert found == {name: file["sha256"] for name, file in listing(site)["files"].items()}


def test_the_first_load_is_within_12_mb_in_chromium_and_12_and_a_half_elsewhere(site):
    assert first_load_bytes(site) <= 12_000_000
    assert first_load_bytes(site, chromium=False) <= 12_500_000


@pytest.mark.parametrize("archive", ["python.bin", "libraries.bin"])
def test_no_code_for_this_machine_is_packed(site, archive):
    with tarfile.open(site / archive) as packages:
        compiled = [name for name in packages.getnames() if name.endswith((".so", ".pyd", ".pyc"))]
        assert {packages.extractfile(name).read(4) for name in compiled} == {b"\0asm"}


def test_building_again_removes_only_its_own_stale_files(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "site")
    earlier = listing(again)
    earlier["files"] |= {"old.js": {}, "../beside.txt": {}}
    (again / "build.json").write_text(json.dumps(earlier))
    for name in ("old.js", "CNAME", "../beside.txt"):
        (again / name).write_text("text")

    build_site(again)

    assert not (again / "old.js").exists()
    assert (again / "CNAME").read_text() == (tmp_path / "beside.txt").read_text() == "text"
    assert listing(again) == listing(site)  # So phones download nothing for the same code.


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", "My own page"),
        ("build.json", "[]"),
        ("build.json", "not JSON"),
        ("build.json", '{"app": "Other", "files": {"build.json": {}}}'),
    ],
)
def test_a_folder_of_other_files_is_refused_and_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(Refused, match="already holds other files"):
        build_site(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: text}


def test_a_file_is_refused(tmp_path):
    (tmp_path / "notes").write_text("text")
    with pytest.raises(Refused, match=r"Could not write to .*notes"):
        build_site(tmp_path / "notes")


def test_packages_that_cannot_be_had_are_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(Refused, match=r"Could not download .*msgspec=="):
        build_site(tmp_path / "site")
    assert not (tmp_path / "site").exists()
