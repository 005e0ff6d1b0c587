"""What happens at a real table, and how many clicks and keys each thing takes."""

from datetime import timedelta

from tests.ui.gm import find, name_of, names, showing, words

FIVE = (
    "add Brand level=5 dex=2",
    "add Mira level=3",
    "add Wren",
    "add Arne skill.archery=2 skill.climbing=1 per=3 agi=2",
    "add Tam",
)


def lucks(gm):
    return [gm.sheet(name) for name in ("Brand", "Mira", "Wren", "Arne", "Tam")]


def test_i_made_it_and_failed_are_one_key_each(gm):
    gm.open("dwindling", *FIVE).tool("Table dice")
    gm.click("More rolls")
    with gm.taking(clicks=1, keys=1):
        gm.click(gm.window.party.tray, "Luck (Dex) save")
        assert gm.window.centre.prompt.headline.text().startswith("Brand d20 needs 15")
        gm.press("M")
    with gm.taking(clicks=1, keys=1):
        gm.click(gm.card("Mira"), "Save")
        gm.press("F")
    assert [gm.roll(n).success for n in (0, 1)] == [True, False]
    assert lucks(gm) == [12, 12, 11, 11, 11]
    assert gm.dice.thrown == 0 and gm.dialog is None


def test_digits_reach_the_prompt_without_a_click(gm):
    gm.open("dwindling", *FIVE).tool("Table dice")
    with gm.taking(clicks=1, keys=3):
        gm.click(gm.card("Brand"), "Save")
        gm.type("12\n")
    assert gm.log[-1].startswith("Brand: Luck save. 12, needs 13 or less. Success.")
    gm.click(gm.card("Mira"), "Save")
    gm.click(gm.window.centre.heading)
    gm.type("14\n")
    assert gm.log[-1].startswith("Mira: Luck save. 14,")


def test_another_roll_parks_the_waiting_one_on_its_card(gm):
    gm.open("dwindling", *FIVE).tool("Table dice")
    gm.click("More rolls")
    gm.click(gm.window.party.tray, "Luck (Dex) save")
    gm.click(gm.card("Mira"), "Save")
    assert "Brand · roll waiting" in names(gm.card("Brand"))
    gm.type("3\n")
    with gm.taking(clicks=1, keys=3):
        gm.click(gm.card("Brand"), "Brand · roll waiting")
        gm.type("15\n")
    assert gm.log[-1].startswith("Brand: Luck (Dex) save. 15,")
    assert lucks(gm)[:2] == [12, 11] and gm.roll(0).success
    assert "Brand · roll waiting" not in names(gm.window.party)


def test_who_rolls_is_remembered_for_each_character(gm):
    gm.open("dwindling", *FIVE)
    with gm.taking(clicks=2):
        gm.click(gm.card("Mira"), "More")
        gm.choose("Rolls their own dice")
    gm.restart()
    gm.click(gm.card("Brand"), "Save")
    gm.click(gm.card("Mira"), "Save")
    gm.type("7\n")
    assert [gm.roll(n).dice[0].source for n in (0, 1)] == ["app", "table"]
    gm.tool("App rolls")
    with gm.taking(clicks=1):
        gm.click(gm.card("Mira"), "Save")
    assert gm.roll(2).dice[0].source == "app"


def test_the_gm_and_sunrise_have_their_own_dice_settings(gm):
    gm.open("dwindling", "add Tam quality=tragic").tool("Table dice")
    gm.tool("Sunrise")
    assert gm.table("day") == 2 and gm.dice.thrown == 1
    gm.press("Ctrl+Z")
    gm.tool("Mixed")
    gm.menu("Edit", "Campaign settings")
    for name in ("The GM rolls their own dice", "Chips are drawn with real dice", "OK"):
        gm.click(name)
    gm.click("Who these dice")
    gm.choose("These dice roll for the GM")
    gm.click("d6")
    gm.type("4\n")
    gm.tool("Sunrise")
    gm.type("1\n")
    assert gm.roll().total == 4 and gm.sheet("Tam", "chips") == {"white": 1}
    assert gm.dice.thrown == 1


def test_a_fireball_on_four_of_five(gm):
    gm.open("dwindling", *FIVE).tool("Table dice")
    gm.load_dice(20)
    with gm.taking(clicks=5, keys=3):
        gm.click("Party save")
        gm.click(gm.member("Wren"), "Leave out")
        gm.click(gm.member("Tam"), "Made it")
        gm.click(gm.member("Mira"), "Failed")
        gm.click(gm.member("Arne"), "App rolls")
        gm.type("13\n")
    assert "2 of 4 made it" in gm.centre and "2 of 4 made it" in gm.log[-1]
    assert lucks(gm) == [12, 12, 11, 11, 10]
    gm.click("Party save")
    assert "Wren" in name_of(gm.member("Wren").line)


def test_each_row_of_a_group_has_its_own_modifier_and_follow_ups(gm):
    gm.open("dwindling", *FIVE[:3]).tool("Table dice")
    gm.click("Retreat")
    gm.fill("Own modifier", "+2\n", gm.member("Mira"))
    assert "14 or less" in name_of(gm.member("Mira").line)
    gm.click(gm.member("Mira").line)
    gm.type("14\n")
    gm.type("ff")
    assert "✗" in gm.window.centre.verdict.text()
    with gm.taking(clicks=2, keys=2):
        gm.click(gm.member("Wren"), "More")
        gm.choose("Reroll")
        gm.type("2\n")
    assert "✓" in gm.window.centre.verdict.text()
    assert [gm.sheet(name) for name in ("Brand", "Mira", "Wren")] == [13, 11, 10]


def test_a_modifier_typed_in_a_row_counts_without_enter(gm):
    gm.open("dwindling", *FIVE[:2]).tool("Table dice")
    gm.click("Party save")
    gm.fill("Own modifier", "+3", gm.member("Mira"))
    gm.load_dice(15)
    gm.click(gm.member("Mira"), "App rolls")
    assert (gm.roll().target, gm.roll().success) == (15, True)


def test_the_app_rolls_a_fireball_and_one_click_leaves_someone_out(gm):
    gm.open("dwindling", *FIVE).load_dice(1, 1, 1, 1, 20)
    with gm.taking(clicks=2):
        gm.click("Party save")
        gm.click(gm.member("Wren"), "Leave out")
    assert "3 of 4 made it" in gm.centre
    assert lucks(gm) == [12, 11, 11, 10, 11]


def test_spending_on_an_unseen_roll_takes_two_clicks(gm):
    gm.open("dwindling", *FIVE, "give Brand red", "Brand save @ 15")
    before = gm.roll()
    with gm.taking(clicks=2):
        gm.click(gm.chip("Brand", "red"))
        gm.choose("Spend 1 on a roll that isn't")
    for pips in ("Rerolls", "Clarity", "Vigor"):
        with gm.taking(clicks=2):
            gm.click(gm.card("Brand") if pips == "Rerolls" else gm.window.ladder, pips)
            gm.choose("Spend 1")
    held = [gm.sheet("Brand", key) for key in ("chips", "rerolls", "clarity", "vigor")]
    assert held == [{}, 4, 2, 2] and gm.roll() == before


def test_spending_a_point_of_toll_luck_on_an_unseen_roll_takes_two_clicks(gm):
    gm.open("toll", "add Wren")
    with gm.taking(clicks=2):
        gm.click(gm.card("Wren"), "Luck: 70")
        gm.choose("Spend 1")
    assert gm.sheet("Wren") == 69


def test_a_chip_attaches_to_its_holders_latest_roll_even_after_others_have_rolled(gm):
    gm.open("dwindling", *FIVE, "give Brand red", "Brand save @ 15", "Mira save @ 20")
    with gm.taking(clicks=2):
        gm.click(gm.chip("Brand", "red"))
        gm.choose("On Brand's Luck save: Red −3 makes 12: success")
    assert gm.roll(0).success and gm.sheet("Brand") == 12 and gm.dice.thrown == 0


def test_a_log_row_or_a_number_brings_an_open_roll_back(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 15", "Mira save @ 20", "Wren save @ 19")
    with gm.taking(clicks=1):
        gm.log_row(-3)
    assert gm.centre.startswith("Brand") and gm.ways[0].startswith("Reroll: 65%")
    with gm.taking(keys=1):
        gm.press("2")
    assert gm.centre.startswith("Mira") and gm.dice.thrown == 0


def test_every_d100_of_the_evening_under_luck_and_toll(gm):
    card = gm.open("toll", "add Brand", "add Wren").card("Wren")
    gm.click(card.heading)
    with gm.taking(clicks=2):
        gm.click(card, "Odd")
        gm.click(card, "Even")
    assert (gm.sheet("Wren"), gm.table("toll")) == (71, 1)
    with gm.taking(clicks=1, keys=6):
        gm.click(card, "Test…")
        gm.type("55 58\n")
    assert (gm.roll().success, gm.sheet("Wren")) == (False, 72)
    gm.load_dice(55)
    with gm.taking(clicks=1):
        gm.click(gm.window.party.tray, "55")
    assert (gm.roll().success, gm.table("toll")) == (True, 2)
    gm.click(gm.card("Brand").heading)
    assert not [name for name in names(gm.window.party.tray) if name.startswith("55")]


def test_mending_a_slip_from_its_log_row(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 13", "Mira save @ 2", "Tam save @ 20")
    later, before = gm.log[-2:], lucks(gm)
    for path, typed, brand, wren in (
        (["Strike out"], "", 13, 11),
        (["Change who rolled", "Wren"], "", 13, 11),
        (["Change what the di"], "14\n", 13, 11),
        (["Change the modifier"], "-1\n", 13, 11),
    ):
        with gm.taking(clicks=1 + len(path), keys=len(typed)):
            gm.log_row(-3, dots=True)
            gm.choose(*path)
            gm.type(typed)
        assert (gm.sheet("Brand"), gm.sheet("Wren")) == (brand, wren), path
        assert gm.log[-3].startswith("Wren: Luck save. 13, needs 11") == ("Wren" in path)
        assert gm.log[-2:] == later and gm.dice.thrown == 0
        gm.press("Ctrl+Z")
        assert lucks(gm) == before and gm.log[-3].startswith("Brand: Luck save. 13, needs 13")


def test_a_goblin_needs_no_sheet(gm):
    ladder = gm.open("dwindling", *FIVE).window.ladder
    gm.load_dice(8)
    with gm.taking(clicks=5):
        gm.option(gm.dock("ladder"), "Who rolls", "Someone else")
        gm.option(ladder, "Modifier", "+2")
        gm.click(ladder, "Difficult")
    assert (gm.roll().who, gm.roll().total, gm.roll().success) == ("", 10, True)
    assert find(ladder, "Modifier").text() == "Modifier +0"


def test_an_attribute_may_be_chosen_before_the_skill(gm):
    ladder = gm.open("dwindling", *FIVE).window.ladder
    gm.press("4")
    gm.pick(ladder, "Attribute", "Perception")
    gm.pick(ladder, "Skill", "Archery")
    gm.click(ladder, "Difficult")
    assert gm.roll().request.choice("attribute") == "perception"


def test_a_skill_remembers_its_attribute_and_extras_clear(gm):
    ladder = gm.open("dwindling", *FIVE, "give Arne blue").window.ladder
    gm.press("4")
    gm.pick(ladder, "Skill", "Archery")
    gm.pick(ladder, "Attribute", "Perception")
    gm.option(ladder, "Harder", "1 rung")
    gm.option(ladder, "Larger die", "Blue chip: d14")
    gm.load_dice(14)
    gm.click(ladder, "Difficult → Heroic 13")
    assert (gm.roll().dice[0].sides, gm.roll().target, gm.roll().total) == (14, 13, 16)
    assert find(ladder, "Harder").text() == "Harder" and "Larger die" not in names(ladder)
    gm.pick(ladder, "Skill", "Climbing")
    with gm.taking(clicks=3):
        gm.pick(ladder, "Skill", "Archery")
        gm.click(ladder, "Difficult 10")
    assert (gm.roll().request.choice("attribute"), gm.roll().dice[0].sides) == ("perception", 12)


def test_a_guest_is_added_by_name_alone(gm):
    gm.open("dwindling", *FIVE)
    with gm.taking(clicks=2, keys=5):
        gm.menu("Party", "Add a character")
        gm.type("Ode\nr")
    assert gm.log[-1].startswith("Ode: Luck save")


def test_someone_away_is_left_out_until_they_are_here(gm):
    gm.open("dwindling", *FIVE, 'add "Old Tom" npc')
    with gm.taking(clicks=2):
        gm.click(gm.card("Mira"), "More")
        gm.choose("Is away")
    assert not [name for name in names(gm.card("Mira")) if "save" in name]
    gm.click("Party save")
    assert "of 4 made it" in gm.centre
    with gm.taking(clicks=1):
        gm.click(gm.card("Mira"), "Here")
    assert find(gm.card("Mira"), "Save")


def test_retiring_ends_rests_and_draws_and_keeps_the_sheet(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 1")
    with gm.taking(clicks=2):
        gm.click(gm.card("Brand"), "More")
        gm.choose("Retire")
    gm.tool("Long rest")
    gm.tool("Sunrise")
    assert [gm.sheet("Brand", key) for key in ("level", "luck", "chips")] == [5, 12, {}]
    assert gm.sheet("Mira", "chips") and "Retired: Brand" in words(gm.window.party)


def test_downtime_is_one_undo(gm):
    before = gm.open("dwindling", "add Brand level=5 luck=4").state
    with gm.taking(clicks=2, keys=4):
        gm.menu("Session", "Pass days")
        gm.type("7\t3\n")
    assert (gm.table("day"), gm.sheet("Brand")) == (8, 7)
    assert sum(gm.sheet("Brand", "chips").values()) == 3
    gm.press("Ctrl+Z")
    assert gm.state == before
    gm.press("Ctrl+T")
    gm.type("2")
    gm.click("Deal only")
    gm.click("Pass time")
    assert sum(gm.sheet("Brand", "chips").values()) == 6


def session_shown(gm):
    return find(gm.dock("log"), "Session").text()


def test_next_week_begins_a_session_and_one_click_continues_the_last(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 1")
    gm.now += timedelta(hours=5, minutes=50)
    gm.press("R")
    assert "Session 1" in session_shown(gm)
    gm.restart(days=7)
    with gm.taking(clicks=1):
        gm.click(gm.card("Mira"), "Save")
    assert "Session 2" in session_shown(gm) and len(gm.log) == 1
    assert gm.controller.campaign.session(2).started == gm.now
    with gm.taking(clicks=1):
        gm.click("Continue the last one")
    assert "Session 1" in session_shown(gm)
    assert [line.partition(":")[0] for line in gm.log[-3:]] == ["Brand", "Brand", "Mira"]
    assert "Continue the last one" not in names(gm.window.centre)


def test_a_session_is_renamed_printed_and_joined(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 1")
    with gm.taking(clicks=2, keys=6):
        gm.menu("Session", "Rename")
        gm.type("Abbey\n")
    gm.menu("Session", "New game session")
    gm.type("\n")
    with gm.taking(clicks=1):
        gm.tool("Print")
    offered = [w.currentText() for w in showing(gm.dialog) if name_of(w) == "Session"]
    assert offered == ["Session 1 · Abbey"]
    gm.press("Esc")
    with gm.taking(clicks=2):
        gm.menu("Session", "Join")
    assert "Session 1" in session_shown(gm)


def test_a_retreat_has_no_verdict_while_someone_has_yet_to_roll(gm):
    gm.open("dwindling", *FIVE[:3]).tool("Table dice")
    gm.click("Retreat")
    gm.type("m")
    model = gm.window.log.model
    assert model.words(model.rows[-1]).outcome == "1 of 1 so far"
    gm.type("ff")
    assert model.words(model.rows[-1]).outcome.endswith(", 1 of 3")


def test_secret_switched_on_while_the_die_is_in_the_air_counts(gm):
    gm.open("dwindling", *FIVE).tool("Table dice")
    gm.press("R")
    gm.tool("Secret")
    gm.type("4\n")
    assert gm.controller.shown_row().secret


def test_while_secret_is_on_no_note_reaches_the_players_on_an_open_row(gm):
    gm.open("dwindling", *FIVE, "Brand save @ 1").press("S")
    gm.type("/Brand note it was a mimic\n")
    assert "open too" in gm.message and "mimic" not in gm.log[-1]


def test_next_weeks_first_move_sees_what_the_new_session_refills(gm):
    gm.open("dwindling", *FIVE, "counter Bennies", "Brand spend bennies 3")
    gm.restart(days=7)
    gm.line("Mira spend red")
    assert "Session 1" in session_shown(gm)
    gm.line("Brand spend bennies")
    assert "Session 2" in session_shown(gm)
    assert gm.sheet("Brand", "counters") == {"Bennies": 2}


def test_at_sunrise_the_app_rolls_for_one_player_or_for_the_rest(gm):
    gm.open("none", "add Brand", "add Mira", "add Wren", "rules sunrise-table-dice=on")
    gm.tool("Sunrise")
    gm.press("A")
    assert "Mira" in gm.centre and "die 1 of 3" in gm.centre
    gm.type("1\n3\n")
    gm.press("Backspace")
    assert "die 2 of 3" in gm.centre
    gm.type("1 1\n")
    gm.click("App rolls the rest")
    assert gm.sheet("Mira", "chips") == {"white": 3}
    assert gm.table("day") == 2 and gm.dice.thrown == 6


def test_a_guest_draws_chips_without_a_new_day(gm):
    gm.open("none", "add Brand", "add Pip").load_dice(1, 2, 3)
    with gm.taking(clicks=3):
        gm.click(gm.dock("chips"), "Give")
        gm.choose("Pip", "A day's draw")
    assert gm.sheet("Pip", "chips") == {"white": 1, "red": 1, "blue": 1}
    assert gm.sheet("Brand", "chips") == {} and gm.table("day") == 1


def test_a_wrong_tier_is_fixed_from_its_row(gm):
    gm.open("percentile", "add Dorn luck=9", "add Mira", "Dorn luck @ 30", "Mira luck")
    gm.log_row(-2, dots=True)
    gm.choose("Change the difficulty", "Hard")
    assert (gm.roll(0).target, gm.roll(0).success, gm.dice.thrown) == (22, False, 0)


def test_a_turn_selects_the_character_whose_turn_it_is(gm):
    gm.open("dwindling", *FIVE[:2], "turns add party", "turns roll @ 3 18").press("]", "R")
    assert gm.roll().who == gm.id("Mira")
