"""The app's files as `flet build apk` lays them out, by the sources of flet-cli and serious_python.

| folder | holds |
|---|---|
| app | our package's folder, under another name |
| sitepackages.zip | the libraries |
| extract | those that pyproject.toml keeps out of the zip |
| lib | the compiled modules, away from their packages |

All Python is bytecode, with no source. Unlike Android's, the compiled modules are for this
machine, and the standard library is not zipped.
"""

import shutil
import subprocess
import zipfile

from tests.native.packages import ANDROID, APP, ROOT, constraints, requirements


def lay_out(python, folder):
    app, site = folder / "app", folder / "site-packages"
    shutil.copytree(ROOT / APP["path"], app, ignore=shutil.ignore_patterns("__pycache__"))
    for excluded in APP["exclude"]:
        shutil.rmtree(app / excluded)

    (folder / "phone.lock").write_text(constraints(), "utf-8")
    install = ["install", "--quiet", "--no-compile", "--only-binary=:all:", f"--target={site}"]
    install += [f"--constraint={folder / 'phone.lock'}", *requirements()]
    subprocess.run([python, "-I", "-m", "pip", *install], check=True)

    subprocess.run([python, "-I", "-m", "compileall", "-b", "-q", "-j0", app, site], check=True)
    for source in list(folder.rglob("*.py")):
        source.unlink()
    _split(site, folder)


def _split(site, folder):
    (folder / "lib").mkdir()
    (folder / "extract").mkdir()
    # Android builds these from source, which leaves out their compiled speed-ups.
    pure = [name.replace("-", "_") for name in ANDROID["source_packages"]]
    for name in ANDROID["extract_packages"]:
        shutil.move(site / name, folder / "extract")
    with zipfile.ZipFile(folder / "sitepackages.zip", "w") as packed:
        for file in sorted(path for path in site.rglob("*") if path.is_file()):
            name = file.relative_to(site)
            if file.suffix not in (".so", ".pyd"):
                packed.write(file, name)
            elif name.parts[0] not in pure:
                module = name.as_posix().partition(".")[0].replace("/", ".")
                shutil.move(file, folder / "lib" / f"{module}{file.suffix}")
    shutil.rmtree(site)
