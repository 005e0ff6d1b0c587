"""This script remakes the pictures in docs/images from the sample campaigns: python -m
tools.screenshots

Install the font Inter first.
"""

import os
import tempfile
from pathlib import Path
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.commands import parse
from gmscreen.dice.sources import Dice
from gmscreen.model.controller import Controller
from gmscreen.report.document import Document
from gmscreen.report.paper.output import paper_of
from gmscreen.report.paper.report_pages import report_printout
from gmscreen.ui import theme
from gmscreen.ui.campaign.samples import sample
from gmscreen.ui.frame import Layout
from gmscreen.ui.frame.window import USUAL_SIZE
from gmscreen.ui.main_window import MainWindow

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PAGE_WIDTH, PAGE_HEIGHT, PAGE_GAP = 820, 1160, 12
FIGHT = (
    "fight goblin x4 hp=6 ac=12 spear=+1/1d6 and ogre hp=30 ac=12 club=+4/2d8 rock=+1/1d10",
    "turns roll @ 18 17 5 9 12 8 15",
    "next",
    "damage goblin 2 6",
    "next",
    "damage ogre 11",
    "mark ogre hamstrung for 2 rounds",
    "damage goblin 3 3",
    "next",
    "ogre club Brand @ 14 3 5",
)


def window_on(game: str, *lines: str) -> MainWindow:
    campaign = sample(game)
    that_evening = campaign.entries[-1].time
    window = MainWindow(Controller(Dice(Random(1)), lambda: that_evening))
    window.files.create(campaign)
    window.showNormal()
    window.resize(*USUAL_SIZE)
    play(window, *lines)
    return window


def play(window: MainWindow, *lines: str) -> None:
    for line in lines:
        command = parse(window.controller.campaign, line)
        window.controller.run(command)


def keep(widget, name: str) -> None:
    QTest.qWait(1000)
    if not widget.grab().save(str(IMAGES / f"{name}.png")):
        raise SystemExit(f"{name}.png couldn't be written")


def windows() -> None:
    window = window_on("luck")
    keep(window, "window")
    window.layouts.show(Layout.PREP)
    keep(window, "prep")
    window.layouts.show(Layout.PLAY)
    play(window, *FIGHT)
    keep(window, "fight")
    players = window.players()
    players.show_on(None)
    players.resize(1280, 720)
    keep(players, "players")
    window.close()


def table_dice() -> None:
    window = window_on("lfg")
    desk = window.controller.desk
    desk.set_mode("table")
    play(window, "party save dex")
    desk.type_faces("17")
    desk.answer(True)
    keep(window.centre, "table-dice")
    window.close()


def report() -> None:
    paper = paper_of(QPageSize(QPageSize.PageSizeId.A4))
    pages = list(report_printout(Document(sample("lfg"))).pages(paper))[:2]
    size = (2 * PAGE_WIDTH + 3 * PAGE_GAP, PAGE_HEIGHT + 2 * PAGE_GAP)
    picture = QImage(*size, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.darkGray)
    painter = QPainter(picture)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, page in enumerate(pages):
        painter.resetTransform()
        painter.translate(PAGE_GAP + number * (PAGE_WIDTH + PAGE_GAP), PAGE_GAP)
        painter.fillRect(QRectF(0, 0, PAGE_WIDTH, PAGE_HEIGHT), Qt.GlobalColor.white)
        painter.scale(*[PAGE_WIDTH / paper.size.width()] * 2)
        page.draw(painter)
    painter.end()
    picture.convertToFormat(QImage.Format.Format_Grayscale8).save(str(IMAGES / "report.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMSCREEN_HOME"] = home
        app = QApplication(["gmscreen", "-platform", "offscreen"])
        theme.choose("theme", "dark")
        windows()
        table_dice()
        report()
