"""Which roll is open, and striking, fixing, noting and hiding rows afterwards."""

import pytest

from gmscreen.campaign.rolls import RollRequest
from gmscreen.engine.engine import Engine
from gmscreen.play import actions as a
from gmscreen.play.actions import Fix, Strike
from gmscreen.wording import row_words
from tests.table import Table


@pytest.fixture
def table():
    return Table(
        "dwindling", "add Brand level=5 red=2", "add Mira level=4", "add Wren level=2 dex=3 red=1"
    )


def lucks(table):
    return [sheet["luck"] for sheet in table("show")["party"]]


def last_row(table):
    return table.campaign.log.rows[-1].id


@pytest.mark.parametrize(
    "line", ["rest short", "rest long", "sunrise", "adventure", "pass 1 day", "rules expire=on"]
)
def test_what_closes_a_roll(table, line):
    table("Brand save @ 18", line)
    assert "closed" in table.refusal("Brand reroll")
    assert table("undo", "Brand reroll @ 2")["success"]


def test_a_new_session_closes_rolls_for_mending_too(table):
    table("Brand save @ 18")
    row = last_row(table)
    table("session")
    for line in ("Brand reroll", "Brand strike", "Brand fix @ 2"):
        assert table.refusal(line) == "Brand has no roll in this session."
    assert "this session's" in table.refusal(a.Strike(None, row))


def test_only_the_characters_own_next_roll_closes_it(table):
    table("Brand save @ 15")
    row = last_row(table)
    table("Mira save", "note a door", "set Brand level=6", "rules gm-table-dice=on", "d20")
    assert table("Brand chip red")["success"]
    table("Brand oracle")
    assert "closed" in table.refusal(a.FollowUp(table.id("Brand"), (a.Step("reroll"),), row))


def test_a_follow_up_is_its_own_undo_step_and_the_same_row(table):
    table("Brand save @ 18")
    rows = len(table.campaign.log.rows)
    table("Brand reroll @ 4")
    assert len(table.campaign.log.rows) == rows
    assert table("undo")["text"] == "Undid Brand's reroll."
    assert table.result("Brand reroll @ 19") == (False, 19, None)


def test_striking_gives_back_the_roll_and_its_follow_ups(table):
    before = table("show Brand")
    table("Brand save @ 18", "Brand reroll @ 15", "Brand chip red")
    assert table("Brand strike")["text"] == (
        "Struck out Brand's roll. Luck 12 → 13, Rerolls 4 → 5, Red 1 → 2."
    )
    assert table("show Brand") == before
    assert "no roll" in table.refusal("Brand strike")


def test_striking_stays_within_bounds(table):
    table("Brand save @ 2", "adventure", "Brand strike")
    assert table.sheet("Brand") == 13
    table("rules luck=toll", "Wren test 50 @ 50", "spend toll 1", "Wren strike")
    assert table("show")["toll"] == 0


def test_striking_takes_back_a_valence(table):
    table("rules luck=toll", "Wren test 55 @ 58", "Wren nudge 3", "Wren strike")
    table("Wren test 55 @ 55", "Wren strike")
    assert (table.sheet("Wren"), table("show")["toll"]) == (70, 0)


def test_later_rolls_keep_their_targets(table):
    table("Brand save @ 2")
    first = last_row(table)
    table("Brand save @ 13")
    later = table.sentences()[-1]
    table.act(a.Strike(table.id("Brand"), first))
    assert (table.sentences()[-1], table.sheet("Brand")) == (later, 13)


def test_striking_one_of_a_group_or_all(table):
    table("party retreat @ 1 20 20", "Mira strike", "Wren strike")
    assert "The party escapes, 1 of 1" in table.sentences()[-1]
    table("party save @ 1 1 1")
    table.act(a.Strike(None, last_row(table)))
    assert lucks(table) == [12, 12, 11]


@pytest.mark.parametrize(
    "line", ["Brand spend red", "Brand soak 5 red", "move Brand red to Mira", "Brand lose luck 2"]
)
def test_striking_what_is_no_roll(table, line):
    table("turns add Brand hp=20")
    before = table("show"), table("turns")
    table(line)
    table.act(a.Strike(None, last_row(table)))
    assert (table("show"), table("turns")) == before
    assert "once" in table.refusal(a.Strike(None, last_row(table)))


def test_a_roll_fixed_as_anothers(table):
    table("Brand save @ 5", "Mira save @ 12")
    miras = table.sentences()[-1]
    assert table.result("Brand fix as Wren") == (True, 5, None)
    assert lucks(table) == [13, 11, 10]
    assert table.sentences()[-2:] == [
        "Wren: Luck save. 5, needs 11 or less. Success. Luck 11 → 10.",
        miras,
    ]
    assert not table("Wren reroll @ 12")["success"]


def test_the_other_characters_numbers_are_used(table):
    assert table("Brand save dex @ 14", "Brand fix as Wren")["success"]
    table("set Mira skill.lore=4", "Brand task difficult lore @ 6")
    assert table.result("Brand fix as Mira") == (True, 10, "difficult")


def test_a_fix_is_against_the_luck_that_the_roll_had(table):
    table("Brand save @ 18", "set Brand luck=5")
    assert table.result("Brand fix @ 13") == (True, 13, None)
    assert table.sheet("Brand") == 4


def test_a_fixed_modifier_replaces_the_old_one(table):
    assert not table("Brand save +1 @ 16", "Brand fix +2")["success"]
    assert table("Brand fix +3")["success"]
    assert "Nothing would change" in table.refusal("Brand fix +3")
    assert table.result("Brand fix @ fail") == (False, None, None)


def test_a_fix_gives_follow_ups_back_to_be_taken_again(table):
    table("Brand save @ 18", "Brand reroll @ 15", "Brand chip red", "rest short", "Brand fix @ 16")
    assert (table.sheet("Brand", "rerolls"), table.sheet("Brand", "chips")) == (5, {"red": 2})
    assert table("Brand chip red")["success"]
    assert table("rest short", "Brand fix as Wren", "Wren reroll @ 1")["success"]


def test_a_fix_moves_the_valence_and_a_bump_is_paid_once(table):
    table("rules luck=toll", "Wren test 55 @ 58", "Wren fix @ 57")
    assert (table.sheet("Wren"), table("show")["toll"]) == (70, 1)
    assert table("Wren fix vs 60")["success"]
    assert (table.sheet("Wren"), table("show")["toll"]) == (71, 0)
    table("Wren roll d6 bump red @ 8", "Wren fix @ 7")
    assert table.sheet("Wren", "chips") == {}
    assert "Mira has no Red" in table.refusal("Wren fix as Mira")


def test_nobody_rolls_twice_in_a_group(table):
    table("party save")
    assert "already Wren's roll" in table.refusal("Brand fix as Wren")


def test_a_group_roll_taken_in_any_order(table):
    brand, mira, wren = table.campaign.state.order
    request = RollRequest("dwindling", "retreat")
    row = table.act(a.PartyRoll(request, (brand, mira), ((wren, 5),)), 16).id
    table.act(a.PartyRoll(request, (mira, wren), about=row), "pass")
    assert "The party escapes, 2 of 2" in table.sentences()[-1]
    assert "no longer waiting" in table.refusal(a.PartyRoll(request, (mira,), about=row))


def test_notes_and_secrets_afterwards(table):
    table("Brand save @ 18", "Brand note the dart trap")
    assert "Luck save · the dart trap." in table.sentences()[-1]
    assert "open too" in table.refusal("secret Brand note it was poisoned")
    assert table("Brand hide")["text"].startswith("Secret. Brand:")
    assert table("Brand reroll")["text"].startswith("Secret. Brand:")
    assert table("note a door", "reveal")["text"].startswith("Revealed. Brand:")
    assert "nothing to reveal" in table.refusal("reveal")
    assert "can be secret" in table.refusal("secret rest long")


def test_renaming_and_removing_leave_the_log_whole(table):
    table("Brand save @ 18", "set Brand name=Sir Brand", "remove Sir Brand", "add Brand")
    assert table.sentences()[3].startswith("Sir Brand: Luck save. 18")
    assert "no roll" in table.refusal("Brand reroll")
    assert table("undo")["text"] == "Undid adding Brand."
    assert table("undo")["text"] == "Undid removing Sir Brand."


def test_a_sheet_edit_reads_the_same_under_another_rule(table):
    table("set Brand luck=9")
    table("rules luck=percentile", "set Brand level=20")
    assert table.sentences()[-3] == "Brand: Luck 13 → 9."
    assert "Luck" not in table.sentences()[-1]


def test_a_fix_after_a_rest_does_not_charge_a_success_twice(table):
    table("Brand save @ 5", "rest long", "Brand fix @ 6")
    assert table.sheet("Brand") == 13


def test_a_wrong_tier_or_rung_is_fixed_with_the_same_face():
    table = Table("percentile", "add Dorn luck=9", "Dorn luck @ 30")
    assert table.result("Dorn fix hard") == (False, 30, "regular")
    assert "can't be Heroic" in table.refusal("Dorn fix heroic")
    assert "Nothing would change" in table.refusal("Dorn fix hard")
    table("Dorn task simple raise 2 @ 7")
    assert table.result("Dorn fix challenging") == (True, 7, "challenging")


def test_a_fix_goes_by_the_house_rules_of_the_rolls_own_time(table):
    table("Brand save +9 @ 3", "rules natural-20=on")
    assert table("Brand fix @ 20")["success"]
    assert not table("Brand save +9 @ 20")["success"]


def costs(table):
    state, rows = table.campaign.state, table.campaign.log.rows
    return [row_words(state, row).cost for row in rows if row.rolls and not row.struck]


def struck_first_roll(table):
    table.act(Strike(None, next(row.id for row in table.campaign.log.rows if row.rolls)))


def test_later_rows_run_on_from_a_roll_that_is_struck_out():
    table = Table("game:lfg", "add Ana", "Ana save @ 1", "Ana save @ 1")
    rows = list(table.campaign.log.rows)
    struck_first_roll(table)
    assert (costs(table), table.sheet("Ana")) == (["Luck 11 → 10"], 10)
    table("undo")
    assert table.campaign.log.rows == rows


def test_a_fixed_roll_pays_in_its_own_place():
    table = Table("game:lfg", "add Ana", "Ana save @ 20", "Ana save @ 1")
    table.act(Fix(table.id("Ana"), table.campaign.log.rows[-2].id, new_faces=True), 2)
    assert costs(table) == ["Luck 11 → 10", "Luck 10 → 9"]


def test_luck_given_back_across_a_refill_never_prints_above_the_most():
    table = Table("game:lfg", "add Ana", "Ana save @ 1", "rest long", "Ana save @ 1")
    struck_first_roll(table)
    assert costs(table) == ["Luck down 1"]


def test_only_a_result_that_would_change_is_marked_and_one_step_updates_them_all():
    table = Table("game:lfg", "add Ana", "add Bo", "party save @ 1 1")
    table(*["Ana save @ 20"] * 4, "Ana save @ 11", "Bo save @ 11", "Bo save @ 10")
    struck_first_roll(table)
    engine, rows = Engine(table.campaign, clock=lambda: table.now), table.campaign.log.rows
    assert [bool(engine.outdated(row)) for row in rows[-7:]] == [*[False] * 4, True, True, False]
    before = table.campaign.snapshot()
    engine.update_results()
    assert [row.rolls[0].success for row in rows[-3:]] == [True, True, True]
    assert (table.sheet("Ana"), table.sheet("Bo")) == (10, 9)
    assert not any(map(engine.outdated, rows))
    after = table.campaign.snapshot()
    engine.undo()
    assert table.campaign.snapshot().sessions == before.sessions
    engine.redo()
    assert table.campaign.snapshot() == after
