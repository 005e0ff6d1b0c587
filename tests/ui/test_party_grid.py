import pytest
from PySide6.QtWidgets import QLineEdit

from gmscreen.rules.fields import MAX_COUNT
from gmscreen.text import signed
from tests.ui.gm import find, name_of, showing, words


def edit(gm):
    gm.click(gm.dock("party"), "Edit")
    return gm.dialog.grid.rows


def tab_to(gm, name):
    for _ in range(30):
        gm.press("Tab")
        if name_of(gm.focus) == name:
            return
    raise AssertionError(f"Tab never reached {name}")


def party(gm):
    return [name_of(card) for card in sorted(gm.window.party.cards.values(), key=lambda c: c.y())]


@pytest.mark.parametrize("luck", ["percentile", "dwindling", "toll"])
def test_tab_walks_along_each_row_and_on_to_the_next(gm, luck):
    rows = edit(gm.open(luck, "add Brand", "add Mira"))
    gm.click(rows[0].name)
    walked = [gm.focus]
    while gm.focus is not rows[2].name and len(walked) < 80:
        gm.press("Tab")
        walked.append(gm.focus)
    places = [(rows.index(widget.parent()), widget.x()) for widget in walked]
    assert places == sorted(set(places))
    assert {*showing(rows[0], QLineEdit), *showing(rows[1], QLineEdit)} <= set(walked)


def test_the_grid_has_only_the_columns_of_the_chosen_rules(gm):
    gm.start().click("Luck, ladder and chips")
    grid = gm.dialog.grid
    assert words(grid) == "Name | Level | Luck quality"
    gm.click("Percentile Luck")
    assert words(grid) == "Name | Luck"
    gm.click("Low Fantasy Gaming")
    assert words(grid) == "Name | Level"
    gm.click("Show every number")
    assert {"Level", "Dex"} <= set(words(grid).split(" | ")) and "Clarity" not in words(grid)


def test_a_party_is_typed_in_one_go_and_is_one_undo(gm):
    edit(gm.open("dwindling"))
    gm.type("Brand\t5")
    tab_to(gm, "Dex")
    gm.type("+2")
    tab_to(gm, "Luck quality")
    gm.type("Tr")
    tab_to(gm, "Name")
    gm.type("Old Tom")
    tab_to(gm, "NPC")
    gm.type(" \nMira\n\n")
    assert gm.dialog is None and party(gm) == ["Brand", "Mira", "Old Tom"]
    gm.click("More rolls")
    assert find(gm.window.party.tray, "Luck (Dex) save 15") and "NPC" in name_of(
        gm.card("Old Tom").heading
    )
    assert "Tragic" in words(gm.window.chips)
    gm.press("Ctrl+Z")
    assert party(gm) == []


@pytest.mark.parametrize(
    ("typed", "cell", "cause"),
    [
        ("Mira\t21", "Level", "1 to 20"),
        ("Mira\tfive", "Level", "five"),
        ("brand", "Name", "Brand"),
        ("\t3", "Name", "name"),
    ],
)
def test_a_refusal_points_at_its_cell_and_keeps_what_was_typed(gm, typed, cell, cause):
    before = gm.open("dwindling", "add Brand").state
    rows = edit(gm)
    gm.type(typed)
    gm.click("OK")
    assert cause.lower() in gm.dialog.message.text().lower() and gm.state == before
    assert gm.focus is find(rows[1], cell)
    assert rows[1].name.text() == typed.partition("\t")[0]


def test_looking_at_the_grid_changes_nothing(gm):
    gm.open("dwindling", "add Brand level=5 dex=2 skill.archery=2", "Brand save @ 1", "add Mira")
    before = gm.controller.campaign.snapshot()
    edit(gm)
    gm.click("OK")
    edit(gm)
    gm.type("Wren")
    gm.click("Cancel")
    assert gm.dialog is None and gm.controller.campaign.snapshot() == before


def test_esc_warns_before_it_drops_a_new_row(gm):
    edit(gm.open("dwindling"))
    gm.type("Wren")
    gm.press("Esc")
    assert "OK keeps" in gm.dialog.message.text()
    gm.press("Esc")
    assert gm.dialog is None and party(gm) == []


def test_closing_the_grid_keeps_a_new_row_or_says_what_is_wrong(gm):
    edit(gm.open("dwindling"))
    gm.type("Wren\t33")
    assert not gm.dialog.close() and "1 to 20" in gm.dialog.message.text()
    gm.type("3")
    assert gm.dialog.close() and gm.sheet("Wren", "level") == 3


@pytest.mark.parametrize(("level", "kept"), [("4", 4), ("33", 1), ("four", 1)])
def test_new_rows_are_kept_when_the_program_is_ended(gm, level, kept):
    edit(gm.open("dwindling", "add Brand"))
    gm.type(f"Wren\t{level}\nOde\t2")
    gm.quit()
    gm.start()
    assert (gm.sheet("Wren", "level"), gm.sheet("Ode", "level")) == (kept, 2)


@pytest.mark.parametrize(
    ("typed", "score", "modifier"),
    [
        ("15", 15, 2),
        ("+1", None, 1),
        ("-1", None, -1),
        ("0", None, 0),
        ("2", None, 2),
        ("score 3", 3, -3),
    ],
)
def test_an_attribute_takes_a_score_or_a_modifier(gm, typed, score, modifier):
    row, _ = edit(gm.open("game:lfg", "add Brand score.dex=17"))
    assert find(row, "Dex").text() == "17"
    gm.fill("Dex", typed, row)
    gm.click("OK")
    numbers = gm.state.numbers(gm.id("Brand"))
    assert (numbers.get("score.dexterity"), numbers["attribute.dexterity"]) == (score, modifier)


def test_a_cards_sheet_has_hit_points_armour_and_a_counters_own_maximum(gm):
    gm.open("game:dice", "add Brand", "add Mira", "counter Hope max=6 start=2")
    gm.click(gm.card("Brand"), "More")
    gm.choose("Sheet")
    for name, text in (("Max HP", "26"), ("AC", "15"), ("Max Hope", "4")):
        gm.fill(name, text)
    gm.click("OK")
    assert find(gm.card("Brand"), "Hit points 26 of 26") and "AC 15" in words(gm.card("Brand"))
    assert find(gm.card("Brand"), "Hope: 2 of 4") and find(gm.card("Mira"), "Hope: 2 of 6")


def test_a_new_level_keeps_full_luck_full_and_spent_luck_spent(gm):
    rows = edit(gm.open("dwindling", "add Brand level=4", "add Mira level=4", "Mira save @ 1"))
    for row in rows[:2]:
        gm.fill("Level", "5", row)
    gm.click("OK")
    assert (gm.sheet("Brand"), gm.sheet("Mira")) == (13, 11)


def test_skills_order_and_removal_are_a_click_further(gm):
    brand, mira, wren, _ = edit(gm.open("dwindling", "add Brand", "add Mira", "add Wren"))
    gm.click(mira, "Skills")
    gm.type("Archery\tJ\tSwimming\n")
    gm.click(mira, "More")
    gm.choose("Move up")
    gm.click(wren, "More")
    gm.choose("Remove")
    gm.fill("Name", "Brandon", brand)
    gm.click("OK")
    assert party(gm) == ["Mira", "Brandon"]
    gm.press("1")
    gm.pick(gm.window.ladder, "Skill", "Swimming, Novice +1")
    gm.pick(gm.window.ladder, "Skill", "Archery, Journeyman +2")
    assert find(gm.window.ladder, "Difficult 10, 42%")


def test_a_card_moves_and_edits_its_own_character(gm):
    gm.open("percentile", "add Brand", "add Mira skill.archery=2")
    gm.click(gm.card("Mira"), "More")
    gm.choose("Move up")
    gm.click(gm.card("Mira"), "More")
    gm.choose("Skills")
    gm.type("archery\n")
    assert "twice" in gm.dialog.message.text()
    gm.press("Ctrl+A")
    gm.type("Lore\n")
    skills = gm.state.characters[gm.id("Mira")].skills
    assert party(gm) == ["Mira", "Brand"] and [s.name for s in skills] == ["Archery", "Lore"]


def test_starting_luck_comes_from_ten_scores_typed_or_rolled(gm):
    rows = edit(gm.open("toll"))
    gm.type("Wren\nOde")
    gm.click(rows[0], "Scores")
    gm.type("25\t" * 9 + "25\n")
    gm.click(rows[1], "Scores")
    gm.load_dice(*[6] * 40)
    gm.click("Roll 4d10 each")
    gm.click("Use the total")
    gm.click("OK")
    assert (gm.sheet("Wren"), gm.sheet("Ode")) == (40, 50)


def test_a_total_typed_back_as_it_was_keeps_a_base_raised_by_advancement(gm):
    (row, _) = edit(gm.open("toll", "add Wren total=250", "set Wren base=55"))
    gm.fill("Attribute total", "230\t", row)
    assert find(row, "Base").text() == "60"
    gm.fill("Attribute total", "250\t", row)
    assert find(row, "Base").text() == "55"
    gm.click("OK")
    assert gm.sheet("Wren") == 55


def test_a_yes_or_no_is_a_tick_among_the_details_and_no_column(gm):
    edit(gm.open("game:5e", "add Pip"))
    assert "Str" in words(gm.dialog.grid) and "Halfling" not in words(gm.dialog.grid)
    gm.click(gm.dialog.grid.rows[0], "Details")
    gm.click("Halfling")
    gm.click("OK")
    gm.click("OK")
    assert [n for key, n in gm.state.numbers(gm.id("Pip")).items() if "halfling" in key] == [1]


def test_an_empty_initiative_shows_what_the_game_adds(gm):
    (row, *_) = edit(gm.open("game:5e", "add Pip dex=+3"))
    assert find(row, "Init").placeholderText() == "+3"
    assert "Leave it empty to use" in find(row, "Init").toolTip()


def test_an_empty_initiative_follows_the_details(gm):
    (row, *_) = edit(gm.open("game:pf2e", "add Pip"))
    gm.click(row, "Details")
    gm.fill("Perception", "6")
    gm.click("OK")
    assert find(row, "Init").placeholderText() == "+6"


@pytest.mark.parametrize(
    ("typed", "modifier"), [("18", 4), ("10", 0), ("8", -1), ("5", 5), ("+7", 7)]
)
def test_a_game_files_attribute_takes_a_score_too(gm, typed, modifier):
    row, _ = edit(gm.open("game:5e", "add Brand"))
    assert "Death" not in words(gm.dialog)
    gm.fill("Dex", typed, row)
    assert find(row, "Init").placeholderText() == signed(modifier)
    gm.click("OK")
    assert gm.state.numbers(gm.id("Brand"))["5e.dexterity"] == modifier


def test_skills_and_saves_follow_attributes_that_are_typed_but_not_yet_saved(gm):
    gm.open("game:5e", "add Lyra").press("Ctrl+G")
    gm.fill("Dex", "14")
    gm.click("Details")
    assert find(gm.front, "Dex save").placeholderText() == "+2"
    assert "gives Inspiration to the resourceful" in words(gm.front)
    gm.press("Esc", "Esc")
    gm.option(gm.card("Lyra"), "More", "Sheet")
    gm.fill("Wis", "1")
    assert find(gm.front, "Passive Perception").placeholderText() == "11"


def test_a_number_that_is_clicked_is_typed_over(gm):
    gm.open("dwindling", "add Oda level=4")
    edit(gm)
    gm.click("Level")
    gm.type("5")
    gm.click("OK")
    assert gm.sheet("Oda", "level") == 5


def test_a_counter_without_a_maximum_has_no_column_for_one(gm):
    gm.open("dwindling", "add Oda", f"counter XP max={MAX_COUNT}", "counter Grit max=6")
    edit(gm)
    cells = [name_of(cell) for cell in showing(gm.dialog, QLineEdit)]
    assert "Max Grit" in cells and "Max XP" not in cells


@pytest.mark.parametrize(("rules", "shown"), [("game:lfg", "+0"), ("dwindling", "")])
def test_an_attribute_that_the_ladder_counts_otherwise_shows_no_default(gm, rules, shown):
    (row, *_) = edit(gm.open(rules, "add Mira"))
    cells = {name: find(row, name).placeholderText() for name in ("Str", "Dex")}
    assert cells == {"Str": shown, "Dex": "+0"}
