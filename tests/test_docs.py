"""The docs name only what exists.

Bold text is a label in the app, or a path of labels such as "Menu > More". Bold that is only
emphasis starts with a small letter, or ends in punctuation.
"""

import re
from pathlib import Path

import pytest

from scorekeeper.rules import options
from tests.catalogues import forms, source_messages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

OF_OTHER_PROGRAMS = {
    # Browsers and phones
    *("Install app", "Add to Home screen", "Add to Home Screen", "Save to Files"),
    # GitHub
    *("Pages", "Source", "GitHub Actions", "Actions", "Secrets and variables"),
    *("Checks", "Phone app", "Android app"),
}
EXAMPLE = re.compile(r"\b(Asha|Hari|Standard|\d+)\b")  # What the docs put in a message's fields.


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def labels(text):
    for bold in re.findall(r"\*\*(.+?)\*\*", text, flags=re.DOTALL):
        if bold[0].isupper() and bold[-1] not in ".,:":
            yield from " ".join(bold.split()).split(" > ")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each file of ours that the page points to, with the anchor in it."""
    for address in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_every_label_is_a_message_of_the_app(page):
    text = prose(page)
    if page.name == "CHANGELOG.md":  # Older releases had other labels.
        text = text.split("\n## ")[1]
    messages = (form for message in source_messages() for form in forms(message))
    known = {re.sub(r"\{\w+\}", "{}", message) for message in messages} | OF_OTHER_PROGRAMS
    assert [label for label in labels(text) if not {label, EXAMPLE.sub("{}", label)} & known] == []


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_lists_every_page():
    listed = {target for target, _anchor in links(ROOT / "README.md")}
    assert [page for page in PAGES[1:] if page.resolve() not in listed] == []


def test_the_guide_stays_short():
    assert len(prose(ROOT / "docs/guide.md").split()) <= 4000


def test_the_table_of_options_has_each_key_with_its_label():
    rows = re.findall(
        r"^\| `(\w+\.\w+)` \| (.+?) \|",
        prose(ROOT / "docs/reference/house-rules.md").split("## Options")[1],
        flags=re.MULTILINE,
    )
    assert [key for key, _words in rows] == list(options())
    for key, words in rows:
        spec = options()[key].spec
        assert spec.label in words
        assert not spec.switch or spec.switch.label in words
