"""The app laid out as Flet's Android build does it, on the Python that the build bundles."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.native.layout import lay_out
from tests.native.packages import PYTHON

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def python():
    found = os.environ.get("SCOREKEEPER_PHONE_PYTHON")
    if not found:
        pytest.skip(
            f"Android's layout was not tested. Name a Python {PYTHON} in SCOREKEEPER_PHONE_PYTHON, "
            "or install micromamba and run .ci/run."
        )
    assert subprocess.check_output([found, "-V"], text=True).startswith(f"Python {PYTHON}.")
    return shutil.which(found)


@pytest.fixture(scope="module")
def layout(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("android")
    lay_out(python, folder)
    return folder


@pytest.mark.parametrize("tour", ["screens", "files", "hand_over"])
def test_it_works_with_only_the_phones_packages_and_those_in_a_zip(python, layout, tour):
    # -I and -S leave out the environment's paths, and the packages of that Python itself.
    program = [python, "-I", "-S", "-B", Path(__file__).with_name("on_phone.py"), layout, tour]
    run = subprocess.run(program, cwd=layout, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
