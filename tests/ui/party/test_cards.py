"""The party panel under every game: what it shows, and that it holds still."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox

from gmscreen.games.registry import GAMES, rulebook
from gmscreen.play.fights.actions import SoakBlow
from gmscreen.refusal import Refusal
from gmscreen.ui import theme
from gmscreen.ui.party.health import HitPoints
from gmscreen.ui.party.plan import plan_for
from gmscreen.ui.widgets.controls import elided
from tests.ui.gm import find, names, settle, showing, words
from tests.ui.looks import SEVEN, clipped, scrolled

PARTY = [f"add {name} hp={20 + n} ac=14" for n, name in enumerate(SEVEN)]


def badges(card):
    """The conditions that show whole."""
    cell = card.conditions
    in_view = cell.visibleRegion().boundingRect()
    placed = cell.placed_badges(cell.width())
    return [
        run.text for run, area in placed if run.width() < area.width() and in_view.contains(area)
    ]


def places(panel):
    return {
        button: (button.mapTo(panel, QPoint()), button.size())
        for button in showing(panel, QAbstractButton)
    }


@pytest.mark.parametrize("game", GAMES)
def test_seven_fit_a_laptop_and_nothing_moves_when_the_selection_changes(gm, game):
    panel = gm.open(f"game:{game}", *PARTY).window.party
    assert clipped(gm.dock("party")) == [] and scrolled(gm.dock("party")) == []
    before = places(panel)
    for name in reversed(SEVEN):
        gm.click(gm.card(name).heading)
        assert gm.controller.selected == gm.id(name) and places(panel) == before
    gm.press("0")
    assert places(panel) == before


def test_fifth_edition_shares_a_card_with_percentile_luck(gm):
    panel = gm.open("game:5e", "rules percentile on", *PARTY, "set Brand dex=2").window.party
    assert clipped(gm.dock("party")) == [] and scrolled(gm.dock("party")) == []
    gm.load_dice(24, 13)
    gm.click(panel.tray, "Hard Luck 25")
    assert gm.roll().success
    gm.arrow(gm.card("Brand"), "Check")
    gm.type("15")
    gm.click("+ Dex 15, 40%")
    assert (gm.roll().total, gm.roll().success) == (15, True)
    assert {"Regular Luck 50, 50%", "Inspiration: 0 of 1"} <= {*names(gm.card("Brand"))}


def test_a_game_files_own_number_for_the_table_is_above_the_cards(gm):
    panel = gm.open("game:light-and-shadow", "add Brand").window.party
    gm.load_dice(2, 9)
    gm.click(gm.card("Brand"), "Action")
    assert find(panel, "Shadow: 1 of 12")
    gm.click(panel, "Spend Shadow")
    gm.type("1\n")
    assert find(panel, "Shadow: 0 of 12")


def test_nothing_moves_for_a_guest_an_absentee_or_one_with_more_skills(gm):
    skills = " ".join(f"skill.{name}=1" for name in ("lore", "rope", "ride", "swim", "sing"))
    lines = (f"add Brand {skills}", "add Mira", "add Tom npc", "away Mira", "sunrise")
    panel = gm.open("toll", *lines, "Brand test 55 @ 3").window.party
    before = places(panel)
    for name in ("Tom", "Mira", "Brand"):
        gm.click(gm.card(name).heading)
        assert places(panel).items() <= before.items()  # Only Brand has a test to roll again.


def test_a_double_click_on_a_name_costs_nothing(gm):
    before = gm.open("game:lfg", *PARTY).controller.campaign.snapshot()
    for name in SEVEN:
        spot = gm.card(name).heading.mapTo(gm.window, QPoint(40, 10))
        QTest.mouseDClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
        settle()
        assert gm.controller.selected == gm.id(name)
    assert gm.controller.campaign.snapshot() == before


def test_a_double_click_on_a_roll_is_one_roll(gm):
    save = find(gm.open("game:lfg", "add Brand").card("Brand"), "Save")
    spot = save.mapTo(gm.window, QPoint(20, 10))
    QTest.mouseDClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert gm.dice.thrown == 1


def test_a_roll_updates_the_cards_in_place(gm):
    panel = gm.open("game:lfg", *PARTY).window.party
    before = places(panel)
    gm.load_dice(1)
    gm.click(gm.card("Mira"), "Save 11")
    assert find(gm.card("Mira"), "Save 10") and places(panel) == before


@pytest.mark.parametrize("game", GAMES)
def test_every_declared_button_is_there_with_its_key(gm, game):
    panel = gm.open(f"game:{game}", "add Brand").window.party
    plan = plan_for(rulebook(gm.state))
    if game == "luck":
        gm.click("More rolls")
    shown = [getattr(button, "control", None) for button in showing(panel, QAbstractButton)]
    assert [control for control in plan.controls() if control not in shown] == []
    letters = [item.letter for item in gm.window.menus.available() if item.letter]
    assert len(letters) == len(set(letters))
    assert {control.button.key for control in plan.keyed()} <= set(letters)


@pytest.mark.parametrize("game", GAMES)
def test_the_panel_has_no_word_of_a_rule_that_is_off(gm, game):
    panel = gm.open(f"game:{game}", "add Brand", "add Mira").window.party
    book = rulebook(gm.state)
    shown = {word for text in (words(panel), *names(panel)) for word in text.split()}
    labels = {field.label for rule in book.off for field in rule.fields if field.resource}
    labels -= {field.label for field in book.fields}
    assert labels and not labels & shown
    assert ("Skills…" in shown) == plan_for(book).skills


def test_a_luck_save_with_an_attribute_is_not_a_test(gm):
    tray = gm.open("game:lfg", "add Brand level=4 score.perc=13").window.party.tray
    gm.load_dice(5, 5)
    gm.click(tray, "Perception test 13")
    assert gm.sheet("Brand") == 12
    gm.click(tray, "Luck (Perc) save 13")
    assert gm.sheet("Brand") == 11
    gm.click(tray, "Dex")
    assert "What is Brand's Dex score?" in words(gm.popup)
    gm.load_dice(14)
    gm.type("14\n")
    assert (gm.roll().target, gm.roll().success, gm.popup) == (14, True, None)
    assert find(tray, "Luck (Dex) save 12")


@pytest.mark.parametrize("game", GAMES)
def test_every_games_card_has_a_roll_and_the_dice_roll_for_the_selected(gm, game):
    card = gm.open(f"game:{game}", "add Brand", "add Mira").card("Mira")
    assert card.buttons[0].control.button.request
    gm.click(card.heading)
    gm.click(gm.window.bar, "d20")
    assert gm.roll().who == gm.id("Mira")


def test_with_three_rules_a_card_holds_only_its_hit_points_and_what_its_luck_needs(gm):
    card = gm.open("game:luck", "add Brand hp=9 ac=12", "sunrise").card("Brand")
    assert names(card) == [
        "Brand",
        "Hit points 9 of 9",
        "Luck: 11 of 11",
        "More",
        "Luck save 11, 55%",
        "Rerolls: 1 of 1",
    ]


def test_xp_leaves_a_crowded_card_for_the_tray(gm):
    gm.open("game:percentile", "add Brand").use_rule("Fifth edition")
    height = gm.card("Brand").height()
    gm.menu("Party", "Give XP")
    gm.type("300\n")
    assert gm.card("Brand").height() == height
    gm.click(gm.window.party.tray, "More")
    assert find(gm.window.party.tray, "XP: 300")


def test_a_card_shows_how_luck_has_gone_since_the_long_rest(gm):
    lines = ("add Brand level=4", "Brand save @ 1", "rest long", *["Brand save @ 1"] * 3)
    card = gm.open("game:lfg", *lines).card("Brand")
    assert "−3 since long rest" in words(card) and card.meter.gone == 3


def test_a_rest_that_changes_no_number_still_begins_the_count_anew(gm):
    card = gm.open("game:lfg", "add Brand level=4", "rest long", "set Brand level=5").card("Brand")
    assert "+1 since long rest" in words(card)
    gm.line("rest long")
    assert "since long rest" not in words(card)


def test_a_wound_from_before_a_rest_can_no_longer_be_soaked(gm):
    gm.open("dwindling", "add Brand hp=20 blue=1", "damage Brand 5")
    soak = SoakBlow(gm.id("Brand"), "blue", gm.controller.campaign.log.rows[-1].id)
    gm.line("rest short")
    with pytest.raises(Refusal, match="too late"):
        gm.controller.engine.try_out(soak)


def test_luck_and_toll_has_one_scale_with_the_base_marked(gm):
    gm.open("game:toll", "add Wren luck=5", "add Ode", "Ode gain luck 2")
    assert gm.card("Wren").meter.shares() == (0.05, 0.05)
    assert gm.card("Ode").meter.shares() == (0.72, 0.7)
    assert [run.text for run in gm.card("Ode").luck.figures(1)] == ["72", ""]


def test_a_score_and_a_face_are_a_click_and_the_score_is_then_one_click_away(gm):
    gm.open("game:toll", "add Wren", "add Ode")
    with gm.taking(clicks=1, keys=6):
        gm.click(gm.card("Wren"), "Test")
        gm.type("55 58\n")
    assert (gm.roll().target, gm.roll().total, gm.dice.thrown) == (55, 58, 0)
    gm.type("2t40 3\n")
    assert (gm.roll().who, gm.roll().target, gm.roll().total) == (gm.id("Ode"), 40, 3)
    gm.press("1")
    gm.click(gm.window.party.tray, "55, 55%")
    assert (gm.roll().who, gm.roll().target) == (gm.id("Wren"), 55)


def test_damage_is_a_click_a_number_and_enter_and_a_condition_is_three_clicks(gm):
    card = gm.open("game:destiny", "add Mira", "add Brand hp=26").card("Brand")
    with gm.taking(clicks=1, keys=2):
        gm.click(card, "Hit points 26 of 26")
        gm.type("7\n")
    gm.click(card, "Hit points 19 of 26")
    gm.type("+4\n")
    assert find(card, "Hit points 23 of 26")
    assert gm.controller.selected != gm.id("Brand")
    with gm.taking(clicks=3):
        gm.option(card, "More", "Add a condition")
        gm.click("Prone")
    assert badges(card) == ["Prone"]
    with gm.taking(clicks=2):
        gm.click(card.conditions)
        gm.click("Remove Prone")
    assert gm.state.characters[gm.id("Brand")].conditions == ()


def test_go_first_is_offered_only_where_it_can_do_something(gm):
    tray = gm.open("game:toll", "add Wren", "add Ode").window.party.tray
    assert find(tray, "Go first").isEnabled()
    for line in ("turns add Wren", "turns add Ode", "turns roll @ 12 12"):
        gm.line(line)
    gm.press("F7")
    first, second = (gm.state.name(who) for who in gm.state.turns.order)
    gm.click(gm.card(first).heading)
    assert not find(tray, "Go first").isEnabled()
    gm.click(gm.card(second).heading)
    gm.click(tray, "Go first")
    assert gm.state.turns.order[0] == gm.id(second) and gm.sheet(second) == 65


def test_a_chip_soaks_the_damage_already_taken_and_does_not_deal_it_again(gm):
    lines = ("add Mira hp=16 blue=3", "add Arne hp=9", "damage Mira 7", "damage Arne 1")
    gm.open("game:chips", *lines).load_dice(2, 8)
    for taken, left in ((7, 11), (5, 16)):
        gm.click(gm.chip("Mira", "blue"))
        gm.choose(f"Soak 1d8 of the {taken} last taken")
        assert gm.sheet("Mira", "hp") == left
    gm.click(gm.chip("Mira", "blue"))
    assert [item for item in gm.items if "oak" in item] == ["Soak 1d8 damage…"]


def test_a_roll_from_a_card_turns_the_tray_to_that_character(gm):
    gm.open("game:percentile", "add Brand", "add Mira").click(gm.card("Mira"), "Regular")
    assert gm.controller.selected == gm.roll().who == gm.id("Mira")


def test_a_lone_empty_pip_fills_at_a_click_and_a_full_one_offers_its_uses(gm):
    card = gm.open("game:5e", "add Brand").card("Brand")
    gm.click(card, "Inspiration: 0")
    assert gm.popup is None
    gm.click(card, "Inspiration: 1")
    assert "Take 1 away" in gm.items


def test_five_long_names_with_two_conditions_each_are_all_whole(gm):
    party = ("Sister Oda", "Brandolina", "Old Tamsin", "Merisiel", "Wren")
    gm.open("game:luck", *(f'add "{name}" hp=24 luck={9 + (name == "Wren")}' for name in party))
    for name in party:
        gm.line(f'mark "{name}" "Venom stage 2"')
        gm.line(f'secret mark "{name}" bellcursed')
    assert clipped(gm.dock("party")) == [] and scrolled(gm.dock("party")) == []
    for card in map(gm.card, party):
        name, area = card.heading.fitted_name()
        assert name.width() == area.width()
        assert badges(card) == ["Venom stage 2", "◐ Bellcursed"]


def test_a_dead_pc_has_no_roll_to_click_and_no_armour(gm):
    card = gm.open("game:pf2e", "add Ezren hp=16 ac=15", "damage Ezren 50").card("Ezren")
    assert badges(card) == ["Dead"] and not card.buttons[0].isEnabled() and "AC" not in words(card)
    gm.line("unmark Ezren dead")
    assert card.buttons[0].isEnabled() and "AC" in words(card)


def test_hit_points_with_no_maximum_show_none(qapp):
    shown = HitPoints(lambda: None)
    shown.show_numbers({"health.hp": 15})
    assert shown.accessibleName() == "Hit points 15"


def test_a_card_says_when_luck_is_at_its_floor(gm):
    card = gm.open("game:lfg", "add Brand level=5 luck=4").card("Brand")
    assert "can't go lower" not in words(card)
    gm.line("Brand save @ 1")
    assert "can't go lower" in words(card)


def test_setting_luck_below_its_floor_says_why_not(gm):
    gm.open("dwindling", "add Osric level=12").option(gm.card("Osric"), "Luck: 16", "Set to")
    gm.type("1\n")
    assert "Luck runs from 6 to 16 here" in words(gm.front) and gm.sheet("Osric") == 16


def test_a_hidden_npc_says_so_on_its_card_and_over_its_roll(gm):
    gm.open("dwindling", "add Bo", "add Hask npc").click(gm.card("Hask"), "Luck save")
    assert "NPC · secret" in gm.card("Hask").heading.accessibleName() and "◐ Secret" in gm.centre


def test_a_waiting_roll_is_marked_however_long_the_name(gm):
    gm.open("game:luck", "add Brandolina hp=26", "add Tam").tool("Table dice")
    for name in ("Brandolina", "Tam"):
        gm.click(gm.card(name), "Luck save")
    heading = gm.card("Brandolina").heading
    room = heading.width() - heading.fitted_name()[1].right()
    mark = next(heading.fitted_tags(room))
    assert mark.text in ("roll waiting", "waiting", "◔") and mark.width() <= room


def test_the_score_on_offer_keeps_the_sheets_modifier(gm):
    gm.click(gm.open("game:lfg", "add Brand str=3").window.party.tray, "Str")
    assert "The sheet has Str +3. A score of 17 keeps that." in words(gm.popup)
    gm.type("10")
    assert "A score of 10 changes it to +0." in words(gm.popup)
    gm.press("Esc")
    gm.click(gm.window.party.tray, "Str")
    gm.click("Save and roll")
    assert (gm.roll().target, gm.state.numbers(gm.id("Brand"))["attribute.strength"]) == (17, 3)


def test_nothing_moves_when_another_becomes_the_lowest(gm):
    gm.open("game:luck", 'add "Sister Maud" hp=12 luck=10', "add Bo hp=20 luck=11")
    before = places(gm.window.party)
    assert find(gm.card("Sister Maud"), "Luck: 10 of 11, lowest")
    gm.line("set Sister luck=11")
    gm.line("set Bo luck=10")
    assert find(gm.card("Bo"), "Luck: 10 of 11, lowest") and places(gm.window.party) == before


def test_conditions_take_more_lines_where_one_is_too_short(gm):
    marks = ("sick of the dark and of bats", "ill at ease", "wounded 1")
    gm.open("game:pf2e", "add Ezren hp=16 ac=15", *(f"mark Ezren {words}" for words in marks))
    assert badges(gm.card("Ezren")) == ["Wounded 1", "Sick of the dark and of bats", "Ill at ease"]


def test_a_cut_name_keeps_its_number(qapp):
    metrics = theme.metrics()
    cut = elided(metrics, "Goblin Warrior 12", metrics.horizontalAdvance("Goblin Warrior"))
    assert cut.startswith("Gob") and cut.endswith("… 12")


def test_the_enter_that_chooses_from_a_list_gives_nothing(gm):
    gm.open("game:pf2e", "add Ezren hp=16").menu("Party", "Give XP or gold…")
    popup, rows = gm.popup, len(gm.log)
    box = popup.findChild(QComboBox)
    box.setFocus()
    box.showPopup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(gm.window.windowHandle(), key)
    assert (box.currentText(), len(gm.log), popup.isVisible()) == ("Gold", rows, True)


@pytest.mark.parametrize("name", ["Pip", "Pip Underbough the Younger"])
@pytest.mark.parametrize("marks", [(), ("mark Pip poisoned",)])
def test_a_dying_pcs_card_never_shows_a_success_without_the_failures(gm, name, marks):
    saves = ("damage Pip 5", "Pip death-save @ 12", "Pip death-save @ 1")
    card = gm.open("game:5e", f'add "{name}" hp=5', *saves, *marks).card(name)
    assert badges(card)[:2] == ["✓", "✗✗"]
