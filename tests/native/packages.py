"""What the Android build installs. As a program, prints the versions that it is held to."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PYTHON = "3.14"  # The newest that Flet bundles. The APK workflow and .ci/run name it too.
ROOT = Path(__file__).parents[2]
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
APP, ANDROID = (_PROJECT["tool"]["flet"][table] for table in ("app", "android"))


def requirements():
    """With their markers settled for Android, so that pip takes the same ones on any system."""
    lines = (*_PROJECT["project"]["dependencies"], *ANDROID["dependencies"])
    return [
        f"{needed.name}{needed.specifier}"
        for needed in map(Requirement, lines)
        if not needed.marker or needed.marker.evaluate({"platform_system": "Android"})
    ]


def constraints():
    """The lock file, less the packages that Android has in other versions."""
    own = {Requirement(line).name for line in ANDROID["dependencies"]}
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    return "\n".join(line for line in lines if line.partition("==")[0] not in own)


if __name__ == "__main__":
    print(constraints())
