"""Long pages in the window: they open, keep their place, and lose nothing."""

import pytest
from PySide6.QtCore import QPoint

from gmscreen.binder.blocks import Quote
from gmscreen.model import binder as binder_model
from gmscreen.model.bookmarks import Bookmarks
from gmscreen.play.actions import AddPages, EditPage
from gmscreen.storage.campaign_file import read
from gmscreen.ui.binder import typesetting
from gmscreen.ui.binder.targets import OtherPart
from tests.ui.binder.test_binder import click_on, editor_of, paste, picture_at, view_of
from tests.ui.gm import settle

ROOMS = "".join(f"## Room {n}\nDust.\n\n" for n in range(80))


def open_page(gm, title, text):
    gm.open("game:dice").controller.do(AddPages(((title, text),)))
    gm.line(f"page {title}")
    return view_of(gm)


def top_words(view):
    return view.cursorForPosition(QPoint(5, 14)).block().text()


def test_a_page_keeps_its_place_through_a_restart(gm):
    view = open_page(gm, "Keep", ROOMS)
    view.go_to_line(view.page.document.line_of("Room 40"))
    gm.restart()
    settle()
    assert top_words(view_of(gm)) == "Room 40"


@pytest.mark.parametrize("width", [1100, 2400])
def test_a_page_keeps_its_place_when_the_window_changes_size(gm, width):
    view = open_page(gm, "Keep", ROOMS.replace("Dust.", "Dust lies on everything. " * 20))
    view.go_to_line(view.page.document.line_of("Room 40"))
    was = view.width()
    gm.window.resize(width, gm.window.height())
    settle()
    assert view.width() != was and top_words(view) == "Room 40"


def test_a_page_that_never_finished_opening_is_not_opened_by_the_next_start(gm):
    open_page(gm, "Keep", ROOMS)
    key, campaign = gm.window.binder.page().key, gm.controller.campaign.id
    with pytest.raises(SystemExit), Bookmarks(campaign).drawing(key):
        raise SystemExit
    for _ in range(2):
        gm.restart()
        settle()
        assert "hasn't opened that again" in view_of(gm).toPlainText()
        assert not gm.controller.campaign.binder.by_key[key].is_parsed
    gm.line("page keep")
    assert "Room 3" in view_of(gm).toPlainText()


def test_a_huge_table_is_shown_a_part_at_a_time_and_no_row_is_left_out(gm, monkeypatch):
    monkeypatch.setattr(typesetting, "PART_WEIGHT", 30)
    view = open_page(gm, "Names", "".join(f"{n}. Name{n}\n" for n in range(1, 21)))
    seen = []
    for _ in view.paper.setter.part_lines:
        seen += [word for word in view.toPlainText().split() if word.startswith("Name")]
        view.go_to_line(next(iter(view.paper.setter.part_lines[view.paper.setter.part + 1 :]), 0))
    assert seen == [f"Name{n}" for n in range(1, 21)]
    view.scroll_to(10_000)
    click_on(gm, OtherPart)
    assert view.paper.setter.part == 1


def test_a_picture_that_is_used_often_is_kept_once(gm, tmp_path):
    gm.open("game:dice")
    paste(gm, files=[picture_at(tmp_path / "map.png")])
    page = gm.window.binder.page()
    gm.controller.do(EditPage(page.key, f"{page.text}\n\n" * 50))
    settle()
    assert len(view_of(gm).paper.setter.words.pictures) == 1
    assert view_of(gm).toHtml().count("<img") == 50


def test_typing_past_the_limit_goes_on_in_a_new_page_and_is_saved_on_quitting(gm, monkeypatch):
    open_page(gm, "Keep", "Dust. " * 16)
    monkeypatch.setattr(binder_model, "MAX_PAGE", 100)
    gm.click(gm.dock("binder"), "Edit")
    gm.press("Ctrl+End")
    gm.type("Old bones")
    editor_of(gm).save()
    gm.type(" lie here")
    path = gm.window.files.path
    gm.press("Ctrl+Q")
    pages = [(page.title, page.text) for page in read(path).pages]
    assert pages == [("Keep", "Dust. " * 16 + "Old "), ("Keep, continued", "bones lie here")]


def test_a_renamed_page_keeps_its_fresh_draws(gm):
    open_page(gm, "Rumours", "1. Wolves\n2. Gold")
    gm.line("table rumours fresh @ 1")
    gm.controller.do(EditPage(gm.window.binder.page().key, None, "Gossip"))
    gm.line("table gossip fresh @ 1")
    assert gm.controller.shown_row().drawn.result == "Gold"


def test_selected_words_reach_the_players_without_secrets_or_buttons(gm):
    text = "> Smoke hangs.\n\n> [!secret]\n> The reeve.\n> > [!quote]\n> > I did it.\n\n"
    view = open_page(gm, "Mill", text + "1. Fog <span class=secret>poison</span>\n2. Rain")
    view.selectAll()
    assert view.paper.told_words(view.textCursor()) == "Smoke hangs.\n1\nFog\n2\nRain"
    assert sum(isinstance(target, Quote) for target in view.paper.targets) == 1
