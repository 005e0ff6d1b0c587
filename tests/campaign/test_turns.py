import pytest

from gmscreen.play.actions import Strike
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.play.fights.fighters import tie_lost_to
from gmscreen.play.fights.hazard_parts import part_joining
from tests.table import Table


@pytest.fixture
def table():
    table = Table("toll", "add Arne red=1", "add Mira", "add Tom npc", "turns add party")
    table("turns add goblin x2 hp=7 +2 together=off", "turns roll @ 12 5 10 18")
    return table


def order(table, *lines):
    return table(*lines, "turns")["text"]


def test_initiative_sorts_and_ties_keep_their_order(table):
    assert (
        order(table)
        == "Turn order: Goblin 2 (20) with 7 hp, Arne (12), Goblin 1 (12) with 7 hp, Mira (5)."
    )
    assert len(table.sentences()) == 4


@pytest.mark.parametrize("line", ["goblin x2", "2 goblin", "Goblin ×2", "2x goblin", "goblin x 2"])
def test_more_foes_carry_on_the_numbering(table, line):
    assert order(table, f"turns add {line}").endswith("Goblin 3, Goblin 4.")


def test_latecomers_roll_alone(table):
    assert "Arne (12), Goblin 1 (12) with 7 hp, Tom (9)" in order(
        table, "turns add tom", "turns roll @ 9"
    )


def test_rolling_again_starts_from_the_top(table):
    table("next", "next")
    assert order(table, "turns roll @ 1 2 3 20").startswith("Round 1: ▶ Mira (20)")


def test_turns_and_rounds(table):
    assert "no turn before" in table.refusal("back")
    assert order(table, *["next"] * 5).startswith("Round 2: ▶ Goblin 2")
    assert order(table, "back").endswith("▶ Mira (5).")
    assert order(table, "remove Mira").startswith("Round 2: ▶ Goblin 2")
    assert order(table, "turns remove goblin 2").startswith("Round 2: ▶ Arne")
    assert order(table, "turns end") == "Turn order: nobody."
    assert "Nobody is in the turn order" in table.refusal("next")


def test_typing_and_moving(table):
    assert order(table, "turns set Mira initiative=25").startswith("Turn order: Mira (25)")
    assert order(table, "turns move goblin 1 to 1").startswith("Turn order: Goblin 1 (12)")


def test_hit_points(table):
    assert "Goblin 1 (12) with 2 hp" in order(table, "damage goblin 1 9", "heal goblin 1 2")
    assert "could be Goblin 2 or Goblin 1" in table.refusal("damage goblin 3")
    assert "no hit points yet" in table.refusal("damage Arne 3")
    assert "Arne (12) with 15 hp" in order(table, "turns set Arne hp=20", "Arne soak 9 red @ 4")


def test_the_initiative_slot_wins_a_lost_tie(table):
    table("turns set Mira initiative=12")
    turns = table.campaign.state.turns
    assert (tie_lost_to(turns, table.id("Mira")), tie_lost_to(turns, table.id("Arne"))) == (1, None)
    assert "Mira (12), Arne (12), Goblin 1" in order(table, "Mira initiative")
    assert table.sheet("Mira") == 65


def test_a_struck_soak_returns_the_hit_points_though_the_order_has_changed(table):
    table("turns set Arne hp=20", "Arne soak 9 red @ 4")
    soak = table.campaign.log.rows[-1].id
    table("turns remove goblin 2", "damage Arne 1")
    table.act(Strike(None, soak))
    assert "Arne (12) with 19 hp" in order(table)


def test_a_struck_initiative_slot_gives_back_the_luck_and_the_place(table):
    before = order(table, "turns set Mira initiative=12")
    table("Mira initiative")
    table.act(Strike(None, table.campaign.log.rows[-1].id))
    assert (order(table), table.sheet("Mira")) == (before, 70)


def test_damage_logs_only_the_hit_points_that_changed(table):
    table("damage goblin 1 3")
    (change,) = table.campaign.last_entry().changes
    assert (change.before, change.after) == (7, 4)
    assert table("undo")["text"] == "Undid Goblin 1's damage."


def test_one_who_is_away_keeps_their_place_but_is_passed_over(table):
    assert "▶ Goblin 1" in order(table, "away Arne", "next", "next")
    assert "▶ Goblin 2" in order(table, "back")
    assert "▶ Arne" in order(table, "here Arne", "next")


def test_a_slot_bought_once_the_tie_is_up_takes_the_turn(table):
    before = order(table, "turns set Mira initiative=12", "next", "next", "next")
    assert "Arne (12), ▶ Goblin 1" in before
    assert "Arne (12), ▶ Mira (12), Goblin 1" in order(table, "Mira initiative")
    table.act(Strike(None, table.campaign.log.rows[-1].id))
    assert order(table) == before


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ((), "Kyra Trap Blade"),
        (("turns add rat initiative=20",), "Rat Kyra Trap Blade"),
        (("turns add rat", "turns roll @ 20"), "Rat Kyra Trap Blade"),
        (("add Odo", "turns add Odo initiative=20"), "Kyra Trap Blade Odo"),
        (("turns set trap initiative=20",), "Kyra Trap Blade"),
    ],
)
def test_a_newcomer_to_a_tie_moves_nobody_else(lines, names):
    table = Table("game:pf2e", "add Kyra", "fight trap hp=9 initiative=20")
    table.act(EditFighters((table.id("Kyra"),), Traits(initiative=20), 0))
    (trap,) = table.campaign.state.foes
    table.act(part_joining(table.campaign.state, trap, "Blade", 5))
    for line in lines:
        table(line)
    state = table.campaign.state
    assert [state.name(who) for who in state.turns.order] == names.split()
