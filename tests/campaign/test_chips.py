import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Mira", "add Arne quality=bad")


def chips(table, name="Mira"):
    return table.sheet(name, "chips")


def test_sunrise_deals_in_party_order_to_all_who_draw(table):
    table("add Tom npc", "add Ide npc draws quality=tragic", "add Gone", "retire Gone", "away Mira")
    assert table("sunrise @ 1 2 3 3 3 3")["text"].startswith("Sunrise, day 2: 6 chips dealt.")
    assert [sheet["chips"] for sheet in table("show")["party"]] == [
        {"white": 1, "red": 1, "blue": 1},
        {"blue": 2},
        {},
        {"red": 1},
        {},
    ]
    assert "A d3 shows 1 to 3" in table.refusal("sunrise @ 4 1 1 1 1 1")
    assert "only for a whole roll" in table.refusal("sunrise @ pass")


def test_extraordinary_luck_and_its_house_rule(table):
    table("set Mira quality=extraordinary", "sunrise @ 1 2 2 4 1 1")
    assert chips(table) == {"red": 3, "green": 1}
    table("undo", "rules generous=on", "sunrise @ 1 2 2 2 2 2")
    assert (chips(table), chips(table, "Arne")) == ({"red": 1, "blue": 3}, {"red": 2})


def test_chips_are_kept_unless_they_expire(table):
    table("give Mira 2 red", "give Mira green", "rest long", "sunrise @ 1 1 1 1 1")
    assert chips(table) == {"white": 3, "red": 2, "green": 1}
    table("rules expire=on", "sunrise @ 3 3 3 1 1")
    assert chips(table) == {"blue": 3, "green": 1}


def test_without_chips_a_sunrise_only_counts_the_day(table):
    table("give Mira blue", "rules chips=off", "sunrise", "Mira task simple")
    assert (table("show")["day"], chips(table)) == (2, {"blue": 1})
    for line in ("give Mira red", "Mira chip blue", "Mira soak 3 blue", "odds d6 vs 4 bump blue"):
        assert "needs Chips" in table.refusal(line)


def test_downtime(table):
    table("pass 3 days 2 long rests last @ 1 1 1 2 2")
    assert (table("show")["day"], chips(table)) == (4, {"white": 3})
    table("undo", "pass 3 days")
    assert sum(chips(table).values()) == 9
    assert "No time passes" in table.refusal("pass 0 days")
    assert "from 0 to 366" in table.refusal("pass 1000000 days")


def test_a_bonus_is_in_the_rollers_favour(table):
    table("give Mira 3 red", "give Mira white")
    assert table.result("Mira task heroic @ 9", "Mira chip red white") == (True, 13, "heroic")
    assert table.result("Mira roll 2d6 @ 1 2", "Mira chip red") == (None, 6, None)
    assert table.result("Mira save @ 14", "Mira chip red") == (True, 11, None)
    assert (table.sheet("Mira"), chips(table)) == (10, {})
    assert table.refusal("Mira chip red") == "Mira has no Red chips to spend."


def test_made_it_and_failed_take_no_bonus(table):
    table("give Mira red", "Mira save @ fail")
    assert "no die to add to" in table.refusal("Mira chip red")
    assert "only for a whole roll with a target" in table.refusal("Mira roll d20 @ pass")


def test_a_bump_changes_one_die(table):
    table("give Mira 3 blue")
    assert table.result("Mira task heroic bump blue @ 14") == (True, 14, "heroic")
    assert "A d6 shows" in table.refusal("Mira roll 2d6 bump blue @ 10 10")
    assert table("Mira roll 2d6+d4 bump blue @ 10 6 4")["total"] == 20
    assert table("Mira roll d20 bump blue vs 22 @ 24")["success"]
    assert chips(table) == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("task epic bump red", "A Red chip doesn't enlarge a d12"),
        ("roll d30 bump gold", "doesn't enlarge a d30"),
        ("roll 4dF bump gold", "doesn't enlarge a dF"),
        ("save bump gold", "roll-under"),
        ("task epic bump blue", "no Blue chips"),
        ("task epic bump gold bump red", "keep one"),
    ],
)
def test_a_bump_that_is_refused_keeps_the_chip(table, line, cause):
    table("give Mira red", "give Mira gold")
    assert cause in table.refusal(f"Mira {line}")


def test_the_d5_and_d7_house_rule(table):
    table("give Mira red", "rules odd-dice=on")
    assert "Red bump to d7" in table("Mira roll d6 bump red @ 7")["text"]


def test_a_soak_stops_at_0_and_is_no_roll(table):
    table("give Mira 2 red", "give Mira green", "Mira save @ 14")
    assert table.result("Mira soak 9 red @ 4") == (None, 5, None)
    assert table("Mira soak 9 green @ 6 5")["total"] == 0
    assert table("Mira chip red")["success"]


@pytest.mark.parametrize(
    ("lines", "success"),
    [
        (["Mira roll d20+20 vs 15 @ 1"], False),
        (["Mira roll d100+20 vs 15 @ 1"], False),
        (["Mira roll d20+20 adv vs 15 @ 1 1"], False),
        (["Mira roll d20+20 dis vs 15 @ 9 1"], False),
        (["Mira roll d20+20 adv vs 15 @ 1 2"], True),
        (["Mira roll 2d20+20 vs 15 @ 1 1"], True),
        (["Mira roll d12+20 vs 15 @ 1"], True),
        (["Mira roll d4+d20+20 vs 15 @ 1 1"], True),
        (["Mira roll d20+20 @ 1"], None),
        (["Mira task simple +5 @ 1"], True),
        (["Mira roll d20+20 vs 15 @ 1", "Mira chip blue"], False),
        (["Mira roll d20+20 vs 15 @ 1", "Mira chip green"], True),
        (["Mira roll d20 vs 15 @ 1", "Mira chip green"], False),
        (["Mira roll d20+20 vs 15 bump blue @ 1"], False),
        (["Mira roll d20+20 vs 15 bump green @ 1"], True),
    ],
)
def test_critical_failures(table, lines, success):
    assert table("give Mira blue", "give Mira green", *lines)["success"] is success


def test_the_gm_gives_takes_and_moves(table):
    table("give 3 gold chips to Mira", "take gold from Mira", "move Mira gold to Arne")
    assert (chips(table), chips(table, "Arne")) == ({"gold": 1}, {"gold": 1})
    assert table.sentences()[-3:] == [
        "Mira: Is given 3 Gold chips. Gold 0 → 3.",
        "Mira: Gives up 1 Gold chip. Gold 3 → 2.",
        "Mira: Passes 1 Gold chip to Arne. Gold 2 → 1; Arne: Gold 0 → 1.",
    ]
    assert table.refusal("take Mira 2 gold") == "Mira has only 1 Gold chip, and that takes 2."
    assert "someone else" in table.refusal("move Mira gold to Mira")


def test_advancement(table):
    table("give Mira blue", "give Mira green")
    assert "Only Green and higher" in table.refusal("Mira advance blue # Lore")
    assert "needs a note" in table.refusal("Mira advance green")
    assert table("Mira advance green # Lore")["text"] == (
        "Mira: Advancement, Green chip · Lore. Green 1 → 0."
    )


def test_a_draw_deals_without_a_new_day_or_closing_a_roll(table):
    table("rules expire=on", "give Mira red", "Mira save @ 12")
    assert (
        table("Arne draw @ 1 3")["text"] == "Arne: Draws chips. Drew White and Blue (rolled 1, 3)."
    )
    table("draw @ 3 3 3 2 2")
    assert chips(table) == {"red": 1, "blue": 3}
    assert chips(table, "Arne") == {"white": 1, "red": 2, "blue": 1}
    assert table("show")["day"] == 1 and table("Mira chip red")["success"]
    table("retire Arne")
    assert "retired" in table.refusal("Arne draw")
    table("rules chips=off")
    assert "Chips" in table.refusal("draw")


def test_a_sunrise_says_what_was_drawn_when_as_many_expired(table):
    table("rules expire=on", "give Mira 2 red", "give Mira green")
    text = table("sunrise @ 2 2 3 1 1")["text"]
    assert (
        "Mira: drew Red, Red and Blue (rolled 2, 2, 3), 2 chips expired" in text
        and "Arne: drew White and White (rolled 1, 1)" in text
    )
