"""A poison's stage is marked from its save, and each later save offers the next."""

import pytest

from gmscreen.play.actions import AddPages
from gmscreen.rules.health import HP
from tests.table import Table
from tests.ui.fight.fighting import of
from tests.ui.fight.test_cover_and_holds import VENOM
from tests.ui.gm import names


def poison(gm, face):
    gm.open("game:pf2e", "add Kyra hp=90 ac=15 fortitude=+0")
    gm.controller.do(AddPages((("Foes", VENOM.replace("prone", "off-guard")),)))
    for line in ("fight eel initiative=20", "next", "eel attack Kyra @ 10 1"):
        gm.line(line)
    gm.load_dice(face)
    gm.click(gm.window.centre, "Kyra was hit by Fang")
    assert "Deal damage…" not in names(gm.window.centre)
    gm.click(gm.window.centre, "Kyra failed the save: Add Eel venom stage")
    gm.load_dice(5)
    gm.click(gm.window.centre, next(name for name in names(gm.window.centre) if "Deal 1d" in name))


@pytest.mark.parametrize(
    ("first", "stage", "second", "step", "left"),
    [
        (8, 1, 8, "Go to stage 2", ["Eel venom stage 2"]),
        (8, 1, 2, "Go to stage 2", ["Eel venom stage 2"]),
        (8, 1, 15, "End it", []),
        (2, 2, 15, "Go to stage 1", ["Eel venom stage 1"]),
        (2, 2, 20, "End it", []),
    ],
)
def test_each_save_offers_the_stage_that_it_leads_to(gm, first, stage, second, step, left):
    poison(gm, first)
    gm.line("next")
    gm.line("next")
    gm.load_dice(second)
    gm.click(gm.window.centre, f"Kyra has Eel venom stage {stage}: Fortitude save")
    assert of(gm, "conditions")["Kyra"][0] == f"eel venom stage {stage}"
    gm.click(gm.window.centre, next(name for name in names(gm.window.centre) if step in name))
    borne = gm.state.characters[gm.id("Kyra")].conditions
    assert [(c.words, c.rounds, c.save.target) for c in borne[:1]] == [(w, 5, 14) for w in left]
    for words in left:
        hp, dice = of(gm, "hp")["Kyra"], "1d6" if words.endswith("1") else "1d8"
        gm.load_dice(4)
        gm.click(gm.window.centre, f"Kyra has {words}: Deal {dice} poison")
        assert of(gm, "hp")["Kyra"] == hp - 4
    assert [c.words for c in borne[1:]] == ["Off guard"] * (left == ["Eel venom stage 2"])
    assert not [
        name for name in names(gm.window.centre) if "Eel venom stage" in name and ":" in name
    ]


@pytest.mark.parametrize("lines", [(), ("turns end",)])
def test_one_click_puts_a_rerolled_save_right_and_one_undo_takes_that_back(gm, lines):
    poison(gm, 2)
    for line in (*lines, "Kyra reroll @ 8"):
        gm.line(line)

    def kyra():
        sheet = gm.state.characters[gm.id("Kyra")]
        return sheet.numbers[HP.key], [one.words for one in sheet.conditions]

    offer = "Kyra has a changed save: ⚠ Go to stage 1 and remove Off guard, take back 5 damage"
    gm.click(gm.window.centre, offer)
    assert kyra() == (89, ["Eel venom stage 1"])
    gm.line("undo")
    assert kyra() == (84, ["Eel venom stage 2", "Off guard"])
    gm.click(gm.window.centre, offer)
    gm.load_dice(3)
    gm.click(gm.window.centre, "Kyra has Eel venom stage 1: Deal 1d6 poison")
    assert kyra() == (86, ["Eel venom stage 1"])


@pytest.mark.parametrize(
    ("named", "marked"),
    [("off-guard", "Off guard"), ("flat-footed", "Off guard"), ("clumsy 2", "Clumsy 2")],
)
@pytest.mark.parametrize("ending", ["mark Kyra venom stage 1", "unmark Kyra venom stage 2"])
def test_a_stages_own_condition_is_offered_and_goes_with_it(gm, named, marked, ending):
    gm.open("game:pf2e", "add Kyra hp=90 ac=15")
    gm.controller.do(AddPages((("Foes", VENOM.replace("prone", named)),)))
    for line in ("fight eel", "mark Kyra venom stage 2"):
        gm.line(line)
    gm.click(gm.window.centre, f"Kyra has Venom stage 2: Add {marked}")
    assert of(gm, "conditions")["Kyra"] == ["venom stage 2", marked.lower()]
    gm.line(ending)
    (offer,) = (name for name in names(gm.window.centre) if name.endswith(f"Remove {marked}"))
    gm.click(gm.window.centre, offer)
    assert marked.lower() not in of(gm, "conditions")["Kyra"]


def test_the_secret_switch_makes_no_second_stage_beside_an_open_one(gm):
    poison(gm, 2)
    for line in ("unmark Kyra off-guard", "Kyra reroll @ 8", "strike damage"):
        gm.line(line)
    gm.controller.engine.set_secret(True)
    gm.click(gm.window.centre, "Kyra has a changed save: ⚠ Go to stage 1")
    assert of(gm, "conditions")["Kyra"] == ["eel venom stage 1"]


def test_a_stage_replaces_only_its_own_kind_and_keeps_its_time():
    marks = ("venom stage 1 for 6 rounds", "fever stage 1", "Venom Stage 2")
    table = Table("game:pf2e", "add Kyra hp=9", *(f"mark Kyra {words}" for words in marks))
    (kyra,) = table.campaign.state.characters.values()
    assert {c.words: c.rounds for c in kyra.conditions} == {
        "Fever stage 1": None,
        "Venom Stage 2": 6,
    }
