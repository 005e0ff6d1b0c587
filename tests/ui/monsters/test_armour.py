from gmscreen.play.actions import AddPages
from gmscreen.rules.health import AC
from tests.ui.fight.fighting import PARTY, stat_block
from tests.ui.gm import names

WEREOTTER = """\
## Wereotter
**Armor Class** 11 in humanoid form, 12 (natural armor) in otter or hybrid form

**Hit Points** 30
"""


def test_a_shapechanger_has_no_ac_until_one_is_clicked(gm):
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("River", WEREOTTER),)))
    gm.line("fight wereotter x2 initiative=20")
    gm.line("next")
    sheet = stat_block(gm).foe

    def after_clicking(text):
        control = next(one for one in sheet.vitals.controls if one.text == text)
        gm.click(sheet.vitals.viewport(), at=sheet.vitals.place_of(control).center())
        return [foe.numbers.get(AC.key) for foe in gm.state.foes.values()]

    assert not any(AC.key in foe.numbers for foe in gm.state.foes.values())
    assert "(natural armor) in otter or hybrid form" in sheet.vitals.toPlainText()
    assert any("Click the AC that applies" in name for name in names(sheet))
    assert after_clicking("AC 12") == [12, 12]
    assert not any("⚠" in name for name in names(sheet))
    assert after_clicking("AC 11") == [11, 12]
