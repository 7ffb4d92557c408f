"""A backup as a code."""

import base64
import io
import json
import random
import zlib
from asyncio import run
from contextlib import suppress

import msgspec
import pytest
import zxingcpp
from PIL import Image

from scorekeeper.club.library import Backup
from scorekeeper.club.standings import standings
from scorekeeper.errors import Refused
from scorekeeper.formats import handover
from scorekeeper.formats.handover import read_code, read_sent_file, write_code
from scorekeeper.formats.limits import MAX_CODE
from scorekeeper.game import model
from scorekeeper.game.rearranging import take_over
from scorekeeper.rules import from_mapping
from scorekeeper.ui.kit.qr_code import qr_png
from tests.benchmarks.generate import game_of_length
from tests.formats.test_fuzzing import VALUES, places
from tests.session.scorer import Scorer
from tests.storage.folders import FailingFolder
from tests.tables import REFERENCE, backup_of, game_of, random_game, random_number

START = "https://a-family-name.example.org/scorekeeper/#/receive/"
BACKUP = backup_of(game_of(REFERENCE), random_game(1))
CODE = write_code(BACKUP)


def code_of(contents):
    packer = zlib.compressobj(9, zdict=handover._COMMON_TEXT)
    return "SK3-" + base64.b32encode(packer.compress(contents) + packer.flush()).decode().rstrip(
        "="
    )


LINES = [CODE[at : at + 70] for at in range(0, len(CODE), 70)]
AS_SENT = {
    "bare": CODE,
    "in a message": f"Our evening:\n\n{START}{CODE}\n\nSEE YOU AT SEVEN",
    "in brackets": f"<{START}{CODE}>.",
    "in lower case": CODE.lower(),
    "wrapped by a mail program": "\r\n".join(LINES),
    "wrapped, in lower case": "\n".join(LINES).lower(),
    "quoted in a reply": "".join(f"> {line}\n" for line in LINES),
    "with invisible breaks": "\u200b".join(LINES),
    **{f"wrapped after {n} letters": f"{START}{CODE[:n]}\r\n> {CODE[n:]}" for n in range(1, 6)},
    **{f"with {n} letters after it": "\n".join([*LINES, "THANKYOU"[:n]]) for n in range(1, 9)},
}


@pytest.mark.parametrize("text", AS_SENT.values(), ids=AS_SENT)
def test_a_code_comes_back_whole(text):
    assert read_code(text) == run(read_sent_file(text.encode(), lambda share: None)) == BACKUP


def regulars(path, monkeypatch, names, evenings, games):
    """A table that plays weekly, corrects a call in each game and pays a debt each evening."""
    rng, scorer, stamps = random.Random(1), Scorer(path, FailingFolder), [1_792_000_000_000]
    monkeypatch.setattr(
        model.time,
        "time_ns",
        lambda: stamps.append(stamps[-1] + rng.randrange(2000)) or stamps[-1] * 10**6,
    )
    for _evening in range(evenings):
        stamps.append(stamps[-1] + 7 * 86_400_000)
        scorer.start(names, from_mapping({"stakes": {"on": True, "stake": 5}}))
        for number in range(games):
            scorer.id = run(scorer.session.rematch(scorer.id)) if number else scorer.id
            while not scorer.sheet.tally.finished:
                stamps.append(stamps[-1] + rng.randrange(30_000))
                scorer.tap(random_number(rng, scorer.game))
            scorer.correct(rng.randrange(5), 2, field="call")
        run(scorer.session.payments.note(scorer.group.id, scorer.group.account.debts[0]))
    return scorer


TABLES = [("Asha", "Bikash", "Chandra", "Dipa"), ("लक्ष्मी", "रमेश दाइ", "সুমন", "गीता")]


@pytest.mark.parametrize("names", TABLES)
def test_an_evening_of_six_games_and_some_older_ones_fit_two_thousand_letters(
    tmp_path, monkeypatch, names
):
    backup = regulars(tmp_path, monkeypatch, names, evenings=3, games=6).hand_over().within(2000)
    assert len(backup.games) >= 6 + 2
    assert len(write_code(backup)) <= 2000
    assert backup.remainder.count == 3 * 7 - len(backup.games) - len(backup.payments)


@pytest.mark.parametrize("names", TABLES)
def test_an_evening_of_five_games_fits_one_qr_code_on_a_small_screen(tmp_path, monkeypatch, names):
    scorer = regulars(tmp_path, monkeypatch, names, evenings=1, games=5)
    backup = scorer.hand_over().whole()
    picture = Image.open(io.BytesIO(base64.b64decode(qr_png(START, write_code(backup)))))
    small = picture.convert("L").resize((328, 328), Image.BILINEAR)
    (found,) = zxingcpp.read_barcodes(
        small, zxingcpp.BarcodeFormat.QRCode
    )  # A row can pass for a barcode.
    assert (read_code(found.text), len(backup.games), len(backup.payments)) == (backup, 5, 1)


def test_a_longer_one_falls_back_to_a_link_and_then_to_a_file():
    assert qr_png(START, write_code(Backup((game_of_length(400, 1),)), MAX_CODE)) is None
    assert write_code(Backup(tuple(game_of_length(2000, seed) for seed in range(4)))) is None


REFUSED = {
    "": "no Scorekeeper link",
    "https://example.org/#/receive/": "no Scorekeeper link",
    CODE[:-3]: "cut off",
    CODE[:40] + "AB"[CODE[40] == "A"] + CODE[41:]: "cut off or was changed",
    CODE.replace("SK3-", "SK4-"): "newer version",
    code_of(b'{"games":[],"some_later_thing":1}'): "newer version",
    "SK3-" + "A" * (MAX_CODE + 1): "longer than any link",
    "x" * 10**7: "longer than any link",
    code_of(b" " * 15_000_000): "holds more than any",
    code_of(b"[" * 200_000): "damaged",
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_bad_link_is_refused_with_its_cause(text, message):
    with pytest.raises(Refused, match=message):
        read_code(text)


def test_a_garbled_code_is_never_read_as_something_else():
    rng = random.Random(1)
    for _try in range(1500):
        at, letters = (
            rng.randrange(len(CODE)),
            "".join(rng.choices("AZ27az09 -_%é\n", k=rng.randrange(3))),
        )
        with suppress(Refused):
            assert read_code(CODE[:at] + letters + CODE[at + rng.randrange(3) :]) == BACKUP


def test_wrong_values_in_a_well_packed_code_are_refused_or_can_be_kept_and_shown(tmp_path):

    scorer, rng, kept = Scorer(tmp_path / "from", FailingFolder), random.Random(2), 0
    scorer.start(rules=from_mapping({"end": {"rounds": 2}, "stakes": {"on": True}}))
    scorer.play(REFERENCE[:1])
    run(scorer.session.seat(scorer.id, "Esha", lambda game, new: take_over(game, 1, new)))
    scorer.play(REFERENCE[1:2])
    run(scorer.session.payments.note(scorer.group.id, scorer.group.account.debts[0]))
    contents = msgspec.json.encode(scorer.hand_over().whole())
    for number in range(400):
        changed = json.loads(contents)
        holder, key = rng.choice(list(places(changed)))
        holder[key] = rng.choice(VALUES)
        try:
            backup = read_code(code_of(json.dumps(changed, separators=(",", ":")).encode()))
        except Refused:
            continue
        kept += 1
        for session in (Scorer(tmp_path / str(number), FailingFolder).session, scorer.session):
            run(session.restore(backup))
            for group in run(session.groups.read()).groups:
                assert sum(row.money for row in standings(group.people, group.results()).rows) == 0
                assert all(debt.money > 0 for debt in group.account.debts)
    assert kept > 10
