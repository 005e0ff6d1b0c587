from datetime import timedelta

import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage

from gmscreen.play.actions import AddPages
from gmscreen.players.scene import Called, Fighter, Handout, Person, Result
from gmscreen.ui.players.lettering import Word, fitted, wrapped
from gmscreen.ui.players.order import MOST_LINES, lines_shown
from gmscreen.ui.players.seats import arrange
from tests.table import Table
from tests.ui.players.screen import alike, on_screen, opened
from tests.ui.side_panels import play

PARTY = ("add Brand", "add Mira level=5", "add Spy npc")


def with_table_dice(qtbot, rules, *lines):
    window, controller = opened(qtbot, Table(rules, *lines))
    controller.desk.set_mode("table")
    return window, controller


def test_a_call_names_the_roller_the_die_and_the_thresholds(qtbot):
    window, controller = with_table_dice(qtbot, "game:percentile", "add Malach luck=9")
    marks = (("Regular", "45"), ("Hard", "22"), ("Extreme", "9"))
    assert window.scene.seats[0].thresholds == marks
    play(controller, "malach luck")
    call = window.scene.centre
    assert (call.person.name, call.demand, call.thresholds) == ("Malach", "d100: 45 or less", marks)
    controller.desk.type_faces("4")
    assert (window.scene.centre.outcome, window.scene.centre.tone) == ("✓ Extreme success", "great")
    assert alike(on_screen(window), window.grab().toImage())


@pytest.mark.parametrize(
    ("line", "demand"),
    [
        ("brand roll d20+5 vs 15", "d20+5"),
        ("brand roll 2d6", "2d6"),
        ("brand task difficult archery", "d12 + 2: 10 or more"),
    ],
)
def test_what_a_call_demands(qtbot, line, demand):
    window, controller = with_table_dice(qtbot, "none", "add Brand skill.archery=2")
    play(controller, line)
    assert window.scene.centre.demand == demand


def test_a_partys_call_shows_who_has_rolled_and_what_the_rest_need(qtbot):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY)
    play(controller, "party save")
    controller.desk.type_faces("20")
    call = window.scene.centre
    assert call.demand == "d20"
    assert [(r.person.name, r.success, r.says) for r in call.rollers] == [
        ("Brand", False, ""),
        ("Mira", None, "13 or less"),
    ]
    controller.desk.type_faces("2")
    assert window.scene.centre.outcome == "1 of 2 made it"


@pytest.mark.parametrize("line", ["secret brand save", "spy save", "secret party save", "d20 vs 5"])
def test_a_secret_call_a_hidden_rollers_and_the_gms_own_show_nothing(qtbot, line):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY)
    before = on_screen(window)
    play(controller, line)
    assert controller.desk.in_hand and on_screen(window) == before


def test_a_secret_group_stays_unseen_after_its_first_answer(qtbot):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY)
    before = on_screen(window)
    controller.engine.set_secret(True)
    play(controller, "party save")
    controller.desk.type_faces("1")
    controller.engine.set_secret(False)
    assert controller.desk.in_hand and on_screen(window) == before


def test_switching_secret_on_takes_a_call_down(qtbot):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY)
    play(controller, "brand save")
    assert isinstance(window.scene.centre, Called)
    controller.engine.set_secret(True)
    assert window.scene.centre is None


def test_an_open_call_tells_the_luck_that_a_secret_left(qtbot):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY, "secret brand save @ 1")
    assert window.scene.seats[0].luck.value == 11
    play(controller, "brand save")
    assert (window.scene.centre.needs, window.scene.seats[0].luck.value) == ("10 or less", 10)


def test_an_older_secret_takes_the_screen_when_it_is_revealed(qtbot):
    table = Table("dwindling", *PARTY, "secret mira save @ 3", "brand save @ 4")
    window, controller = opened(qtbot, table)
    play(controller, "mira reveal")
    assert window.scene.centre.person.name == "Mira"
    play(controller, "brand check @ 2")
    assert window.scene.centre.person.name == "Brand"
    play(controller, "rest long")
    assert window.scene.centre is None


def test_the_clock_and_only_the_timers_that_the_gm_shows(qtbot):
    table = Table("none", "timer Ambush 2 hours", "timer Torch 1 hour shown", "pass 40 minutes")
    window, controller = opened(qtbot, table)
    heading = window.scene.heading
    assert (heading.time, heading.timers) == ("Day 1, 06:40", (("Torch", "20 min", False),))
    play(controller, "pass 30 minutes")
    assert window.scene.heading.timers == (("Torch", "run out", True),)


def test_last_time_opens_the_evening_without_its_secrets_until_the_first_open_roll(qtbot):
    table = Table("dwindling", *PARTY, "brand save @ 1", "note The bridge fell")
    table("secret note The duke did it", "pin 12 silver owed", "secret pin The abbot lies")
    table.now += timedelta(days=7)
    window, controller = opened(qtbot, table)
    recap = window.scene.centre
    assert dict(recap.sections) == {
        "What happened": ["The bridge fell"],
        "Pinned": ["12 silver owed"],
        "The party": ["Brand: Luck 10 of 11"],
    }
    play(controller, "secret mira save @ 1")
    assert window.scene.centre == recap
    play(controller, "brand save @ 20")
    assert isinstance(window.scene.centre, Result)


def png(colour):
    picture, buffer = QImage(40, 30, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(QColor(colour))
    picture.save(buffer, "PNG")
    return bytes(buffer.data().data())


def test_a_picture_fills_the_screen_and_play_goes_on_beneath_it(qtbot):
    window, controller = opened(qtbot, Table("dwindling", *PARTY, "brand save @ 1"))
    before = on_screen(window)
    controller.engine.show_handout(Handout("Map", picture=png("#336699")))
    assert on_screen(window).pixelColor(window.rect().center()).name() == "#336699"
    assert window.scene.centre is None
    play(controller, "mira save @ 1", "undo", "mira save @ 2")
    assert window.scene.centre.person.name == "Mira"
    assert alike(on_screen(window), window.grab().toImage())
    play(controller, "undo")
    controller.engine.show_handout(None)
    assert alike(on_screen(window), before)


def test_a_passage_is_plain_text(qtbot):
    window, controller = opened(qtbot, Table("none"))
    pictures = []
    for text in ("salt", "<span>salt</span>"):
        controller.engine.show_handout(Handout("Letter", text, b"no picture"))
        pictures.append(on_screen(window))
    assert not alike(*pictures)


@pytest.mark.parametrize(("count", "is_cut"), [(5, False), (150, False), (100_000, True)])
def test_a_passage_shrinks_to_fit_and_past_that_shows_that_it_is_cut(qapp, count, is_cut):
    area = QRectF(0, 0, 1700, 800)
    word = fitted(Word("salt " * count, 80), area, 29)
    assert wrapped(word, area.width()).height() <= area.height()
    assert word.size >= 29 and word.text.endswith("…") == is_cut


def test_a_tables_result_shows_once_it_is_revealed(qtbot):
    table = Table("none")
    table.act(AddPages((("Road", "1. Curlews\n2. 1d4 wolves"),)))
    window, controller = opened(qtbot, table)
    before = on_screen(window)
    play(controller, "table Road @ 2 3")
    assert on_screen(window) == before
    play(controller, "gm reveal")
    assert window.scene.centre == ("Road", "3 wolves")


def order(window):
    return [(f.person.name, f.health, *f.conditions) for f in window.scene.fight.fighters]


def test_the_fight_has_conditions_and_of_a_foe_only_bloodied_or_down(qtbot):
    table = Table("none", "add Brand hp=26 ac=15", "fight skorn x2 hp=47 spear=+1/1d6+1")
    window, controller = opened(qtbot, table)
    play(controller, "damage skorn 1 24", "damage skorn 2 47", "mark skorn 1 prone for 2 rounds")
    play(controller, "skorn 1 attack brand @ 19 3")
    foes = [("Skorn 1", "bloodied", "Prone 2 rd"), ("Skorn 2", "down")]
    assert order(window) == [("Brand", ""), *foes]
    assert (window.scene.centre.title, window.scene.centre.outcome) == ("Spear, at Brand", "Hit")
    play(controller, "rules players-see-hp=on")
    assert order(window) == [("Brand", "♥ 22/26"), *foes]
    assert alike(on_screen(window), window.grab().toImage())
    play(controller, "damage skorn 1 1")
    before = on_screen(window)
    play(controller, "damage skorn 1 20")
    assert on_screen(window) == before


def test_a_long_order_keeps_the_present_turn_in_sight():
    fighters = [Fighter(Person(str(n)), "", False, (), n == 38) for n in range(40)]
    shown = [fighter.person.name for fighter in lines_shown(fighters)]
    assert shown[:4] == ["37", "38", "39", "0"] and len(shown) == MOST_LINES


@pytest.mark.parametrize("line", ["pass 4 hours", "fight ogre hp=9"])
def test_a_result_does_not_outstay_its_scene(qtbot, line):
    window, controller = opened(qtbot, Table("dwindling", *PARTY, "brand save @ 4"))
    assert isinstance(window.scene.centre, Result)
    play(controller, line)
    assert window.scene.centre is None


def test_initiative_is_called_for_by_name_but_not_a_hidden_fighters(qtbot):
    lines = (*PARTY, "turns add Brand", "turns add Spy", "turns add Mira")
    window, controller = with_table_dice(qtbot, "dwindling", *lines)
    play(controller, "turns roll")
    call = window.scene.centre
    assert (call.person.name, call.title, call.demand) == ("Brand", "Initiative", "d20")
    controller.desk.type_faces("20")
    assert window.scene.centre is None
    controller.desk.type_faces("20")
    assert window.scene.centre.person.name == "Mira"


@pytest.mark.parametrize(("secret", "title"), [("", "Reroll"), ("secret ", None)])
def test_a_reroll_is_called_for_unless_its_roll_is_secret(qtbot, secret, title):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY, f"{secret}mira save @ 20")
    play(controller, "mira reroll")
    assert controller.desk.in_hand
    assert (window.scene.centre and window.scene.centre.title) == title


@pytest.mark.parametrize("line", ["brand attack str vs 17", "brand d20 vs 17", "party save vs 17"])
def test_a_dc_is_kept_from_the_players_unless_the_gm_shows_them(qtbot, line):
    window, controller = with_table_dice(qtbot, "game:5e", "add Brand")
    play(controller, line)
    assert isinstance(window.scene.centre, Called) and "17" not in repr(window.scene.centre)
    controller.desk.type_faces("5")
    assert isinstance(window.scene.centre, Result) and "17" not in repr(window.scene.centre)
    play(controller, "rules players-see-targets=on")
    play(controller, line)
    assert isinstance(window.scene.centre, Called) and "17" in repr(window.scene.centre)


def test_small_type_that_is_scaled_down_does_get_narrower(qapp):
    word = Word("Regular 70   Hard 35   Extreme 14", 12.9)
    assert word.width(0.95) <= word.width() * 0.96


def test_beneath_a_handout_a_partys_call_says_who_has_yet_to_roll(qtbot):
    window, controller = with_table_dice(qtbot, "dwindling", *PARTY)
    controller.engine.show_handout(Handout(text="Bring salt"))
    play(controller, "party save")
    before = on_screen(window)
    controller.desk.type_faces("20")
    assert [r.person.name for r in window.scene.centre.rollers if r.is_due] == ["Mira"]
    assert not alike(on_screen(window), before)


def test_the_target_of_several_rolls_is_kept_from_the_players(qtbot):
    window, controller = opened(qtbot, Table("game:5e", "add Brand", "2x d20 vs 17 @ 3 19"))
    assert (window.scene.centre.title, window.scene.centre.working) == ("2 × d20", "3, 19")
    play(controller, "rules players-see-targets=on")
    assert (window.scene.centre.title, window.scene.centre.working) == ("2 × d20 vs 17", "3, 19")


@pytest.mark.parametrize(("game", "is_percent"), [("toll", True), ("lfg", False)])
def test_luck_that_is_a_percentage_has_one_scale(qtbot, game, is_percent):
    window, _ = opened(qtbot, Table(f"game:{game}", "add Ana luck=5"))
    assert window.scene.seats[0].luck.is_percent == is_percent


def test_a_map_of_8400_pixels_square_is_shown(qtbot):
    window, controller = opened(qtbot, Table("none"))
    image, buffer = QImage(8400, 8400, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("#00ff00"))
    image.save(buffer, "PNG", 90)
    controller.engine.show_handout(Handout(picture=bytes(buffer.data().data())))
    shown = on_screen(window)
    assert shown.pixelColor(shown.rect().center()).name() == "#00ff00"


def test_the_fight_shows_who_is_next_and_death_saves(qtbot):
    table = Table("game:5e", "add Brand hp=26", "fight rat hp=4 and spy hidden and ogre hp=9")
    window, controller = opened(qtbot, table)
    play(controller, "turns roll @ 20 15 10 5", "damage Brand 26", "damage rat 4", "next")
    play(controller, "Brand death-save @ 12", "Brand death-save @ 1")
    assert [f.person.name for f in window.scene.fight.fighters if f.is_next] == ["Ogre"]
    assert window.scene.seats[0].tallies == (("✓", True), ("✗✗", False))


def test_a_card_makes_room_for_its_conditions_and_leaves_xp_until_after_the_fight(qtbot):
    table = Table("game:5e", "add Brand hp=26", "add Mira hp=9", "party gain 50 xp", "fight rat")
    window, controller = opened(qtbot, table)

    def has_second_line():
        return bool(arrange(window.scene.seats, QRectF(0, 0, 490, 220), 40, False).lines.conditions)

    play(controller, "turns roll", "next", "mark Brand prone")
    assert not window.scene.seats[0].counters and not has_second_line()
    play(controller, "damage Brand 20", "mark Brand concentrating", "mark Brand frightened")
    assert has_second_line()
    play(controller, "turns end")
    assert window.scene.seats[0].counters == (("XP", "50"),)
