"""This script remakes the picture of the phones' page: python -m tools.phone_screenshots"""

import os
import shutil
import tempfile
from base64 import b64encode
from pathlib import Path
from queue import SimpleQueue

from playwright.sync_api import sync_playwright

from gmscreen.campaign.state import Settings
from gmscreen.engine.engine import Engine
from gmscreen.games.registry import ADD_ONS, with_luck
from gmscreen.phones.hub import PhoneHub
from gmscreen.play import gate

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "phones.png"
PARTY = ("Arne level=3 dex=+1 red=1 white=2", "Brand", "Malach", "Mira", "Wren")
OFF_THE_NETWORK = ["--disable-background-networking", "--disable-component-update"]


def pictures(page):
    settings = with_luck(Settings("The Salt Road", ADD_ONS), "dwindling")
    engine = Engine(gate.new_campaign(settings, gate.local_time()), table_dice=True)
    engine.desk.mode, posted = "players", SimpleQueue()
    for line in (*(f"add {sheet}" for sheet in PARTY), "Arne save dex"):
        engine.run_line(line)
    hub = PhoneHub(engine, posted.put, lambda: None)
    engine.on_update = hub.hear
    page.goto(hub.start("127.0.0.1", 0))
    for next_tap in ("Arne", "15", None):
        posted.get()()
        hub.publish()
        page.wait_for_timeout(600)
        yield page.screenshot()
        if next_tap:
            page.get_by_role("button", name=next_tap).click()
            page.mouse.move(0, 0)
    hub.stop()


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["GMSCREEN_HOME"] = home
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFF_THE_NETWORK
        )
        shots = list(pictures(browser.new_page(viewport={"width": 375, "height": 667})))
        images = (f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in shots)
        sheet = browser.new_page(viewport={"width": 3 * 375 + 64, "height": 667 + 32})
        style = "display: flex; gap: 16px; margin: 16px; background: #0c0d10"
        sheet.set_content(f'<body style="{style}">{"".join(images)}')
        sheet.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
