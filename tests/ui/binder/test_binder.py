"""The binder in the real window, by clicks and keys."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from gmscreen.binder.blocks import Quote
from gmscreen.binder.spans import CodeSpan, Picture
from gmscreen.campaign.saved import GM
from gmscreen.dice.notation import parse
from gmscreen.play.actions import AddPages, MakeRoll
from gmscreen.players.scene import Handout
from gmscreen.rules.free import free_request
from gmscreen.storage.campaign_file import read
from gmscreen.ui.binder import bringing, page_editor
from gmscreen.ui.binder.prep_panels import PrepMiddle
from gmscreen.ui.binder.result_view import TableResultView
from gmscreen.ui.binder.targets import LargerPicture, NoLine, TableButton, TableOptions
from gmscreen.ui.binder.write_panel import WritePanel
from gmscreen.ui.frame import Layout
from tests.table import Table
from tests.ui.gm import settle, words

ROAD = """# Road
It is 1d4+1 hours to [[The Inn#Cellar|the inn]]. A dart: `Mira save dex`. Later, `rest long`.

## Encounters
1. Curlews
2-3. 1d6 raiders, who are [[Mood]]
4. Storm `party save con`

## Mood
1. cold
2. warm

> [!quote] Read aloud
> Smoke hangs low. `rest short`
> > The reeve did it.
"""
INN = "Osric keeps it.\n\n" + "Ale.\n\n" * 60 + "## Cellar\nDamp.\n\n" + "Casks.\n\n" * 60


@pytest.fixture
def prep(gm):
    gm.open("game:lfg", "add Mira level=2")
    gm.controller.do(AddPages((("Road", ROAD), ("The Inn", INN))))
    settle()
    return gm


def view_of(gm, dock="binder"):
    return gm.dock(dock).panel().view


def editor_of(gm):
    return gm.window.findChild(WritePanel).editor


def click_on(gm, wanted, dock="binder"):
    """What has these words, or the first of this kind, on the page."""
    view = view_of(gm, dock)
    for _, target, area, _ in view.targets_in_view():
        if getattr(target, "text", None) == wanted or type(target) is wanted:
            return gm.click(view.viewport(), at=area.center().toPoint())
    raise AssertionError(f"No {wanted} on the page")


def click_page(gm, title, dock):
    pages = gm.dock(dock).panel().pages
    key = gm.window.binder.all_pages().page_named(title).key
    gm.click(pages.viewport(), at=pages.visualItemRect(pages._items[key]).center())


def paste(gm, text="", html="", files=()):
    data = QMimeData()
    if files:
        data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
    else:
        data.setText(text)
    if html:
        data.setHtml(html)
    QApplication.clipboard().setMimeData(data)
    gm.press("Ctrl+V")
    if gm.popup:
        gm.choose("Add it to the binder")
    QApplication.clipboard().clear()


def titles(gm):
    return [page.title for page in gm.controller.campaign.pages]


def test_one_click_rolls_a_table_lights_its_rows_and_a_part_rolls_again(prep):
    prep.load_dice(3, 5, 1, 2)
    with prep.taking(clicks=1):
        click_on(prep, TableButton)
    stage = prep.window.findChild(TableResultView)
    assert stage.words.toPlainText().startswith("5 raiders, who are cold")
    assert "Players don't see this" in words(stage)
    assert [name for name, _ in view_of(prep).lit] == ["Encounters", "Mood"]
    prep.click(stage, "Roll a part again")
    prep.choose("Mood")
    assert prep.log[-1].startswith("GM: Encounters: 5 raiders, who are warm")
    assert sum("Encounters" in row for row in prep.log) == 1
    prep.click(stage, "Show the players")
    assert not prep.controller.shown_row().secret
    prep.press("Ctrl+Z", "Ctrl+Z")
    assert stage.words.toPlainText().startswith("5 raiders, who are cold")


def test_a_line_in_a_result_is_a_button_on_the_stage(prep):
    prep.line("encounters @ 4")
    prep.click(prep.window.findChild(TableResultView), "party save con")
    assert prep.roll().who == prep.id("Mira")


def test_table_dice_are_asked_for_in_reading_order(prep):
    prep.tool("Table dice")
    click_on(prep, TableButton)
    prep.type("2\n6\n2\n")
    assert prep.controller.shown_row().drawn.result == "6 raiders, who are warm"


def test_options_sit_behind_the_arrow(prep):
    prep.load_dice(1)
    click_on(prep, TableOptions)
    prep.type("+9\n")
    assert prep.controller.shown_row().drawn.result.startswith("Storm")


def test_dice_and_lines_are_buttons_whose_chances_follow_the_sheet(prep):
    prep.load_dice(3)
    click_on(prep, "1d4+1")
    assert prep.roll().total == 4
    prep.line("set Mira luck=10")
    assert "10 · 50%" in view_of(prep).toPlainText()
    prep.line("set Mira luck=7")
    assert "7 · 35%" in view_of(prep).toPlainText()
    click_on(prep, "Mira save dex")
    assert prep.roll().target == 7


def test_a_line_that_must_wait_for_its_moment_is_a_button_that_says_why(prep):
    prep.controller.do(AddPages((("Trap", "`damage ogre 2d6`, and `x = some code`"),)))
    prep.line("page trap")
    assert [type(target) for target in view_of(prep).paper.targets] == [CodeSpan, NoLine]
    click_on(prep, CodeSpan)
    assert prep.message.startswith("✗")
    prep.press("F6")
    assert "2d6” can't run yet." in prep.dock("as-it-plays").panel().trial.toPlainText()


def test_a_task_with_no_name_is_the_selected_characters(gm):
    gm.open("percentile", "add Mira", "add Odo skill.climbing=3")
    gm.controller.do(AddPages((("Cliff", "`task difficult climbing`, then `task simple`"),)))
    gm.line("page cliff")
    gm.controller.select(gm.id("Mira"))
    settle()
    for_mira = view_of(gm).toPlainText()
    gm.controller.select(gm.id("Odo"))
    settle()
    assert view_of(gm).toPlainText() != for_mira
    click_on(gm, "task difficult climbing")
    assert gm.roll().who == gm.id("Odo")
    click_on(gm, "task simple")
    assert gm.roll().who == GM


def test_a_callout_for_the_gm_has_no_button_that_shows_it(prep):
    text = "> [!warning] GM only\n> The reeve did it.\n\n> [!QUOTE]\n> Smoke hangs low."
    prep.controller.do(AddPages((("Mill", text),)))
    prep.line("page mill")
    shown = view_of(prep).toPlainText()
    assert shown.count("Show the players") == 1 and "Smoke" in shown.partition("Show the")[2]
    click_on(prep, Quote)
    assert prep.controller.engine.handout == Handout(text="Smoke hangs low.")


def test_a_rows_chance_is_a_hover_away(prep):
    view = view_of(prep)
    cells = view.paper.setter.row_cells[view.page.document.tables[0], 1]
    spot = view.paper.area_of(cells).center().toPoint()
    assert view.tip_at(QPoint(12, spot.y())) == "2–3 on d4: 50%"


@pytest.mark.parametrize(
    "text", ["3 or less. a\n4-95. b\n96-00. c", "|d%|X|\n|-|-|\n|3 or less|a|\n|96-00|c|"]
)
def test_a_rows_numbers_stay_on_one_line(prep, text):
    prep.controller.do(AddPages((("Wide", text),)))
    prep.line("page wide")
    paper = view_of(prep).paper
    for label in ("3 or less", "96-00"):
        assert paper.find(label).block().layout().lineCount() == 1


def test_a_link_goes_to_its_heading_and_there_is_a_way_back(prep):
    click_on(prep, "the inn")
    view = view_of(prep)
    assert view.cursorForPosition(QPoint(5, 14)).block().text() == "Cellar"
    prep.click("Back")
    assert view.page.title == "Road"


def test_one_search_covers_pages_and_log(prep, qtbot):
    prep.line("note Osric owes us")
    prep.click("Look up")
    prep.type("osric")
    pages = prep.dock("binder").panel().pages
    qtbot.waitUntil(lambda: pages.topLevelItemCount() == 2)
    assert pages.topLevelItem(0).child(0).text(0) == "The Inn"
    assert "Osric owes us" in pages.topLevelItem(1).child(0).text(0)
    prep.press("Return")
    assert view_of(prep).page.title == "The Inn"
    assert len(view_of(prep).extraSelections()) == 1


def test_the_line_find_opens_the_search(prep):
    prep.type("/find casks\n")
    prep.press("Return")
    assert view_of(prep).page.title == "The Inn"


def test_a_passage_goes_to_the_players_without_its_lines_or_inner_secrets(prep):
    click_on(prep, Quote)
    assert prep.controller.engine.handout == Handout(text="Smoke hangs low.")


def test_in_prep_a_roll_is_a_trial_and_a_line_only_says_what_it_would_do(prep):
    prep.press("F6")
    before, trial = prep.controller.campaign.snapshot(), prep.dock("as-it-plays").panel().trial
    prep.load_dice(1, 2)
    click_on(prep, TableButton, "as-it-plays")
    assert trial.toPlainText().startswith("Curlews")
    click_on(prep, "1d4+1", "as-it-plays")
    assert "A trial" in trial.toPlainText()
    click_on(prep, "rest long", "as-it-plays")
    assert trial.toPlainText().startswith("In Play: Long rest")
    assert prep.controller.campaign.snapshot() == before


def test_pages_are_made_written_renamed_moved_deleted_and_undone(prep, qtbot):
    prep.press("F6")
    prep.click("New")
    prep.type("Crypt\n1. bats\n2. rats")
    qtbot.waitUntil(
        lambda: "Roll\xa0d2" in view_of(prep, "as-it-plays").toPlainText().replace(" ", "\xa0")
    )
    click_page(prep, "Crypt", "pages")
    pages = prep.dock("pages").panel().pages
    pages.itemDoubleClicked.emit(pages.currentItem(), 0)
    prep.fill("Title", "Tomb\n")
    assert editor_of(prep).text() == "# Tomb\n\n1. bats\n2. rats"
    pages.customContextMenuRequested.emit(pages.visualItemRect(pages.currentItem()).center())
    prep.choose("Move up")
    assert titles(prep) == ["Road", "Tomb", "The Inn"]
    click_page(prep, "Tomb", "pages")
    prep.press("Del")
    assert titles(prep) == ["Road", "The Inn"]
    prep.press("Ctrl+Z")
    prep.restart()
    assert prep.window.binder.page().text.endswith("2. rats")


def test_undo_takes_back_typing_and_leaves_the_cursor_there(prep):
    prep.click(prep.dock("binder"), "Edit")
    prep.press("End")
    prep.type(" north")
    prep.press("Ctrl+Z")
    prep.type("!")
    assert editor_of(prep).text() == ROAD.replace("# Road", "# Road!")


def test_the_first_words_in_an_empty_binder_make_the_notes_and_are_saved_on_quitting(gm):
    gm.open("none").press("F6")
    gm.click(editor_of(gm))
    gm.type("x")
    path = gm.window.files.path
    gm.press("Ctrl+Q")
    assert [(page.title, page.text) for page in read(path).pages] == [("Notes", "x")]


def test_typing_that_never_pauses_is_saved_all_the_same(prep, qtbot, monkeypatch):
    monkeypatch.setattr(page_editor, "_PAUSE_MS", 60_000)
    monkeypatch.setattr(page_editor, "_LONGEST_SECONDS", 0)
    prep.click(prep.dock("binder"), "Edit")
    prep.type("on")
    qtbot.waitUntil(lambda: prep.controller.campaign.pages[0].text.startswith("on# Road"))


def test_another_campaign_never_gets_what_was_typed_in_the_last(prep):
    prep.click(prep.dock("binder"), "Edit")
    prep.type("The first")
    other = Table("none", "notes The second").campaign
    prep.controller.load(other)
    prep.press("F6")
    prep.controller.finish_typing.emit()
    assert editor_of(prep).text() == other.notes
    assert other.notes.strip() == "The second"


def test_a_paste_never_blocks_saving(prep):
    prep.click(prep.dock("binder"), "Edit")
    paste(prep, "a\x00b")
    paste(prep, "x" * 500_000)
    assert "Not pasted" in words(prep.window.findChild(WritePanel))
    prep.press("F7")
    assert prep.controller.campaign.pages[0].text == "ab" + ROAD


def test_a_long_page_plays_only_the_part_being_written(prep, qtbot):
    prep.controller.do(
        AddPages((("Long", "".join(f"## Room {n}\nDust.\n\n" for n in range(600))),))
    )
    prep.line("page long")
    prep.click(prep.dock("binder"), "Edit")
    prep.press("Ctrl+End")
    prep.type("Bones")
    view = view_of(prep, "as-it-plays")
    qtbot.waitUntil(lambda: "Bones" in view.toPlainText())
    assert "Room 1\n" not in view.toPlainText()
    prep.click("Show the whole page")
    assert "Room 1\n" in view.toPlainText()


def test_the_buttons_write_markdown(prep):
    prep.click(prep.dock("binder"), "Edit")
    prep.press("Ctrl+End")
    prep.click("Table")
    prep.choose("d8")
    prep.type("Loot")
    prep.press("Ctrl+End")
    prep.click("Link")
    prep.choose("The Inn")
    prep.press("F7")
    page = prep.window.binder.page()
    assert (page.document.random_tables[-1].name, page.document.random_tables[-1].dice) == (
        "Loot",
        "d8",
    )
    assert page.text.endswith("[[The Inn]]")


def test_a_pasted_list_or_web_table_becomes_a_page_that_rolls(prep):
    paste(prep, "Gadgets\nd2 Device\n1 A hollow\ncane\n2 Chalk")
    prep.load_dice(1, 2)
    click_on(prep, TableButton)
    assert prep.log[-1].startswith("GM: Gadgets: A hollow cane")
    paste(
        prep,
        "d2 Hats 1 Fez 2 Cap",
        "<table><tr><th>d2<th>Hats<tr><td>1<td>Fez<tr><td>2<td>Cap</table>",
    )
    click_on(prep, TableButton)
    assert prep.log[-1].startswith("GM: Hats: Cap")
    assert titles(prep)[2:] == ["Gadgets", "Hats"]


def picture_at(path):
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.save(str(path))
    return path


def test_a_dropped_picture_is_kept_and_one_click_shows_it(prep, tmp_path):
    path = picture_at(tmp_path / "map.png")
    data = path.read_bytes()
    paste(prep, files=[path])
    path.unlink()
    click_on(prep, LargerPicture)
    (enlarged,) = prep.window.findChildren(QDialog)
    assert any(label.pixmap() for label in enlarged.findChildren(QLabel))
    assert not prep.controller.engine.handout
    enlarged.close()
    click_on(prep, Picture)
    assert prep.controller.engine.handout == Handout(picture=data)


def test_a_strangers_page_shows_no_file_and_its_markup_stays_text(prep, tmp_path):
    private = picture_at(tmp_path / "private.png")
    text = f"![]({private}) <img src='{private}'> ![]({private.as_uri()}) <script>x</script>"
    prep.controller.do(AddPages((("<b>Gift</b>", text),)))
    prep.line("page gift")
    view = view_of(prep)
    assert not view.paper.setter.words.pictures
    assert "<img" not in view.toHtml()
    assert "<script>x</script>" in view.toPlainText()


def test_a_linked_folder_is_followed_read_only_and_may_go(prep, tmp_path, qtbot):
    vault = tmp_path / "vault"
    vault.mkdir()
    (vault / "Sky.md").write_text("Clear")
    bringing.link_folders(prep.window.binder, [vault])
    view = view_of(prep)
    for weather in ("Rain", "Hail and snow"):
        (vault / "new").write_text(weather)
        (vault / "new").replace(vault / "Sky.md")
        qtbot.waitUntil(lambda weather=weather: view.toPlainText() == weather)
    prep.press("F6")
    assert not editor_of(prep).isVisible()
    assert not prep.dock("as-it-plays").isVisible()
    assert prep.window.findChild(PrepMiddle).reading.view.toPlainText() == "Hail and snow"
    prep.press("F7")
    vault.rename(tmp_path / "gone")
    qtbot.waitUntil(lambda: "has gone" in words(prep.dock("binder")))
    prep.line("mood @ 2")
    assert "warm" in prep.log[-1]


def test_the_reference_follows_the_rules_and_keeps_names_as_text(prep):
    prep.line("page rules")
    prep.line("counter <i>Hope</i>")
    assert "<i>Hope</i>, for each character" in view_of(prep).toPlainText()


@pytest.mark.parametrize("line", ["save dex", "test perc", "check dex", "save"])
def test_a_roll_that_needs_a_sheet_is_the_selected_characters(gm, line):
    gm.open("game:lfg", "add Mira", "add Odo score.perc=9")
    gm.controller.do(AddPages((("Door", f"`{line}`"),)))
    gm.line("page door")
    gm.click(gm.card("Odo").heading)
    click_on(gm, line)
    assert gm.roll().who == gm.id("Odo")


@pytest.mark.parametrize(
    ("kind", "typed", "written"),
    [
        (
            "d4",
            "Loot\tGem\nRope\tKey\nMap\nAfter",
            "## Loot\n1. Gem\n2. Rope\n3. Key\n4. Map\nAfter",
        ),
        ("With columns", "Folk\tAda\tGold\tBo", "| 1 | Ada | Gold |\n| 2 | Bo | … |"),
    ],
)
def test_a_new_table_is_filled_in_from_the_keyboard(prep, kind, typed, written):
    prep.click(prep.dock("binder"), "Edit")
    prep.press("Ctrl+End")
    prep.click("Table")
    prep.choose(kind)
    prep.type(typed)
    prep.press("F7")
    assert written in prep.window.binder.page().text


def test_a_table_on_another_page_is_linked_by_mouse(gm):
    gm.open("game:dice").controller.do(AddPages((("Road", ""), ("All", "## Loot\n1. a\n2. b"))))
    gm.line("page road")
    gm.click(gm.dock("binder"), "Edit")
    gm.click("Link")
    gm.choose("A table on another page", "All: Loot")
    gm.press("F7")
    assert gm.window.binder.page().text == "[[All#Loot]]"


def test_a_searchs_marks_go_with_the_page_that_they_were_on(prep):
    view = view_of(prep)
    view.mark_words(view.toPlainText().split()[0])
    assert view.extraSelections()
    prep.window.binder.write(view.page, "Another text")
    settle()
    assert not view.extraSelections()


def test_a_roll_that_is_called_for_in_mid_sentence_keeps_the_sentence(gm):
    gm.open("game:lfg", "add Brand").tool("Table dice")
    gm.click(gm.dock("binder"), "Edit")
    gm.type("Half a")
    gm.controller.do(MakeRoll(free_request(parse("d20"))))
    assert gm.window.layouts.current is Layout.PLAY
    assert gm.window.binder.page().text == "Half a"


def test_a_click_on_a_link_with_dice_draws_that_many_rows(prep):
    prep.controller.do(AddPages((("Loot", "`dice: 1d4[[^a]]`\n\n1. Rags\n2. Gold\n^a"),)))
    prep.line("page loot")
    prep.load_dice(3, 2, 1, 2, 1, 1)
    click_on(prep, "1d4 × a")
    assert prep.controller.shown_row().drawn.result == "Gold, Rags, Gold"
    prep.click(prep.window.findChild(TableResultView), "Roll again")
    assert prep.log[-1].startswith("GM: Loot: Rags")
