"""Options, the ladder, chips, house rules and table dice, each reached with the mouse."""

import pytest
from PySide6.QtCore import QPoint

from gmscreen.games.registry import rulebook
from tests.ui.gm import find, names, words

ARNE = "add Arne skill.archery=2 per=3 agi=2"


def test_advantage_a_modifier_and_a_purpose_sit_behind_the_arrow(gm):
    gm.open("dwindling", "add Brand level=5 dex=2").arrow(gm.window.party.tray, "Check")
    gm.type("-1")
    gm.click("Advantage")
    gm.pick(gm.popup, "Purpose", "Rescue")
    gm.load_dice(17, 4)
    gm.click("Dex +2, needs 14, 91%")
    assert (gm.roll().total, gm.roll().target, gm.popup) == (4, 14, None)
    assert "Rescue" in gm.log[-1]


def test_a_party_save_takes_an_attribute_and_leaves_someone_out_beforehand(gm):
    gm.open("dwindling", "add Brand level=5 dex=2", "add Mira", "add Wren")
    gm.arrow(gm.window.party, "Party save")
    gm.click("Mira")
    gm.load_dice(15, 12)
    gm.click("+ Dex")
    assert "1 of 2 made it" in gm.centre and "Mira" not in gm.log[-1]


def test_the_lowest_in_luck_are_named_all_of_them(gm):
    gm.open("dwindling", "add Brand level=5", "add Mira", "add Wren")

    def lowest():
        return [name for name in ("Brand", "Mira", "Wren") if "lowest" in str(names(gm.card(name)))]

    assert lowest() == ["Mira", "Wren"]
    gm.click(gm.card("Wren"), "Luck: 11 of 11")
    gm.choose("Take 1 away")
    assert lowest() == ["Wren"]
    assert "11 → 10" in gm.log[-1]


def test_a_refusal_names_its_cause_and_changes_nothing(gm):
    before = gm.open("toll", "add Wren luck=3").state
    gm.click(gm.window.party.tray, "Go first")
    assert gm.message.startswith("✗") and "Luck" in gm.message and gm.state == before


@pytest.mark.parametrize("typed", ["55 101\n", "101 5\n", "fifty\n", "55 58 3\n"])
def test_a_wrong_score_or_face_stays_in_its_field(gm, typed):
    before = gm.open("toll", "add Wren").state
    gm.click(gm.card("Wren"), "Test…")
    gm.type(typed)
    assert gm.popup.message.text().startswith("✗") and gm.popup.message.isVisible()
    assert gm.focus.text() == typed.strip() and gm.state == before


def test_a_task_and_its_effort(gm):
    ladder = gm.open("none", ARNE).window.ladder
    gm.pick(ladder, "Skill", "Archery")
    gm.pick(ladder, "Attribute", "Perception")
    gm.load_dice(6)
    gm.click(ladder, "Difficult 10, 42%, with effort 67%")
    assert "6 + 2" in gm.centre and "✗" in gm.centre
    gm.click("Perception +3 makes 11: success")
    assert gm.roll().success and gm.sheet("Arne", "clarity") == 2 and gm.ways == []


def test_with_no_attribute_named_the_effort_names_one(gm):
    gm.open("none", ARNE).load_dice(8)
    gm.click(gm.window.ladder, "Difficult")
    gm.click("Agility +2 makes 10: success")
    assert (gm.sheet("Arne", "vigor"), gm.sheet("Arne", "clarity")) == (2, 3)


def test_chips_are_given_passed_and_taken(gm):
    gm.open("none", ARNE, "add Mira")
    assert "Deal at sunrise" in words(gm.window.chips)
    gm.click(gm.dock("chips"), "Give")
    gm.choose("Arne", "Gold")
    gm.click(gm.chip("Arne", "gold"))
    gm.choose("Pass 1 to", "Mira")
    assert [gm.sheet(name, "chips") for name in ("Arne", "Mira")] == [{}, {"gold": 1}]
    gm.click(gm.chip("Mira", "gold"))
    gm.choose("Take 1 away")
    assert gm.sheet("Mira", "chips") == {}
    gm.load_dice(1, 1, 3, 2, 2, 2)
    gm.click(gm.dock("chips"), "Deal at sunrise")
    assert names(gm.window.chips) == [
        "Arne: 2 White chips",
        "Arne: 1 Blue chip",
        "Mira: 3 Red chips",
    ]


def test_a_chip_soaks_buys_and_bumps(gm):
    colours = ("red", "blue", "green", "gold")
    gm.open("none", ARNE, *(f"give Arne {colour}" for colour in colours))
    gm.load_dice(4, 14, 27)
    gm.click(gm.chip("Arne", "red"))
    assert not [item for item in gm.items if "advancement" in item or "d12" in item]
    gm.choose("Soak 1d6")
    gm.type("9\n")
    assert "5" in gm.window.centre.roll_view.outcome.text()
    gm.click(gm.chip("Arne", "gold"))
    gm.choose("Buy advancement")
    gm.type("Archery to Adept\n")
    assert "Archery to Adept" in gm.log[-1]
    gm.click(gm.chip("Arne", "blue"))
    gm.choose("Roll the next task")
    gm.click(gm.window.ladder, "Heroic 13, 14%")
    assert gm.roll().success and gm.roll().dice[0].sides == 14
    gm.click(gm.chip("Arne", "green"))
    gm.choose("Roll a larger die")
    gm.fill("Target", "15")
    gm.click("Roll d20 bumped to d30 vs 15, 53%")
    assert (gm.roll().dice[0].sides, gm.roll().total) == (30, 27)
    assert gm.sheet("Arne", "chips") == {}


def test_plain_dice_are_one_click(gm):
    gm.open("none")
    for sides in (4, 6, 8, 10, 12, 20, 100):
        gm.load_dice(sides)
        gm.click(gm.window.bar, f"d{sides}")
        assert gm.roll().dice[0].sides == sides and str(sides) in gm.centre


@pytest.mark.parametrize("luck", ["dwindling", "toll"])
def test_every_house_rule_is_explained_and_can_be_changed(gm, luck):
    gm.open(luck, ARNE).menu("Edit", "Campaign settings")
    rules = [one for game in rulebook(gm.state).games for one in game.house_rules]
    wanted = dict(gm.state.settings.house)
    for rule in rules:
        assert rule.explanation in words(gm.dialog)
        box = find(gm.dialog, rule.label)
        if isinstance(rule.default, bool):
            gm.click(box)
            wanted[rule.key] = not rule.default
        else:
            gm.click(box, at=QPoint(box.width() - 6, 5))
            wanted[rule.key] = rule.default + 1
    gm.click("OK")
    # Switching on a game's fights brings its lengths of rests too.
    assert gm.state.settings.house == wanted | rulebook(gm.state).fights.house


def test_a_house_rule_shows_on_the_buttons_at_once(gm):
    gm.open("dwindling", "add Brand level=20").menu("Edit", "Campaign settings")
    assert "Luck save 20, 100%" in names(gm.card("Brand"))
    gm.click("A natural 20")
    gm.click("OK")
    assert "Luck save 20, 95%" in names(gm.card("Brand"))


def test_panels_show_only_the_rules_in_use_and_switching_loses_nothing(gm):
    gm.open("dwindling", "add Brand level=5 luck=7").menu("Edit", "Campaign settings")
    for name in ("Percentile Luck", "Task ladder", "Chips", "OK"):
        gm.click(name)
    shown = " ".join(names(gm.window))
    assert "Regular 50" in shown
    assert not [word for word in ("save", "Rerolls", "Clarity", "Heroic", "Give") if word in shown]
    gm.menu("Edit", "Campaign settings")
    for name in ("Dwindling Luck", "Task ladder", "OK"):
        gm.click(name)
    assert find(gm.card("Brand"), "Save 7") and find(gm.window, "Heroic")


@pytest.mark.parametrize(
    ("luck", "roll", "face"), [("dwindling", "Save", 11), ("toll", "Luck roll 70", 100)]
)
def test_a_face_can_be_clicked(gm, luck, roll, face):
    gm.open(luck, ARNE).tool("Table dice")
    gm.click(gm.card("Arne"), roll)
    pad = gm.window.centre.prompt.pad
    gm.click(pad, at=pad.cell(face).center())
    assert (gm.roll().total, gm.roll().dice[0].source) == (face, "table")


def test_an_impossible_face_is_refused_and_the_prompt_stays(gm):
    before = gm.open("percentile", ARNE).log
    gm.tool("Table dice")
    gm.press("R")
    for typed in ("101", "-3", "4.5", ""):
        gm.type(f"{typed}\n")
        assert "A d100 shows 1 to 100" in gm.message and gm.log == before
    gm.type("00\n")
    assert gm.roll().total == 100 and not gm.message.startswith("✗")


def test_esc_cancels_and_the_app_can_take_a_roll_over(gm):
    before = gm.open("none", ARNE, "give Arne blue").state
    gm.tool("Table dice")
    gm.option(gm.window.ladder, "Larger die", "Blue")
    gm.click(gm.window.ladder, "Heroic")
    gm.type("1")
    gm.press("Esc")
    assert gm.state == before and not gm.window.centre.prompt.isVisible()
    gm.click("d20")
    assert "Made it" not in names(gm.window.centre)
    gm.click(gm.window.centre, "App rolls")
    assert gm.roll().dice[0].source == "app"


def test_a_secret_roll_can_be_revealed_from_the_centre(gm):
    gm.open("none").press("S")
    gm.click("d20")
    gm.press("S")
    assert "Secret" in gm.centre
    gm.click(gm.window.centre, "Correct")
    gm.choose("Reveal")
    assert "Secret" not in gm.centre
