"""A defence without a proviso counts at once, after halving and doubling."""

import pytest

from gmscreen.wording import row_words
from tests.ui.fight.fighting import PARTY, of, panel, select
from tests.ui.gm import names, words


def hurt(gm, defences, typed):
    gm.open("game:pf2e", *PARTY[:2], f'fight ghoul hp=50 defences="{defences}"')
    select(gm, "Ghoul")
    gm.click(panel(gm).tray.damage)
    gm.type(f"{typed}\n")
    return gm.window.centre


@pytest.mark.parametrize(
    ("defences", "clicks", "taken", "working"),
    [
        ("Resists fire 5", (), 2, "7 fire, resists 5"),
        ("Weak to fire 5", ("Double: 19",), 19, "7 fire, doubled, weakness adds 5"),
        ("Resists fire 2", ("Halve: 1",), 1, "7 fire, halved, resists 2"),
        ("Hardness 4", ("Double: 10",), 10, "7 fire, doubled, Hardness stops 4"),
        ("Resists fire 5", ("Take it in full: 7", "Double: 14"), 14, "7 fire, doubled"),
        ("Weak to fire 5", ("Ignore the weakness: 7",), 7, "7 fire"),
        (
            "Immune to fire",
            ("Take it in full", "Ghoul is immune to fire: make it 0"),
            0,
            "7 fire, immune",
        ),
        (
            "Resists fire 5 (except magical)",
            ("Ghoul resists fire (except magical): make it 2",),
            2,
            "7 fire, resists 5",
        ),
    ],
)
def test_a_typed_type_meets_the_foes_defences(gm, defences, clicks, taken, working):
    stage = hurt(gm, defences, "7 fire")
    for label in clicks:
        gm.click(stage, label)
    assert of(gm, "hp")["Ghoul"] == 50 - taken and working in words(stage)
    assert row_words(gm.controller.state, gm.controller.shown_row()).brief == working


def test_the_box_takes_several_types_in_the_books_words(gm):
    gm.load_dice(1, 2, 3, 4, 5, 6)
    stage = hurt(gm, "Resists cold 5", "2d8 bludgeoning + 4d6 cold")
    assert of(gm, "hp")[
        "Ghoul"
    ] == 34 and "3 bludgeoning (2d8: 1, 2) + 18 cold (4d6: 3, 4, 5, 6), resists 5" in words(stage)


def test_the_box_counts_precision_as_the_weapons_type(gm):
    stage = hurt(gm, "Resists piercing 5", "4 piercing + 3 precision")
    assert of(gm, "hp")["Ghoul"] == 48 and "7 piercing, resists 5" in words(stage)


def test_the_box_refuses_a_type_that_it_would_not_count(gm):
    hurt(gm, "Resists fire 5", "2d6 magical fire")
    assert of(gm, "hp")["Ghoul"] == 50 and "“magical” isn't a type" in words(panel(gm).tray)


def test_damage_to_several_keeps_its_headline_and_has_one_button_to_take_it_in_full(gm):
    gm.open("game:5e", *PARTY[:2], 'fight 2 ghoul hp=50 defences="Resists fire"')
    gm.line("damage ghoul 1, ghoul 2 22 fire")
    said, stage = row_words(gm.controller.state, gm.controller.shown_row()), gm.window.centre
    assert (said.outcome, said.brief) == ("22 fire each", "Ghoul 1 takes 11 · Ghoul 2 takes 11")
    assert sum("in full" in name for name in names(stage)) == 1
    gm.click(stage, "Take it in full")
    assert of(gm, "hp")["Ghoul 2"] == 28


@pytest.mark.parametrize(
    ("defences", "typed", "taken", "clicks"),
    [
        (
            "Immune to fire. Weak to cold 5.",
            "8 cold + 3 fire",
            13,
            ("Ignore the weakness: 8", "Take it in full: 11"),
        ),
        ("Immune to fire. Weak to cold 5.", "8 cold + 5 fire", 13, ("Ignore the weakness: 8",)),
        ("Immune to fire. Weak to cold 5.", "6 cold + 9 fire", 11, ("Take it in full: 15",)),
        ("Weak to cold 5. Hardness 2.", "8 cold", 11, ("Ignore the weakness: 6", "Double: 14")),
        ("Resists fire. Weak to cold.", "8 cold + 6 fire", 19, ("Ignore the weakness: 11",)),
        ("Hardness 4.", "20", 16, ("Halve: 6", "Take it in full: 10")),
        ("Weak to cold 5, water 5.", "30 water", 35, ("Ignore the weakness: 30",)),
        ("Weak to cold 5, water 5.", "17 bludgeoning water", 22, ()),
        ("Weak to cold 5, water 3.", "8 cold water", 13, ()),
        ("Weak to cold iron 5.", "8 slashing cold iron", 13, ()),
        ("Immune to fire. Weak to water 5.", "8 fire water", 0, ()),
        ("Weak to water 5 (while lit).", "8 water", 0, ()),
    ],
)
def test_each_button_deals_the_amount_on_its_label(gm, defences, typed, taken, clicks):
    stage = hurt(gm, defences, typed)
    assert of(gm, "hp")["Ghoul"] == 50 - taken
    for label in clicks:
        gm.click(stage, label)
        assert of(gm, "hp")["Ghoul"] == 50 - int(label.split()[-1])


def test_hardness_stops_no_healing(gm):
    hurt(gm, "Hardness 4.", "20")
    gm.line("heal ghoul 6")
    assert of(gm, "hp")["Ghoul"] == 40


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("28 slashing + 3 water", "as in 17 bludgeoning water"),
        ("28 slashing + 3 holy", "“holy” isn't a type of damage"),
        ("3 holy, 28 slashing", "“holy” isn't a type of damage"),
        ("28 slashing + 3", "Give each amount one type"),
    ],
)
def test_the_box_names_the_real_cause_of_a_refusal(gm, typed, cause):
    hurt(gm, "Weak to cold 5, water 5.", typed)
    assert cause in words(panel(gm).tray)
    assert of(gm, "hp")["Ghoul"] == 50


def test_damage_that_differs_by_target_isnt_said_to_be_for_each(gm):
    gm.open("game:pf2e", "add Bo hp=30", "add Cy hp=30", "damage Bo and Cy 12 fire", "halve Bo")
    assert row_words(gm.state, gm.controller.campaign.log.rows[-1]).outcome == "12 fire damage"
