"""Phones in a real browser, against the real window, over loopback."""

import shutil
import time

import pytest
from playwright.sync_api import sync_playwright
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from gmscreen.phones.addresses import Address
from gmscreen.players.scene import Handout
from gmscreen.ui.bar.field import CommandField
from gmscreen.ui.phones import dialog, link
from tests.ui.gm import settle, words

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
NAMES = ("Arne", "Brand", "Malach", "Mira", "Wren")
PARTY = ("add Arne dex=+2 red=2", *(f"add {name}" for name in NAMES[1:]))
SETTLING_SECONDS = 0.45
"""The page takes no second tap sooner than this."""

pytestmark = pytest.mark.skipif(BROWSER is None, reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=BROWSER, args=OFF_THE_NETWORK)
        yield chromium
        chromium.close()


def until(check):
    deadline = time.monotonic() + 30
    while not check():
        assert time.monotonic() < deadline, "Gave up waiting"
        settle()
        time.sleep(0.01)


class Phone:
    def __init__(self, browser, address, errors):
        size = {"width": 375, "height": 667}
        self.context = browser.new_context(viewport=size, is_mobile=True, has_touch=True)
        self.page, self._tapped = self.context.new_page(), 0
        self.page.on("pageerror", errors.append)
        self.page.on(
            "console", lambda said: "Content Security" in said.text and errors.append(said)
        )
        self.page.goto(address)

    def shows(self, text):
        until(lambda: text in self.page.inner_text("body"))
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 375
        return self

    def button(self, text):
        button = self.page.locator("button").filter(has_text=text).first
        until(button.is_visible)
        time.sleep(max(0, self._tapped + SETTLING_SECONDS - time.monotonic()))
        return button

    def tap(self, text):
        self.button(text).tap()
        self._tapped = time.monotonic()
        return self


@pytest.fixture
def phones(gm, browser, monkeypatch):
    """Opens a campaign, switches phones on by mouse, and gives a way to pick a phone up."""
    for module in (link, dialog):
        monkeypatch.setattr(module, "own_addresses", lambda: [Address("127.0.0.1", "Wi-Fi", False)])
    monkeypatch.setattr("gmscreen.phones.server.USUAL_PORT", 0)
    made, errors = [], []

    def switch_on(rules, *lines):
        gm.open(rules, *lines).menu("View", "Switch phones on…")
        gm.click(gm.dialog, "Ask the players for their dice")
        gm.click(gm.dialog, "Close")
        return pick_up

    def pick_up(name=None):
        made.append(Phone(browser, gm.window.phones().hub.server.link, errors))
        return made[-1].tap(name).shows("Leave this seat") if name else made[-1]

    yield switch_on
    for phone in made:
        phone.context.close()
    assert not errors


def test_five_phones_answer_a_party_save_and_one_spends_a_chip(gm, phones):
    five = list(map(phones("dwindling", *PARTY), NAMES))
    gm.type("/party save dex\n")
    five[0].shows("13 or less · 65%")
    bar, selected = gm.window.findChild(CommandField), gm.controller.selected
    bar.setFocus()
    for phone, face in zip(five, ("15", "20", "19", "18", "Roll it for me"), strict=True):
        phone.tap(face)
    until(lambda: len(gm.controller.campaign.log.rows[-1].rolls) == 5)
    five[0].shows("Failure").button("makes 12").dblclick()
    five[0].shows("Success")
    assert gm.sheet("Arne", "chips") == {"red": 1} and gm.controller.campaign.log.rows[-1].by_phone
    assert gm.focus is bar and gm.controller.selected == selected
    gm.press("Ctrl+Z")
    five[0].shows("Failure")
    assert gm.sheet("Arne", "chips") == {"red": 2}


def test_a_half_typed_total_outlives_anothers_answer(gm, phones):
    pick_up = phones("game:5e", "add Kael", "add Lyra")
    kael, lyra = pick_up("Kael"), pick_up("Lyra")
    gm.type("/party save dex vs 14\n")
    kael.shows("The GM calls for").page.fill("input", "24")
    assert kael.page.locator(".succeeds").count() == 0 and "%" not in kael.page.inner_text("body")
    lyra.tap("Roll it for me")
    until(lambda: gm.controller.campaign.log.rows[-1].rolls)
    kael.shows("The GM calls for")
    kael.tap("Nat 20").tap("Send").shows("Success")
    said = gm.controller.campaign.log.rows[-1].roll_of(gm.id("Kael")).said_total
    assert (said.value, said.natural) == (24, 20)


def test_a_phone_that_loses_touch_says_so_catches_up_and_keeps_its_seat(gm, phones):
    arne = phones("dwindling", *PARTY)("Arne")
    address = gm.window.phones().hub.server
    gm.menu("View", "Phones…")
    assert "✓ joined" in words(gm.dialog)
    gm.click(gm.dialog, "Switch phones off")
    arne.shows("Out of touch")
    gm.type("/Arne save\n")
    gm.window.phones().switch_on(address.ip, address.port)
    assert "Out of touch" not in arne.shows("The GM calls for").page.inner_text("body")
    arne.page.reload()
    arne.tap("17").shows("Failure")


def test_waking_makes_a_new_connection(gm, phones):
    arne = phones("dwindling", *PARTY)("Arne")
    arne.page.evaluate("socket.onmessage = socket.onclose = null")  # It has died without a word.
    gm.type("/Arne save\n")
    arne.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    arne.shows("The GM calls for")


def test_the_gm_frees_a_seat_turns_answers_off_and_ends_the_code(gm, phones):
    pick_up = phones("dwindling", *PARTY)
    arne, other = pick_up("Arne"), pick_up()
    assert other.shows("taken").button("Arne").is_disabled()
    gm.type("/Arne save\n")
    arne.shows("The GM calls for")
    gm.menu("View", "Phones…")
    gm.click(gm.dialog, "Players answer rolls")
    arne.shows("Leave this seat")
    gm.click(gm.dialog, "Free Arne's seat")
    arne.shows("Who are you?")
    gm.click(gm.dialog, "New code")
    arne.shows("This code has ended")


def test_a_watcher_gets_the_players_screen_with_names_as_text(gm, phones):
    name = "<img src=x> & <b>Zo"
    watcher = phones("dwindling", "add Arne", f'add "{name}"')().tap("Just watch")
    gm.line("Arne save @ 20 # <i>a dart")
    watcher.shows(name).shows("<i>a dart").shows("Failure")
    assert watcher.page.locator("img").count() == 0
    picture, data = QImage(40, 30, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0)
    picture.save(data, "BMP")
    gm.controller.engine.show_handout(Handout("Map", picture=bytes(data.data().data())))
    until(lambda: watcher.page.evaluate("document.images[0]?.naturalWidth") == 40)
    gm.menu("View", "Blank the players' screen")
    until(lambda: "Arne" not in watcher.page.inner_text("body"))


def test_a_phone_tells_its_place_in_the_order_without_counting_a_secret_foe(gm, phones):
    fighters = ("add Bo", "add Cy", "fight spy hp=4 hidden", "turns set spy initiative=20")
    bo = phones("dwindling", *fighters, "turns set Cy initiative=9")("Bo")
    gm.line("turns set Bo initiative=3")
    gm.line("next")
    gm.line("next")
    bo.shows("your place: 2 of 2")


def test_a_player_rolls_their_hits_damage(gm, phones):
    lines = ("add Mira hp=9", "fight wolf hp=20 ac=14", "turns set Mira initiative=40", "next")
    mira = phones("dwindling", *lines)("Mira")
    gm.click(gm.window, "Attack…")
    gm.fill("Damage", "1d8+3")
    gm.click(gm.popup, "Wolf")
    mira.shows("Attack on Wolf").tap("15").shows("Hit")
    gm.click(gm.window.centre, "Deal 1d8+3 to Wolf")
    gm.click(gm.popup, "Deal the damage")
    mira.shows("d8+3").page.evaluate("showNote('An old refusal')")
    assert not mira.tap("5").page.is_visible("#note")
    mira.shows("Your damage roll")
    assert next(iter(gm.state.foes.values())).numbers["health.hp"] == 12
