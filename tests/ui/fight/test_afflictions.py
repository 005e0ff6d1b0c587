"""A poison's stage is marked from its save, and each later save offers the next."""

import pytest

from gmscreen.play.actions import AddPages
from tests.table import Table
from tests.ui.fight.fighting import of
from tests.ui.fight.test_cover_and_holds import VENOM
from tests.ui.gm import names


def poison(gm, face):
    gm.open("game:pf2e", "add Kyra hp=90 ac=15 fortitude=+0")
    gm.controller.do(AddPages((("Foes", VENOM),)))
    for line in ("fight eel initiative=20", "initiative Kyra 5", "next", "eel attack Kyra @ 10 1"):
        gm.line(line)
    gm.load_dice(face)
    gm.click(gm.window.centre, "Kyra was hit by Fang")
    gm.click(gm.window.centre, "Venom stage")
    gm.type("\n")


@pytest.mark.parametrize(
    ("first", "stage", "second", "step", "left"),
    [
        (8, 1, 8, "Go to stage 2", ["Venom stage 2"]),
        (8, 1, 2, "Go to stage 2", ["Venom stage 2"]),
        (8, 1, 15, "End it", []),
        (2, 2, 15, "Go to stage 1", ["Venom stage 1"]),
        (2, 2, 20, "End it", []),
    ],
)
def test_each_save_offers_the_stage_that_it_leads_to(gm, first, stage, second, step, left):
    poison(gm, first)
    gm.line("next")
    gm.line("next")
    gm.load_dice(second)
    gm.click(gm.window.centre, f"Kyra has Venom stage {stage}: Fortitude save")
    assert of(gm, "conditions")["Kyra"] == [f"venom stage {stage}"]
    gm.click(gm.window.centre, next(name for name in names(gm.window.centre) if step in name))
    borne = gm.state.characters[gm.id("Kyra")].conditions
    assert [(c.words, c.rounds, c.save.target) for c in borne] == [(w, 5, 14) for w in left]
    for words in left:
        hp, dice = of(gm, "hp")["Kyra"], "1d6" if words.endswith("1") else "1d8"
        gm.load_dice(4)
        gm.click(gm.window.centre, f"Kyra has {words}: Deal {dice} poison")
        assert of(gm, "hp")["Kyra"] == hp - 4
    offers = [name for name in names(gm.window.centre) if "Venom stage" in name and ":" in name]
    assert offers == (["Kyra has Venom stage 2: Add Prone"] if left == ["Venom stage 2"] else [])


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
    gm.click(gm.window.centre, f"Kyra has left the stage that gives it: Remove {marked}")
    assert marked.lower() not in of(gm, "conditions")["Kyra"]


def test_a_stage_replaces_only_its_own_kind_and_keeps_its_time():
    marks = ("venom stage 1 for 6 rounds", "fever stage 1", "Venom Stage 2")
    table = Table("game:pf2e", "add Kyra hp=9", *(f"mark Kyra {words}" for words in marks))
    (kyra,) = table.campaign.state.characters.values()
    assert {c.words: c.rounds for c in kyra.conditions} == {
        "Fever stage 1": None,
        "Venom Stage 2": 6,
    }
