"""Bring the translations into line with the source: `python -m tests.catalogues`.

Only the translations in a .po file are edited. The rest of it, and the .mo, are written here,
with no line numbers or dates, so the same messages always give the same bytes.
"""

import ast
import io
from functools import cache

from babel.messages import Catalog, mofile, pofile

from scorekeeper.i18n import LANGUAGES, LOCALES

TRANSLATED = [language for language in LANGUAGES if language != "en"]

_TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2}
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
_COMMENT = """\
# Scorekeeper in {name}.
# Model-translated, and not checked by native speakers.
# The glossary, and how to improve a translation, are in docs/maintaining/languages.md."""


class _Catalogue(Catalog):
    """Without the headers that would hold a date, a tool's version or a made-up translator."""

    @property
    def mime_headers(self):
        return [(name, value) for name, value in super().mime_headers if name in _HEADERS]


def path_of(language, suffix):
    return LOCALES / language / "LC_MESSAGES" / f"scorekeeper{suffix}"


@cache
def source_messages(package=LOCALES.parent):
    """Each message, or pair of singular and plural, with the files that use it."""
    found = {}
    # Babel's own extractor cannot see into an f-string before Python 3.12.
    for file in sorted(package.rglob("*.py"), key=lambda file: file.parts):
        calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if type(node) is ast.Call]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            arguments = call.args[: _TEXT_ARGUMENTS.get(getattr(call.func, "id", ""), 0)]
            if texts := tuple(a.value for a in arguments if isinstance(a, ast.Constant)):
                message = texts if len(texts) > 1 else texts[0]
                found.setdefault(message, set()).add(file.relative_to(package).as_posix())
    return found


def read(language):
    path = path_of(language, ".po")
    return pofile.read_po(
        io.BytesIO(path.read_bytes() if path.exists() else b""), abort_invalid=True
    )


def updated(old, language, messages):
    """A catalogue of `messages`. A reworded one keeps its old translation, marked fuzzy."""
    template = Catalog()
    for message, files in messages.items():
        template.add(message, locations=[(file, None) for file in sorted(files)])
    old.update(template)
    comment = _COMMENT.format(name=LANGUAGES[language])
    new = _Catalogue(language, header_comment=comment, fuzzy=False)
    for message in old:
        if message.id:
            new[message.id] = message
    return new


def po_bytes(catalogue):
    file = io.BytesIO()
    pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def mo_bytes(catalogue):
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def forms(text):
    """A message or translation as a tuple, whether or not it has plural forms."""
    return (text,) if isinstance(text, str) else tuple(text)


def unfinished(catalogue):
    """The messages whose translation is missing or fuzzy."""
    return [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string or "")))]


def main():
    for language in TRANSLATED:
        catalogue = updated(read(language), language, source_messages())
        path_of(language, ".po").parent.mkdir(parents=True, exist_ok=True)
        path_of(language, ".po").write_bytes(po_bytes(catalogue))
        path_of(language, ".mo").write_bytes(mo_bytes(catalogue))
        left = unfinished(catalogue)
        print(f"{language}: {len(catalogue) - len(left)} of {len(catalogue)} messages translated")
        for message in left:
            print(f"    {forms(message)[0]}")


if __name__ == "__main__":
    main()
