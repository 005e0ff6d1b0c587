from gmscreen.binder.monsters.page import read_monsters
from gmscreen.importing.binder.pdf import pdf_page
from tests.importing.documents import Printed, pdf
from tests.importing.files import put

BLOCK = """\
*Perception* +8; darkvision, scent (imprecise) 30 feet
*Skills* Athletics +12, Stealth +6
*Str* +3, *Dex* +2, *Con* +1, *Int* -4, *Wis* +2, *Cha* -1
*AC* 17; *Fort* +5, *Ref* +10, *Will* +6
*HP* 30; *Immunities* acid, sleep; *Weaknesses* cold 10
*Marsh Reek* (aura) 5 feet. A creature that enters it
must succeed at a DC 19 Fortitude save.
*Speed* 35 feet
*Melee* [one-action] jaws +10, *Damage* 1d10+4 piercing
*Squeeze* [one-action] 1d6+4 bludgeoning, DC 20
*Fen Venom* (poison) *Saving Throw* DC 18 Fortitude;
*Stage 1* 1d6 poison damage (1 round)
*Low Blow* The stalker deals 1d6 more to the prone."""
NAMES = ["Melee", "Marsh Reek", "Squeeze", "Fen Venom", "Low Blow"]


def stalker(tmp_path, regular, bold, block=BLOCK):
    page = [Printed(50, 110, "Fen Stalker Creature 2", 15, "bold")]
    for number, line in enumerate(block.split("\n")):
        x = 50
        for place, text in enumerate(line.split("*")):
            if text:
                page.append(Printed(x, 130 + 12 * number, text, 10, (regular, bold)[place % 2]))
            x += 6 * len(text)
    text = pdf_page(put(tmp_path / "Book.pdf", pdf(page)))[0]
    (monster,) = read_monsters("Book", text)
    return text, monster


def test_a_nameless_font_is_bold_if_its_strokes_are_thick(tmp_path):
    text, monster = stalker(tmp_path, "thin", "thick")
    assert "\n**Skills** Athletics +12, Stealth +6\n" in text
    assert monster.skills["athletics"] == 12
    assert [passage.name for passage in monster.passages] == NAMES


def test_an_ability_after_a_full_line_of_defences_is_no_weakness(tmp_path):
    _, monster = stalker(tmp_path, "", "bold")
    assert monster.value("vulnerabilities") == "cold 10"
    assert [passage.name for passage in monster.passages] == NAMES


def test_a_block_with_no_bold_keeps_its_fields_and_abilities_apart(tmp_path):
    _, monster = stalker(tmp_path, "", "")
    assert monster.skills == {"perception": 8, "athletics": 12, "stealth": 6}
    assert monster.value("vulnerabilities") == "cold 10"
    assert [passage.name for passage in monster.passages] == NAMES
    assert monster.unread == []


def test_an_ability_whose_name_is_doubtful_takes_no_other_name(tmp_path):
    _, monster = stalker(tmp_path, "", "", BLOCK + "\nKeen Nose Smoke never hides its prey.")
    assert [passage.name for passage in monster.passages] == [*NAMES, ""]


def test_weaknesses_that_run_into_an_ability_are_marked_as_not_read(tmp_path):
    _, monster = stalker(tmp_path, "", "", BLOCK.replace("cold 10\n", "cold 10 "))
    assert monster.unread == ["weaknesses"]
