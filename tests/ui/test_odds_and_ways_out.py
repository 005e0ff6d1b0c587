from tests.ui.gm import find, names

ARNE = "add Arne skill.archery=2 per=3"


def gifts(*colours):
    return [f"give Arne {colour}" for colour in colours]


def ways(gm):
    return [way.partition(" (")[0] for way in gm.ways]


def test_buttons_show_the_chance_as_things_stand(gm):
    gm.open("dwindling", "add Brand level=5 dex=2", "add Mira").click("More rolls")
    assert {"Luck save 13, 65%", "Luck (Dex) save 15, 75%"} <= set(names(gm.window.party))
    assert "Retreat, 36%" in names(gm.window.party)
    gm.load_dice(1)
    gm.press("R")
    assert {"Luck save 12, 60%", "Luck (Dex) save 14, 70%"} <= set(names(gm.window.party))
    assert "Retreat, 33%" in names(gm.window.party) and "The chance was 65%" in gm.centre


def test_a_chance_is_never_rounded_to_all_or_nothing(gm):
    gm.open("dwindling", "add Brand level=18").arrow(gm.card("Brand"), "Save")
    gm.click("Advantage")
    nearly = find(gm.popup, "Plain 19").accessibleName()
    assert "99" in nearly and "100%" not in nearly
    gm.fill("Modifier", "-18")
    gm.click("Disadvantage")
    assert " 0%" not in find(gm.popup, "Plain 1,").accessibleName()


def test_rungs_follow_the_modifier_the_raise_and_the_bump(gm):
    ladder = gm.open("none", ARNE, *gifts("blue")).window.ladder
    for rung in ("Simple 4, 75%", "Challenging 7, 50%", "Difficult 10, 25%", "Heroic 13, 0%"):
        assert find(ladder, rung)
    gm.option(ladder, "Modifier", "+3")
    assert find(ladder, "Heroic 13, 25%")
    gm.option(ladder, "Harder", "1 rung")
    assert find(ladder, "Difficult → Heroic 13, 25%")
    gm.option(ladder, "Larger die", "Blue")
    assert find(ladder, "Difficult → Heroic 13, 36%")


def test_those_that_succeed_come_first_and_the_smallest_chip_before_the_larger(gm):
    gm.open("dwindling", ARNE, *gifts("blue", "white", "red"), "Arne save @ 14")
    assert ways(gm)[:2] == ["Red −3 makes 11: success", "Reroll: 55%"]
    assert "Arne can still make it" in gm.centre
    gm.click("Other options")
    rest = [item.partition(" (")[0].removeprefix("✓ ") for item in gm.items]
    assert [*ways(gm)[2:], *rest] == ["Blue −5 makes 9: success", "White −1 makes 13: not enough"]
    assert "not enough" in rest[-1]
    gm.press("Esc")
    with gm.taking(keys=1):
        gm.press("J")
    assert gm.roll().success and gm.sheet("Arne", "chips") == {"white": 1, "blue": 1}
    gm.press("Ctrl+Z")
    gm.press("L")  # Whether its button has room depends on the font.
    assert gm.roll().total == 9 and gm.sheet("Arne") == 10
    gm.press("Ctrl+Z")
    gm.load_dice(2)
    gm.press("K")
    assert gm.roll().total == 2 and not [way for way in gm.ways if "Reroll" in way]


def test_when_it_takes_several_together_it_says_so(gm):
    gm.open("none", ARNE, *gifts("white", "red"), "Arne task heroic archery perception @ 4")
    assert all(part in gm.ways[0] for part in ("Red +3", "White +1", "Perception +3", "success"))
    with gm.taking(keys=1):
        gm.press("J")
    assert gm.roll().total == 13 and gm.sheet("Arne", "chips") == {}


def test_after_a_success_it_shows_what_reaches_higher(gm):
    gm.open("percentile", "add Arne luck=9", *gifts("red"), "Arne luck @ 24")
    assert ways(gm) == ["Red −3 makes 21: Hard"]
    gm.line("Arne task simple perception @ 4")
    assert ways(gm)[0] == "Red +3 makes 7: Challenging"


def test_every_way_can_be_clicked_when_there_are_many(gm):
    colours = ("white", "red", "blue", "green", "bronze", "silver", "gold")
    gm.open("none", ARNE, *gifts(*colours), "Arne task godly @ 1")
    in_view = gm.ways
    gm.click(gm.window.centre.ways, "Other options")
    efforts, joint = 6, 1
    assert len(in_view) + len(gm.items) == len(colours) + efforts + joint
    gm.choose(gm.items[-1])
    assert gm.roll().total > 1


def test_a_rest_closes_the_ways_out(gm):
    gm.open("dwindling", ARNE, "Arne save @ 20").tool("Short rest")
    gm.log_row(-2)
    gm.press("J")
    assert gm.ways == [] and gm.dice.thrown == 0


def test_a_reroll_of_a_success_is_only_in_the_menu(gm):
    gm.open("game:lfg", "add Arne", "Arne save @ 2").press("J")
    assert gm.ways == [] and gm.dice.thrown == 0
    gm.load_dice(20)
    gm.option(gm.window.centre, "Other options", "Reroll")
    assert not gm.roll().success and gm.sheet("Arne") == 11
