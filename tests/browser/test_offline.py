"""The offline app, installed from a static host under a sub-path, in a browser that restarts."""

import gzip
import json
import re
import shutil
from types import SimpleNamespace

import openpyxl
import pypdf
import pytest
from playwright.sync_api import expect

from scorekeeper.formats.backup import read_backup
from scorekeeper.formats.handover import write_code
from scorekeeper.hosting.phone.build import site_files, write_site
from scorekeeper.i18n import Locale, _, using_locale
from tests.browser import stand_ins
from tests.browser.camera import scan
from tests.browser.driver import PLAYERS
from tests.browser.offline import (
    LIGHT,
    TOTALS,
    Device,
    StaticHost,
    builds_with,
    put_files,
    wait_for_snapshot,
    wait_until,
)
from tests.browser.screens import club_backup, names_in
from tests.formats.samples import CLEAN, export
from tests.tables import REFERENCE, game_of
from tests.test_fonts import NAMES

ELSEWHERE = "Scorekeeper is already open in another tab or window."
AS_PHONES_PAINT = {"flags": (), "reduced_motion": "no-preference"}
SIZE_OF = "async (file) => (await (await caches.match(file)).blob()).size"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """A build, a newer one that differs in its page and its Python, and two that cannot start."""
    folder, files = tmp_path_factory.mktemp("sites"), site_files()
    write_site(folder / "old", files)
    python = gzip.decompress(files["python.bin"]).replace(b'_("Menu")', b'_("MENU")')
    page = files["index.html"].replace(b"<html>", b"<html data-newer>")
    write_site(folder / "new", files | {"python.bin": gzip.compress(python, 1), "index.html": page})
    write_site(folder / "bad_python", files | {"python.bin": b"Not an archive"})
    write_site(folder / "bad_page", files | {"index.html": b"<title>Blank</title>"})
    return SimpleNamespace(**{site.name: site for site in folder.iterdir()})


@pytest.fixture(scope="module")
def installed(sites, browser, tmp_path_factory):
    """A profile that has loaded the app once, and has one round scored and two calls entered."""
    profile = tmp_path_factory.mktemp("profile")
    with StaticHost(sites.old) as host, Device(browser.browser_type, profile) as device:
        phone = device.open(host.url)
        wait_for_snapshot(phone)
        phone.start_game()
        phone.play_round(*REFERENCE[0])
        first = phone.asked("{} to call")
        order = [(first + turn) % len(PLAYERS) for turn in range(len(PLAYERS))]
        call(phone, order[:2])
        phone.see(f"{PLAYERS[order[2]]} to call")
        assert phone.outside == []
        assert [name for name in host.asked if not (sites.old / name).exists()] == []
    return SimpleNamespace(host=host, profile=profile, to_call=order[2:])


@pytest.fixture
def host(installed, sites):
    """The host that the app was installed from. It is stopped until the test starts it."""
    installed.host.directory, installed.host.broken, installed.host.asked = sites.old, set(), []
    yield installed.host
    installed.host.stop()


@pytest.fixture
def device(request, installed, browser, tmp_path):
    """A copy of the installed profile. A parameter is the phone that it passes for."""
    profile = shutil.copytree(installed.profile, tmp_path / "old")
    with Device(browser.browser_type, profile, **LIGHT | getattr(request, "param", {})) as d:
        yield d
    assert [request for phone in d.phones for request in phone.outside] == []


@pytest.fixture
def new_device(browser, tmp_path):
    with Device(browser.browser_type, tmp_path / "new", **LIGHT) as device:
        yield device


def call(phone, seats):
    for seat in seats:
        phone.see(f"{PLAYERS[seat]} to call")
        phone.tap(REFERENCE[1][0][seat])


def finish_round(phone, installed):
    call(phone, installed.to_call)
    phone.take(REFERENCE[1][1])
    phone.see("Bikash total -2.9")


def fetch_update(phone):
    wait_until(phone, lambda: len(builds_with(phone, "index.html")) == 2)


def python_worker(phone):
    return next(worker for worker in phone.page.workers if worker.url.endswith("/worker.js"))


def shared(phone, count):
    """What has gone through the stand-in's share sheet, once that is `count` things."""
    wait_until(phone, lambda: len(phone.page.evaluate("device.shared")) == count)
    return phone.page.evaluate("device.shared")[-1]


def sent_link(host):
    return f"{host.url}#/receive/{write_code(club_backup(game_of(REFERENCE)))}"


def row(title):
    return re.compile(f"^{title}")


def spoil(phone, *files):
    phone.page.evaluate(
        """async (files) => {
            const cache = await caches.open((await caches.keys())[0]);
            for (const file of files)
                await cache.put(file, new Response(new Uint8Array(64), await cache.match(file)));
        }""",
        list(files),
    )


def build_of(phone):
    """Which build the page and the Python are from. They must agree."""
    menu = phone.button(re.compile("^(Menu|MENU)$"))
    python_is_new = "MENU" in menu.aria_snapshot()
    assert phone.page.evaluate("'newer' in document.documentElement.dataset") == python_is_new
    return "new" if python_is_new else "old"


@pytest.mark.parametrize("device", [AS_PHONES_PAINT], indirect=True)
def test_with_no_server_a_game_is_finished_exported_and_backed_up(device, host, installed):
    phone, workers = device.new_tab(), []
    phone.page.on("worker", lambda worker: workers.append(worker.url))
    phone.page.goto(host.url)
    finish_round(phone, installed)
    for calls, tricks in REFERENCE[2:]:
        phone.play_round(calls, tricks)
    phone.see("Chandra wins", *TOTALS)
    assert workers == [f"{host.url}worker.js"], "It did not start from its snapshot"

    def has_read_libraries():
        read = python_worker(phone).evaluate("performance.getEntries().map(({name}) => name)")
        return f"{host.url}libraries.bin" in read

    phone.tap("Share", "More ways")
    assert not has_read_libraries()
    assert "13.2" in pypdf.PdfReader(phone.download("PDF").path()).pages[0].extract_text()
    assert has_read_libraries()
    with phone.download("Excel").path().open("rb") as workbook:
        assert any(13.2 in cells for cells in openpyxl.load_workbook(workbook).active.values)
    assert "13.2" in phone.download("JSON").path().read_text("utf-8")
    sheet = phone.download("CSV").path()
    assert phone.download("Back", "Picture").path().read_bytes().startswith(b"\x89PNG")
    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.tap("Text")
    wait_until(phone, lambda: "13.2" in phone.page.evaluate("navigator.clipboard.readText()"))

    phone = device.open(host.url)
    phone.page.get_by_role("button", name="Use it here").click()
    phone.tap("Settings")
    backup = phone.download(row("Make a backup")).path()
    assert names_in(read_backup(backup.read_bytes())) == [PLAYERS]
    phone.upload(backup, row("Receive"), row("Choose a file"))
    phone.tap("Accept")
    phone.see("1 game was here already.")
    phone.tap("Back", "Receive")
    workbook = sheet.with_name("game.xlsx")
    workbook.write_bytes(export(game_of(REFERENCE), "xlsx"))
    phone.upload(workbook, row("Choose a file"))
    phone.see(*TOTALS)
    phone.tap("Back")
    phone.upload(sheet, row("Choose a file"))
    phone.tap("Import")
    phone.see("Chandra wins", *TOTALS)


def test_it_can_be_put_on_the_home_screen(device, host):
    phone = device.open(host.url)
    phone.asked("{} to call")
    devtools = device.context.new_cdp_session(phone.page)
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert json.loads(devtools.send("Page.getAppManifest")["data"])["name"] == "Scorekeeper"


def test_an_update_waits_for_the_round_to_end_and_keeps_the_game(device, host, installed, sites):
    host.directory = sites.new
    phone = device.open(host.start().url)
    fetch_update(phone)
    host.stop()
    assert "python.bin" in host.asked and "main.dart.js" not in host.asked

    phone = device.restart(host.url)
    assert build_of(phone) == "old"
    finish_round(phone, installed)

    phone = device.restart(host.url)
    assert build_of(phone) == "new"
    phone.see("Bikash total -2.9")
    wait_until(phone, lambda: len(builds_with(phone, "index.html")) == 1)


@pytest.mark.parametrize("fault", ["bad_python", "bad_page"])
def test_an_update_that_cannot_start_gives_way_to_the_working_build(
    device, host, installed, sites, fault
):
    host.directory = getattr(sites, fault)
    phone = device.open(host.start().url)
    finish_round(phone, installed)
    fetch_update(phone)
    host.stop()

    phone.page.reload(wait_until="commit")
    if fault == "bad_page":  # None of it runs, so the user has to open the app again.
        expect(phone.page).to_have_title("Blank")
        phone.page.reload()
    phone.see("Bikash total -2.9")
    trial = phone.page.evaluate("caches.match('trial').then((note) => note.json())")
    assert trial["step"] == "over"


def test_an_interrupted_update_leaves_the_old_build_whole(device, host, installed, sites):
    host.directory, host.broken = sites.new, {"python.bin"}
    phone = device.open(host.start().url)
    finish_round(phone, installed)
    wait_until(phone, lambda: "python.bin" in host.asked)
    host.stop()
    assert len(builds_with(phone, "main.dart.js")) == 2, "None of the update was kept"

    phone = device.restart(host.url)
    assert build_of(phone) == "old"
    phone.see("Bikash total -2.9")

    host.broken = set()
    phone = device.restart(host.start().url)
    fetch_update(phone)
    phone.page.reload(wait_until="commit")  # The page then reloads itself, into the update.
    assert build_of(phone) == "new"


def test_a_build_that_cannot_start_is_replaced_even_in_mid_round(device, host, installed, sites):
    spoil(device.open(f"{host.url}manifest.json"), "snapshot/memory", "python.bin")
    host.directory = sites.new
    phone = device.restart(host.start().url)
    expect(phone.page.get_by_text("The app could not start")).to_be_attached()
    fetch_update(phone)

    phone.tap("Try again")
    assert build_of(phone) == "new"
    assert phone.asked("{} to call") == installed.to_call[0]


def test_a_start_that_fails_offers_the_games_as_a_file_and_mends_itself(device, host, installed):
    spoil(device.open(f"{host.url}manifest.json"), "python.bin")
    phone = device.restart(host.start().url)
    rescued = phone.download("Save the games to a file").path()
    wait_until(phone, lambda: phone.page.evaluate(SIZE_OF, "python.bin") > 64)

    phone.tap("Try again")
    assert phone.asked("{} to call") == installed.to_call[0]
    phone.upload(rescued, "Back", "Receive", row("Choose a file"))
    phone.tap("Accept")
    phone.see("1 game was here already.")


def test_the_totals_are_shown_before_the_app_and_a_stalled_start_says_so(device, host):
    phone = device.open(f"{host.url}manifest.json")
    phone.page.evaluate(
        """async () => (await caches.open((await caches.keys())[0])).put(
            "main.dart.js", new Response("", { headers: { "Content-Type": "text/javascript" } }))"""
    )
    phone.page.clock.install()
    phone.page.goto(host.url)
    summary = phone.page.get_by_role("table", name="Round 2 of 5")
    expect(summary.get_by_role("row")).to_have_text(
        ["Asha3.0", "Bikash2.1", "Chandra4.0", "Dipa3.0"]
    )

    phone.page.clock.fast_forward("01:00")
    expect(phone.page.get_by_role("status")).to_have_text("This is taking longer than it should.")
    expect(phone.page.get_by_role("button")).to_have_text(["Try again", "Save the games to a file"])


def test_a_second_tab_waits_or_takes_over(device, host, installed):
    first = device.open(host.url)
    call(first, installed.to_call[:1])
    waiting = f"{PLAYERS[installed.to_call[1]]} to call"
    first.see(waiting)
    second = device.open(host.url)
    expect(second.page.get_by_role("status")).to_have_text(ELSEWHERE)

    second.tap("Use it here")
    expect(first.page.get_by_text(ELSEWHERE)).to_be_attached()
    call(second, installed.to_call[1:])
    seat = second.asked("Tricks for {}")

    second.page.reload()  # The forgotten tab does not take its chance.
    second.see(f"Tricks for {PLAYERS[seat]}")
    expect(first.page.get_by_text(ELSEWHERE)).to_be_attached()

    second.page.close()
    wait_until(first, lambda: not first.page.evaluate("navigator.locks.query()")["held"])
    first.page.evaluate("dispatchEvent(new Event('focus'))")  # A headless tab never loses it.
    first.see(f"Tricks for {PLAYERS[seat]}")


def test_a_tab_cannot_save_over_a_change_that_it_has_not_seen(device, host, tmp_path):
    phone = device.open(host.url)
    seat = phone.asked("{} to call")
    (tmp_path / "other.json").write_text("{}")
    put_files(device.new_tab(), host.url, tmp_path)
    phone.tap(2)
    phone.see(re.compile("^Not saved"))
    assert device.restart(host.url).asked("{} to call") == seat


def test_a_full_store_is_reported_and_the_tap_can_be_retried(device, host, installed):
    phone = device.new_tab()
    devtools = device.context.new_cdp_session(phone.page)
    origin = {"origin": re.match(r"http://[^/]+", host.url)[0]}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    phone.page.goto(host.url)
    call(phone, installed.to_call[:1])
    phone.see("Not saved: there is no room left on this device.", "Asha total 3")
    assert phone.asked("{} to call") == installed.to_call[0]

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    phone.tap("Retry")
    phone.see(f"{PLAYERS[installed.to_call[1]]} to call")
    assert device.restart(host.url).asked("{} to call") == installed.to_call[1]


def test_a_damaged_snapshot_only_slows_the_start(device, host, installed):
    spoil(device.open(f"{host.url}manifest.json"), "snapshot/memory")
    assert device.restart(host.url).asked("{} to call") == installed.to_call[0]


def test_a_newer_versions_games_are_not_opened(device, host, tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 99}')
    put_files(device.new_tab(), host.url, tmp_path)
    device.open(host.url).see(re.compile("saved by a newer version"))


def test_each_scripts_font_is_fetched_once_when_needed_and_none_for_another_script(device, host):
    phone = device.open(host.url)
    phone.tap("Back", "New game")

    def fetched():
        entries = phone.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        return [name.rpartition("/")[2] for name in entries if "/fonts/noto" in name.lower()]

    assert fetched() == []
    names = list(NAMES.values())
    for seat, group in enumerate((names[:3], names[3:6], names[6:9], [names[9], "汉"]), 1):
        phone.type(f"Player {seat}", " ".join(group))
    wait_until(phone, lambda: len(fetched()) >= len(NAMES))
    phone.frames(30)
    assert sorted(fetched()) == sorted(f"NotoSans{script}-Regular.ttf" for script in NAMES)

    # The emoji font has this joiner too. The emoji are from several parts of Flutter's list.
    phone.type("Player 1", "गर्\u200dयो")
    phone.frames(30)
    assert len(fetched()) == len(NAMES)
    for name in ("Asha 🙂", "Asha 🐯🇳🇵", "Asha 👍🏽♠️"):
        phone.type("Player 1", name)
    wait_until(phone, lambda: len(fetched()) > len(NAMES))
    phone.frames(30)
    assert fetched()[len(NAMES) :] == ["NotoColorEmoji.ttf"]


def test_a_first_load_that_is_cut_off_resumes_and_the_rest_follows(new_device, host):
    host.broken = {"python.bin"}
    phone = new_device.open(host.start().url)
    expect(phone.page.get_by_role("status")).to_contain_text("The download stopped")
    wait_until(phone, lambda: builds_with(phone, "main.dart.js"))

    assert "libraries.bin" not in host.asked

    host.broken = {"libraries.bin"}
    phone.tap("Try again", "Put it on a phone")
    phone.see("QR code", host.url, re.compile("still to be downloaded"))
    assert host.asked.count("main.dart.js") == 1
    assert scan(phone) == host.url

    phone.tap("Back")
    phone.start_game()
    phone.play_round(calls=[3, 2, 4, 3], tricks=[3, 3, 4, 3])
    phone.tap("Menu", "Share or hand over", "Share the scoresheet", "More ways", "PDF")
    phone.see(re.compile("still to be downloaded"))

    host.broken = set()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.page.locator("#note")).to_have_text("All downloaded. The app now works offline.")
    assert phone.download("PDF").path().read_bytes().startswith(b"%PDF")


def test_an_old_browser_is_told_before_it_downloads_anything(new_device, host):
    phone = new_device.open(host.start().url, stand_ins.SAFARI_16_3)
    expect(phone.page.get_by_role("status")).to_contain_text("too old")
    assert [name for name in host.asked if not name.endswith((".svg", ".png"))] in (
        [""],
        ["", "manifest.json"],
    )


def test_an_iphone_is_told_before_its_first_game_that_safaris_do_not_follow(
    browser, host, tmp_path
):
    with Device(browser.browser_type, tmp_path, **LIGHT | stand_ins.IPHONE) as device:
        phone = device.open(host.start().url)
        expect(phone.page.get_by_role("status")).to_contain_text("do not follow to the home screen")
        assert "build.json" not in host.asked
        phone.tap("Carry on in Safari")
        wait_until(phone, lambda: "python.bin" in host.asked)


@pytest.mark.parametrize(
    "phone_kind", [stand_ins.IPHONE, stand_ins.CHAT_APP], ids=["Safari", "chat"]
)
def test_a_sent_link_first_says_how_to_get_it_into_the_installed_app(
    browser, host, tmp_path, phone_kind
):
    with Device(browser.browser_type, tmp_path, **LIGHT | phone_kind) as device:
        link = sent_link(host.start())
        phone = device.open(link)
        expect(phone.page.get_by_role("status")).to_contain_text("tap Receive and paste it")
        assert "build.json" not in host.asked

        device.context.grant_permissions(["clipboard-read", "clipboard-write"])
        phone.tap("Copy the link")
        expect(phone.page.get_by_role("status")).to_contain_text("Copied.")
        assert phone.page.evaluate("navigator.clipboard.readText()") == link
        phone.tap("Open it here instead")
        wait_until(phone, lambda: "python.bin" in host.asked)


@pytest.mark.parametrize("device", [stand_ins.CHAT_APP], indirect=True)
def test_a_link_that_is_opened_here_instead_is_not_asked_about_again(device, host):
    phone = device.open(sent_link(host), stand_ins.PHONE_SEMANTICS)
    phone.tap("Open it here instead")
    phone.see(*TOTALS, "Accept")
    phone.page.reload()
    phone.see(*TOTALS, "Accept")


def test_a_chat_apps_browser_that_can_keep_nothing_says_where_to_go(new_device, host):
    phone = new_device.open(host.start().url, stand_ins.IPHONE_WEB_VIEW)
    expect(phone.page.get_by_role("status")).to_contain_text("Open this page in Chrome or Safari")

    phone = new_device.open(sent_link(host), stand_ins.IPHONE_WEB_VIEW)
    expect(phone.page.get_by_role("button")).to_have_text(["Copy the link"])
    phone.tap("Copy the link")
    expect(phone.page.get_by_role("status")).to_contain_text("Copied.")
    new_device.context.grant_permissions(["clipboard-read"])
    reader = new_device.open(f"{host.url}manifest.json")
    assert reader.page.evaluate("navigator.clipboard.readText()").startswith(
        f"{host.url}#/receive/"
    )


def test_a_link_and_a_file_from_androids_share_sheet_are_shown_once(device, host, installed):
    phone = device.open(f"{host.url}manifest.json")
    phone.page.evaluate(stand_ins.SHARE_WITH_APP, {"text": f"Our evening:\n{sent_link(host)}"})
    phone.see(*TOTALS, "Accept")

    phone.page.goto(f"{host.url}manifest.json")
    phone.page.evaluate(stand_ins.SHARE_WITH_APP, {"text": CLEAN, "fileName": "शुक्रबार.csv"})
    phone.see(*TOTALS, "Import")
    wait_until(phone, lambda: not builds_with(phone, "share"))
    phone.page.reload()
    assert phone.asked("{} to call") == installed.to_call[0]


def test_a_workbook_from_androids_share_sheet_is_read_as_the_app_starts(device, host):
    workbook = {"bytes": list(export(game_of(REFERENCE), "xlsx")), "fileName": "game.xlsx"}
    phone = device.open(f"{host.url}manifest.json")
    phone.page.evaluate(stand_ins.SHARE_WITH_APP, workbook)
    phone.see(*TOTALS, "Import")


def test_only_a_job_that_needs_the_export_libraries_unpacks_them(device, host):
    def unpacked():
        fetched = python_worker(phone).evaluate(
            "performance.getEntriesByType('resource').map((entry) => entry.name)"
        )
        return fetched.count(f"{host.url}libraries.bin")

    phone = device.open(host.url)
    phone.download("Menu", "Share or hand over", "Hand over", "Send a file")
    phone.download("Back", row("Share"), "More ways", "CSV")
    assert unpacked() == 0
    phone.download("Excel")
    phone.download("PDF")
    assert unpacked() == 1


def test_a_lost_connection_is_made_again_and_failing_that_a_reload_is_offered(
    device, host, installed
):
    phone = device.open(host.url, stand_ins.NO_STORAGE_API)
    phone.asked("{} to call")
    python_worker(phone).evaluate(stand_ins.LOSE_CONNECTIONS, 1)
    call(phone, installed.to_call[:1])
    phone.see(f"{PLAYERS[installed.to_call[1]]} to call")

    python_worker(phone).evaluate(stand_ins.LOSE_CONNECTIONS, 99)
    call(phone, installed.to_call[1:])
    expect(phone.page.get_by_text("Your last tap was not saved.")).to_be_visible()
    with phone.page.expect_event("load"):
        phone.tap("Try again")
    finish_round(phone, SimpleNamespace(to_call=installed.to_call[1:]))


@pytest.mark.parametrize("device", [stand_ins.ANDROID], indirect=True)
def test_chromes_share_sheet_gets_what_it_takes_and_the_rest_is_explained(device, host):
    phone = device.open(host.url, stand_ins.PHONE_SEMANTICS, stand_ins.CHROME_SHARE_SHEET)
    phone.tap("Menu", "Share or hand over", "Hand over", "Send a file")
    game = shared(phone, 1)
    assert game["name"].endswith(".txt")
    assert names_in(read_backup(game["text"].encode()))[0] == PLAYERS

    phone.tap("Back", row("Share"), "More ways")
    phone.page.evaluate("device.slow = true")
    phone.tap("CSV")
    phone.see("The file is ready.")
    phone.tap("Share")
    assert shared(phone, 2)["name"].endswith(".csv")

    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.tap("Back")
    phone.page.evaluate("device.slow = true")
    phone.tap("Text")
    phone.see("Copied. Paste it anywhere.")
    assert phone.page.evaluate("device.opened") == []

    assert phone.download("More ways", "Excel").suggested_filename.endswith(".xlsx")
    phone.see("This browser cannot share that file, so it is in your downloads.")


@pytest.mark.parametrize("device", [stand_ins.IPHONE], indirect=True)
def test_an_iphone_stays_awake_from_the_first_tap_and_backs_up_by_its_share_sheet(
    device, host, installed
):
    scripts = stand_ins.IPHONE_PLATFORM, stand_ins.SAFARI_WAKE_LOCK, stand_ins.SAFARI_SHARE_SHEET
    phone, downloads = device.open(host.url, stand_ins.PHONE_SEMANTICS, *scripts), []
    phone.page.on("download", lambda download: downloads.append(download))
    wait_until(phone, lambda: phone.page.evaluate("device.wakeLocks") == ["refused"])
    call(phone, installed.to_call[:1])
    wait_until(phone, lambda: phone.page.evaluate("device.wakeLocks") == ["refused", "granted"])

    phone.tap("Back", "Settings")
    phone.page.evaluate("device.backsOut = true")
    phone.tap(row("Make a backup"))
    wait_until(phone, lambda: not phone.page.evaluate("device.tapped"))
    phone.page.evaluate("device.backsOut = false")
    phone.tap(row("Make a backup"))
    backup = read_backup(shared(phone, 1)["text"].encode())
    assert names_in(backup)[0] == PLAYERS
    assert not backup.settings.backup_asked, "The one that was not sent counted as made"
    assert downloads == []

    phone.tap(row("Receive"))
    with phone.page.expect_file_chooser() as picker:
        phone.tap(row("Choose a file"))
    assert picker.value.element.evaluate("(input) => input.isConnected")


def test_a_picked_file_that_cannot_be_read_is_named(device, host, tmp_path):
    sheet = tmp_path / "game.csv"
    sheet.write_text(CLEAN)
    phone = device.open(host.url)
    phone.tap("Back", "Receive")
    python_worker(phone).evaluate(stand_ins.UNREADABLE_FILES)
    phone.upload(sheet, row("Choose a file"))
    phone.see(re.compile("game.csv: The file could not be read."))


def test_an_oversized_file_is_refused_in_the_language_of_the_device(
    browser, installed, host, tmp_path
):
    film = tmp_path / "film.json"
    with film.open("wb") as sparse:
        sparse.truncate(3 * 2**30)
    profile = shutil.copytree(installed.profile, tmp_path / "profile")
    with (
        Device(browser.browser_type, profile, locale="hi-IN", **LIGHT) as device,
        using_locale(Locale("hi")),
    ):
        phone = device.open(host.url)
        phone.upload(film, _("Back"), _("Receive"), row(_("Choose a file")))
        phone.see(_("Nothing was changed."), re.compile("64 MB"))
