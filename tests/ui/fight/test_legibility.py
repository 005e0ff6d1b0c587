"""Long names and many conditions stay readable, on the GM's screen and on the players'."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gmscreen.players.scene import Fighter, Person
from gmscreen.ui import theme
from gmscreen.ui.fight.blow_view import BlowView
from gmscreen.ui.fight.reminders import ReminderStrip
from gmscreen.ui.players.lettering import Word, condition_words, conditions_within, width_of
from gmscreen.ui.players.order import keeping_its_number, lines_below
from tests.ui.fight.fighting import PARTY, panel, rows, select
from tests.ui.gm import find, settle, words

LONG = "Greater Spotted Marsh Centipede"
CONDITIONS = ("Frightened 2", "Persistent bleed 1d6", "Paralyzed", "Concentrating")


@pytest.mark.parametrize("size", ["100", "150"])
def test_a_row_keeps_the_foes_number_and_every_condition(gm, size):
    theme.choose("text-size", size)
    gm.open("game:pf2e", *PARTY[:2], f'fight "{LONG}" x2 hp=8 ac=15', "mark Brand prone")
    for condition in CONDITIONS:
        gm.line(f'mark "{LONG} 1" {condition}')
    first, second = (rows(gm)[f"{LONG} {n}"] for n in (1, 2))
    assert [row.fitted_name().text[-3:] for row in (first, second)] == ["… 1", "… 2"]
    cell = first.conditions
    badges = list(cell.placed_badges(cell.width()))
    assert sorted(badge.text for badge, _ in badges) == sorted(CONDITIONS)
    assert all(b.width() < area.width() and cell.rect().contains(area) for b, area in badges)
    assert first.rect().contains(cell.geometry()) and first.geometry().bottom() < second.y()
    assert rows(gm)["Brand"].height() == second.height()


def test_a_players_card_counts_the_conditions_that_it_has_no_room_to_name(qtbot):
    def shown(room):
        return "".join(word.text for word in conditions_within(CONDITIONS, 16, room))

    assert shown(1000) == ", ".join(CONDITIONS)
    two = "Frightened 2, Persistent bleed 1d6 +2 more"
    assert shown(Word(two, 16).width() * 0.85) == two
    assert shown(10) == "Frightened 2 +3 more"


def test_a_partys_save_scrolls_by_itself_and_leaves_the_offers_in_view(gm):
    gm.open("game:pf2e", *PARTY, "add Kyra hp=9", "fight rat hp=8 initiative=20", "next")
    gm.window.resize(1366, 700)
    gm.line("damage Kyra 9")
    gm.load_dice(*[2] * 8)
    save = gm.controller.engine.read("party save fortitude vs 16").action
    gm.controller.do(replace(save, aside="2d6 sonic damage, half for a save"))
    QApplication.processEvents()
    stage = gm.window.centre
    assert stage.group.isVisible() and "Aside: 2d6" in words(stage)
    assert stage.body.height() <= stage.body.parentWidget().height()


def test_the_players_order_puts_crowded_conditions_below_at_their_full_size(qtbot):
    crowded = Fighter(Person(f"{LONG} 2"), "bloodied", False, CONDITIONS, False)
    lines = lines_below(crowded, 260, 18)
    assert tuple(one for line in lines for one in line) == CONDITIONS
    assert all(width_of(condition_words(line, 18 * 0.8)) < 260 for line in lines)
    assert not lines_below(Fighter(Person("Rat"), "", False, ("Prone",), False), 260, 18)
    name = keeping_its_number(Word(f"{LONG} 2", 20), 150)
    assert name.text.endswith("… 2") and name.size >= 16 and name.width() <= 151


def test_a_packs_lines_show_their_sums_down_to_the_damage_dice(gm):
    gm.open("game:5e", PARTY[0], "fight wolf x2 hp=9 bite=+4/2d4+2")
    gm.line("all wolf attack Brand adv @ 18 10 1 2 17 9 3 4")
    for line in gm.window.findChild(BlowView).lines.values():
        working = line.working
        assert "2d4+2" in working.text()
        assert 0 < working.heightForWidth(working.width()) <= working.height()


def test_the_damage_box_stays_put_when_a_foe_with_an_immunity_joins(gm):
    gm.open("game:5e", PARTY[0], "fight rat hp=2")
    box = panel(gm).tray.damage
    before = box.mapTo(gm.window, box.rect().center())
    gm.line('fight wight hp=9 defences="Immune to poison."')
    select(gm, "Wight")
    assert panel(gm).tray.defences.isVisible()
    assert box.mapTo(gm.window, box.rect().center()) == before


def test_four_saves_stay_in_view_beside_an_offer_and_a_reminder(gm):
    party = (f"add {name} hp=9" for name in ("Valeros", "Kyra", "Merisiel", "Ezren"))
    gm.open("game:pf2e", *party, "fight rat hp=8 initiative=20", "next")
    gm.window.resize(1366, 745)
    gm.line("mark rat persistent bleed 1")
    gm.line("next")
    gm.load_dice(*[7] * 4)
    save = gm.controller.engine.read("party save fortitude vs 16").action
    gm.controller.do(replace(save, aside="2d6 sonic damage, basic save"))
    settle()
    stage = gm.window.centre
    assert stage.ways.isVisible() and stage.findChild(ReminderStrip).isVisible()
    assert "made it" in words(stage)
    tiles = stage.group.members.values()
    assert [tile.visibleRegion().boundingRect() == tile.rect() for tile in tiles] == [True] * 4


@pytest.mark.parametrize("size", ["100", "150"])
@pytest.mark.parametrize("line", ["all wolf attack Brand", "damage all wolf 2", "party save dex"])
def test_a_death_save_stays_in_view_under_a_long_result(gm, size, line):
    theme.choose("text-size", size)
    foes = "fight wolf x6 hp=9 bite=+4/1 initiative=1"
    gm.open("game:5e", *PARTY, foes, "damage Sable 14", "turns roll @ 2 20 20 2 2 2", "next")
    gm.window.resize(1366, 745)
    gm.line(line)
    settle()
    due = find(gm.window.centre, "Sable is dying")
    assert due.visibleRegion().boundingRect() == due.rect()


def test_the_fights_buttons_stay_put_from_before_the_foes_to_round_one(gm):
    gm.open("game:5e", PARTY[0]).press("F8")
    fight, places = panel(gm), []
    for line in ("show", "fight rat hp=2", "next", "turns roll", "fight bat hp=2"):
        gm.line(line)
        buttons = (fight.add, fight.end, fight.back, fight.next)
        places.append([button.mapTo(gm.window, button.rect().center()) for button in buttons])
    assert places == places[:1] * 5
    label = fight.round
    assert fight.roll.isVisible() and label.text() == "Round 1"
    assert label.contentsRect().width() >= label.fontMetrics().horizontalAdvance(label.text())


def test_neither_secrecy_nor_death_saves_cut_a_name_in_the_order(gm):
    saves = ("damage Pip 5", "Pip death-save @ 12", "Pip death-save @ 1")
    foes = ('fight "Goblin Warrior" x2 hp=6 ac=16', 'hide "Goblin Warrior 1"')
    gm.open("game:5e", 'add "Pip Underbough" hp=5 ac=15', *foes, *saves).press("F8")
    select(gm, "Goblin Warrior 1")
    assert [row.fitted_name().text for row in rows(gm).values()] == list(rows(gm))
    assert [badge.text for badge in rows(gm)["Pip Underbough"].conditions.badges] == ["✓", "✗✗"]
    assert ["secret" in row.toolTip() for row in rows(gm).values()] == [False, True, False]
    gm.click(panel(gm).tray.condition)
    assert find(gm.popup, "Three quarters cover").text() == "Three quarters cover"


def test_a_fallen_foe_shows_no_armour(gm):
    gm.open("game:pf2e", PARTY[0], "fight rat hp=2 ac=12", "mark rat frightened 2").press("F8")
    assert "AC 10" in rows(gm)["Rat"].accessibleName()
    gm.line("damage rat 2")
    assert "AC" not in rows(gm)["Rat"].accessibleName()


def test_seven_saves_fit_with_an_aside_and_a_reroll_that_says_whose_it_is(gm):
    gm.open("game:pf2e", *PARTY, "add Kyra hp=9", "add Ezren hp=9")
    gm.window.resize(1366, 745)
    gm.load_dice(*[7] * 7)
    save = gm.controller.engine.read("party save fortitude vs 16").action
    gm.controller.do(replace(save, aside="2d6 sonic damage, basic save"))
    settle()
    stage = gm.window.centre
    assert "0 of 7 made it" in words(stage) and words(stage.ways) == "Brand:"
    tiles = stage.group.members.values()
    assert [tile.visibleRegion().boundingRect() == tile.rect() for tile in tiles] == [True] * 7


@pytest.mark.parametrize(("name", "beneath"), [("Rat", False), ("Swarm of Creeping Thorns", True)])
def test_a_packs_dice_go_beneath_a_long_name(gm, name, beneath):
    gm.open("game:5e", "add Bo hp=90 ac=12", f'fight "{name}" x2 hp=9 claws=+3/4d4')
    gm.line(f'all "{name}" attack Bo @ 20 1 2 3 4 1 2 3 4 15 1 2 3 4')
    line = gm.window.centre.findChild(BlowView).lines[1]
    assert (line.working.y() > line.title.geometry().bottom()) == beneath


def test_dead_is_as_loud_as_bloodied():
    (dead,), (prone,) = (condition_words([name], 20) for name in ("Dead", "Prone"))
    assert (dead.ink, dead.bold, prone.bold) == ("failure", True, False)
