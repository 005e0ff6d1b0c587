from gmscreen.play.actions import AddPages
from tests.ui.fight.fighting import PARTY, click_in_block, of, select, stat_block
from tests.ui.gm import words
from tests.ui.monsters.test_stat_block import begin

FIREBRAND = """\
## Firebrand
**AC** 17; **Fort** +5, **Ref** +9, **Will** +4
**HP** 15
**Melee** torch +7, **Damage** 1d4 fire

**Arcane Spontaneous Spells** DC 16, attack +6; **1st** flame fan
"""


def begin_with_firebrand(gm):
    gm.open("game:pf2e", *PARTY[:3]).controller.do(AddPages((("Foes", FIREBRAND),)))
    gm.line("fight firebrand initiative=20")
    gm.line("next")


def test_a_casters_dc_asks_some_of_the_party_for_a_save_and_damage_follows(gm):
    begin_with_firebrand(gm)
    gm.line("mark firebrand frightened 1")
    click_in_block(gm, "DC 16")
    gm.load_dice(15, 14)
    for name in ("Brand", "Ysolde", "Reflex", "Roll their saves"):
        gm.click(name)
    gm.click(gm.window.centre, "Damage to all")
    gm.type("8\n")
    assert [of(gm, "hp")[name] for name in ("Brand", "Sable", "Ysolde")] == [22, 14, 11]


def test_a_casters_attack_is_rolled_and_then_asks_for_its_damage(gm):
    begin_with_firebrand(gm)
    click_in_block(gm, "attack +6")
    gm.load_dice(19, 2, 3)
    gm.choose("Brand")
    gm.click(gm.window.centre, "Deal its damage")
    gm.type("2d4 fire\n")
    assert of(gm, "hp")["Brand"] == 26 - 2 * 5


def test_a_blocks_save_can_be_asked_of_several(gm):
    begin(gm, "weir hag")
    gm.line(PARTY[2])
    click_in_block(gm, "DC 13 Strength")
    gm.choose("Several of them")
    for name in ("Sable", "Ysolde", "Roll their saves"):
        gm.click(name)
    rolls = [(gm.state.name(r.who), r.title, r.target) for r in gm.controller.shown_row().rolls]
    assert rolls == [("Sable", "Str save", 13), ("Ysolde", "Str save", 13)]


def test_the_gms_remark_stands_apart_from_the_text_that_scrolls(gm):
    sheet = begin(gm, 'weir hag remark="Flees on 2d6"')
    assert "Flees" not in sheet.text.toPlainText() and "Flees" in sheet.remark.toPlainText()
    gm.load_dice(3, 4)
    gm.click(sheet.remark.viewport(), at=sheet.remark.place_of(sheet.remark.controls[0]).center())
    assert gm.roll().total == 7


def test_a_block_is_as_tall_as_its_text_whether_or_not_it_has_a_scroll_bar(gm):
    block = "## {}\nAC 12, HP 9, CR 1\n\n***Wary.*** {}\n"
    pages = tuple((n, block.format(n, "It listens. " * k)) for n, k in (("Giant", 200), ("Rat", 9)))
    gm.open("game:5e", PARTY[0]).controller.do(AddPages(pages))
    gm.line("fight giant and rat")
    text, seen = stat_block(gm).foe.text, []
    for name in ("Giant", "Rat"):
        select(gm, name)
        seen.append((text.verticalScrollBar().maximum() > 0, text.document().size().width()))
    assert seen == [(True, seen[0][1]), (False, seen[0][1])]


def test_a_spells_critical_hit_asks_for_its_usual_dice(gm):
    begin_with_firebrand(gm)
    click_in_block(gm, "attack +6")
    gm.load_dice(20)
    gm.choose("Brand")
    gm.click(gm.window.centre, "Deal its damage")
    assert "the app adds the critical hit" in words(gm.focus.window())


def test_a_remark_that_the_block_repeats_is_shown_once(gm):
    block = "## Reeve\n**AC** 12\n**HP** 9\n\nFlees when alone.\n"
    gm.open("game:luck", "add Ana").controller.do(AddPages((("Foes", block),)))
    gm.line('fight reeve remark="Flees when alone."')
    select(gm, "Reeve")
    sheet = stat_block(gm).foe
    assert "Flees" not in sheet.text.toPlainText() and "Flees" in sheet.remark.toPlainText()
