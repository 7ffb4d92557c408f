"""The workflows cannot be run here, so these check what they must agree with."""

import re

import pytest
from packaging.requirements import Requirement

from tests.native.packages import ANDROID, PYTHON, ROOT, constraints, requirements


@pytest.mark.parametrize(
    ("file", "pattern"),
    [
        (".github/workflows/apk.yml", r'python-version:? "?([\d.]+)'),
        (".github/workflows/ci.yml", r"PHONE_PYTHON: python([\d.]+)"),
        (".ci/run", r"python=([\d.]+)"),
    ],
)
def test_the_python_that_is_tested_is_the_one_that_is_bundled(file, pattern):
    assert set(re.findall(pattern, (ROOT / file).read_text("utf-8"))) == {PYTHON}


def test_every_package_of_the_phone_has_one_version_that_suits_it():
    lines = (*constraints().splitlines(), *ANDROID["dependencies"])
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for needed in map(Requirement, requirements()):
        [pin] = (pin for pin in pins if pin.name == needed.name)
        assert str(pin.specifier).removeprefix("==") in needed.specifier
