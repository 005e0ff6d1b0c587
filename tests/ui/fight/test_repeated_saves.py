"""A condition from a failed save may last until its bearer makes that save."""

import pytest
from PySide6.QtWidgets import QApplication, QComboBox

from gmscreen.play.actions import AddPages, Fix, Strike
from gmscreen.players.filter import public_state
from tests.ui.fight.fighting import click_in_block, of, select
from tests.ui.gm import names

FOES = """\
## Bog Witch
AC 12, HP 30, CR 1

***Stare.*** One creature must succeed on a DC 13 Wisdom saving throw or be paralyzed for 1 \
minute. It can repeat the saving throw at the end of each of its turns.

***Reek.*** One creature must succeed on a DC 12 Constitution saving throw or be poisoned for 3 \
minutes.

***Spellcasting.*** She casts these spells (spell save DC 13).

1st level (2 slots): drift, wink

## Drift
**Casting Time:** 1 action

**Duration:** Concentration, up to 10 minutes

You float.

## Wink
**Casting Time:** 1 action

**Duration:** Instantaneous

A candle goes out.
"""


def begin(gm, game="5e"):
    gm.open(f"game:{game}", "add Brand hp=26 ac=15").controller.do(AddPages((("Foes", FOES),)))
    for line in ("fight bog witch initiative=5", "initiative Brand 20", "next"):
        gm.line(line)
    return gm.window.centre


def fail(gm, save):
    select(gm, "Bog Witch")
    click_in_block(gm, save)
    gm.load_dice(2)
    gm.choose("The whole party")


def length():
    return QApplication.activePopupWidget().findChild(QComboBox)


def offers(gm):
    return [name for name in names(gm.window.centre) if "may end" in name]


def end_turn_of(gm, name):
    while True:
        state = gm.controller.state
        gm.line("next")
        if state.name(state.turns.current or "") == name:
            return


def test_the_save_is_offered_as_each_turn_ends_until_it_is_made(gm):
    stage = begin(gm)
    end_turn_of(gm, "Brand")
    fail(gm, "DC 13 Wis")
    gm.click(stage, "Paralyzed for 1 minute…")
    assert length().currentText() == "For 1 minute, or until they save"
    gm.click("Mark")
    assert "for 1 minute, or until they save" in gm.log[-1]
    assert not offers(gm)  # His turn ended before it came.
    state = gm.controller.state
    (seen,) = public_state(state, state, {}).characters.values()
    assert [(c.words, c.save) for c in seen.conditions] == [("Paralyzed", None)]
    for face, left in ((12, ["paralyzed"]), (13, [])):
        end_turn_of(gm, "Brand")
        assert offers(gm) == ["Brand may end Paralyzed: Wis save, DC 13"]
        gm.load_dice(face)
        gm.click(stage, "Brand may end")
        assert of(gm, "conditions")["Brand"] == left and not offers(gm)
    who, row = gm.roll().who, gm.controller.shown_row().id
    for mend in (Fix(who, about=row, target=14), Strike(who, row)):
        gm.controller.do(mend)
        assert of(gm, "conditions")["Brand"] == ["paralyzed"]
        gm.press("Ctrl+Z")
        assert of(gm, "conditions")["Brand"] == []
    gm.press("Ctrl+Z")
    assert of(gm, "conditions")["Brand"] == ["paralyzed"] and offers(gm)


def test_the_save_stays_on_offer_after_the_fight(gm):
    stage = begin(gm)
    fail(gm, "DC 13 Wis")
    gm.click(stage, "Paralyzed for 1 minute…")
    gm.click("Mark")
    gm.line("turns end")
    gm.line("Brand save wis 13 @ 20")  # This one is against something else.
    for face, left in ((12, ["paralyzed"]), (13, [])):
        gm.load_dice(face)
        gm.click(stage, "Brand may end")
        assert [
            c.words.lower() for s in gm.controller.state.characters.values() for c in s.conditions
        ] == left
    assert not offers(gm)


def test_a_printed_length_is_in_the_list_and_no_save_is_repeated_unasked(gm):
    stage = begin(gm)
    fail(gm, "DC 12 Con")
    gm.click(stage, "Poisoned for 3 minutes…")
    assert length().currentText() == "For 3 minutes"
    gm.click("Mark")
    assert "for 3 minutes" in gm.log[-1]
    end_turn_of(gm, "Brand")
    assert not offers(gm)


@pytest.mark.parametrize(("game", "save"), [("5e", "wis"), ("pf2e", "will")])
def test_a_foe_saves_again_too(gm, game, save):
    stage = begin(gm, game)
    gm.line(f"bog witch save {save} 15 @ 2")
    gm.click(stage, "Add a condition…")
    length().setCurrentText("Until they save")
    gm.type("held\n")
    end_turn_of(gm, "Bog Witch")
    gm.load_dice(18)
    gm.click(stage, f"Bog Witch may end Held: {save.title()} save, DC 15")
    assert of(gm, "conditions")["Bog Witch"] == []
