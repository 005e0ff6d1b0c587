"""A lowered hit point maximum is offered, respected, corrected and given back."""

from gmscreen.engine.due import Due
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages, Fix, Strike
from gmscreen.play.fights.actions import Mark, MendBlows
from gmscreen.play.fights.attacks import uncounted_conditions
from gmscreen.play.fights.records import fights_in
from gmscreen.play.records import session_record
from gmscreen.players.recap import before_session
from gmscreen.players.record import view_of
from gmscreen.rules.health import hit_points
from gmscreen.wording.fights.summary import fight_summary
from tests.table import Table

LEECH = """\
## Leech
**Armor Class** 12
**Hit Points** 30

### Actions
**Sip.** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 4 (1d4 + 2) piercing \
damage plus 5 (2d4) necrotic damage. The target's hit point maximum is reduced by an amount equal \
to the necrotic damage taken, and the leech regains hit points equal to that amount. \
That lasts until the target finishes a long rest.

**Chill.** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 4 (1d8) cold damage. \
The target must succeed on a DC 13 Constitution saving throw or its hit point maximum is reduced \
by an amount equal to the damage taken.
"""
SIP = "leech sip Anka @ 15 2 3 4"


def leech_fight(sheet="hp=44"):
    table = Table("game:5e", f"add Anka {sheet} ac=12")
    table.act(AddPages((("Foes", LEECH),)))
    table("fight leech initiative=9", "turns set Anka initiative=5", "next")
    return table


def offers(table):
    return {r.offer.label: r.action for r in Due(Engine(table.campaign)).now()}


def health(table, name="Anka"):
    sheet = table.campaign.state.sheet(table.id(name))
    return *hit_points(sheet), *(c.words for c in sheet.conditions)


def sipped(table):
    table(SIP)
    return table.act(offers(table)["Lower max HP by 7"]).about


def test_a_bite_lowers_the_maximum_until_a_long_rest():
    table = leech_fight()
    sipped(table)
    assert health(table) == (33, 37, "Max HP −7") and not offers(table)
    assert "Anka has max HP −7." in table.sentences()[-1]
    sipped(table)
    table("heal Anka 50", "rest short")
    assert health(table) == (30, 30, "Max HP −14")
    table("rest long")
    assert health(table) == (44, 44)
    table("undo")
    assert health(table) == (30, 30, "Max HP −14")


def test_a_hurt_biter_heals_once_for_each_bite():
    table = leech_fight()
    table(SIP, "damage leech 20")
    assert "Heal 7" not in offers(table)
    table(SIP, SIP)
    for _ in range(2):
        table.act(offers(table)["Heal 7"])
    assert "Heal 7" not in offers(table)


def test_a_biters_healing_follows_a_correction_of_its_bite():
    table = leech_fight()
    table("damage leech 20")
    (leech,) = table.campaign.state.foes
    bite = sipped(table)
    table.act(offers(table)["Heal 7"])
    table.act(MendBlows(bite, scale="half"))
    table.act(offers(table)["Heal 3, not 7"])
    assert hit_points(table.campaign.state.foes[leech]) == (13, 30) and not offers(table)
    for correction in (MendBlows(bite, missed=True), Strike(about=bite)):
        table.act(correction)
        table.act(offers(table)["Take back 3 healing"])
        assert hit_points(table.campaign.state.foes[leech]) == (10, 30) and not offers(table)
        table("undo", "undo")


def test_a_healing_belongs_to_the_bite_of_its_size():
    table = leech_fight()
    table("damage leech 20", "leech sip Anka @ 15 2 1 1", SIP)
    table.act(offers(table)["Heal 7"])
    assert [label for label in offers(table) if "Heal" in label] == ["Heal 2"]


def test_a_typed_lowering_outlasts_changes_to_the_rows_before_it():
    table = leech_fight()
    first = table.act(Mark((table.id("Anka"),), "max hp -5"))
    table("unmark Anka max hp -5", SIP, "mark Anka max hp -3")
    table.act(offers(table)["Lower max HP by 7"])
    table.act(Strike(about=first.id))
    assert health(table) == (33, 34, "Max HP −7", "Max HP −3")


def test_a_drain_is_in_the_fights_summary_and_unsized_in_the_players_recap():
    table = leech_fight()
    sipped(table)
    record = session_record(table.campaign, 1)
    (fight,) = fights_in(record)
    assert "Conditions along the way: Max HP lowered (Anka)." in fight_summary(record, fight).lines
    table("turns end", "session new")
    assert "Anka: Max HP lowered" in str(before_session(table.campaign, 2, players=True))
    assert "Max HP −7" in str(before_session(table.campaign, 2))


def test_a_death_by_draining_goes_with_its_bite():
    table = leech_fight("hp=7")
    bite = sipped(table)
    assert health(table) == (0, 0, "Max HP −7", "Dead")
    table.act(MendBlows(bite, missed=True))
    assert health(table) == (7, 7)


def test_a_drain_outlasts_a_typed_amount_but_not_a_new_target():
    table = leech_fight()
    table("add Bo hp=20 ac=12")
    bite = sipped(table)
    table.act(MendBlows(bite, amount=9))
    assert health(table) == (35, 37, "Max HP −7")
    table.act(MendBlows(bite, target=table.id("Bo")))
    assert (health(table), health(table, "Bo")) == ((44, 44), (11, 20))


def test_corrections_of_an_earlier_bite_carry_through():
    table = leech_fight()
    first = sipped(table)
    sipped(table)
    table("heal Anka 50")
    table.act(MendBlows(first, scale="half"))
    assert health(table) == (34, 34, "Max HP −10")
    table.act(MendBlows(first, missed=True))
    assert health(table) == (37, 37, "Max HP −7")
    table("undo")
    table.act(Strike(about=first))
    assert health(table) == (37, 37, "Max HP −7")


def test_temporary_hit_points_do_not_shield_the_maximum():
    table = leech_fight()
    table("Anka temp 20")
    bite = sipped(table)
    assert health(table) == (37, 37, "Max HP −7")
    table.act(Strike(about=bite))
    assert health(table) == (44, 44)


def test_a_drain_waits_for_its_save_and_follows_it():
    table = leech_fight()
    table("leech chill Anka @ 15 6")
    assert list(offers(table)) == ["Con save"]
    save = table.act(offers(table)["Con save"], 11)
    table.act(offers(table)["Lower max HP by 6"])
    assert health(table) == (38, 38, "Max HP −6")
    table.act(Fix(table.id("Anka"), save.id, modifier=2))
    table.act(offers(table)["Give back the max HP"])
    assert health(table) == (38, 44) and not offers(table)


def test_a_typed_lowering_adds_up_outlasts_a_rest_and_kills_at_0():
    table = leech_fight()
    table("mark Anka max hp -7", "mark Anka max hp -7 until a long rest", "set Anka hp=44")
    assert health(table) == (30, 30, "Max HP −7", "Max HP −7 (2)")
    table("rest long")
    assert health(table) == (37, 37, "Max HP −7")
    table("unmark Anka max hp -7")
    assert health(table) == (37, 44)
    table("mark Anka max hp -44")
    assert health(table) == (0, 0, "Max HP −44", "Dead")


def test_a_secret_lowering_is_kept_from_the_players():
    table = leech_fight()
    table.act(Mark((table.id("Anka"),), "max hp -7", secret=True))
    known = view_of(table.campaign, 1).known
    assert hit_points(known.sheet(table.id("Anka")))[0] == 44


def test_drained_costs_its_value_for_each_level_and_comes_back_night_by_night():
    table = Table("game:pf2e", "add Anka hp=50 level=4 con=+3", "damage Anka 10")
    table("mark Anka drained 1", "mark Anka drained 2")
    assert health(table) == (32, 42, "Drained 2")
    table("rest long")
    assert health(table) == (44, 46, "Drained 1")
    table("set Anka level=5", "heal Anka 9")
    assert health(table) == (45, 45, "Drained 1")
    table("unmark Anka drained 1")
    assert health(table) == (45, 50)


def test_drained_goes_with_its_row():
    table = Table("game:pf2e", "add Anka hp=50 level=4 ac=10", "fight wolf hp=9 bite=+5/4")
    anka = table.id("Anka")
    table.act(Strike(about=table.act(Mark((anka,), "drained 1")).id))
    assert health(table) == (50, 50)
    table("wolf bite Anka @ 10")
    bite = table.campaign.log.rows[-1].id
    table.act(Mark((anka,), "drained 1", about=bite))
    assert health(table) == (42, 46, "Drained 1")
    table.act(MendBlows(bite, missed=True))
    assert health(table) == (50, 50)


def test_the_players_learn_the_size_of_a_drain_only_with_their_hit_points():
    table = leech_fight()
    sipped(table)

    def on_card():
        return [
            c.words for c in view_of(table.campaign, 1).state.sheet(table.id("Anka")).conditions
        ]

    def ended():
        return [end.name for entry in view_of(table.campaign, 1).entries for end in entry.ended]

    assert on_card() == ["Max HP lowered"]
    table("rules players-see-hp=on")
    assert on_card() == ["Max HP −7"]
    table("turns end", "rest long")
    assert ended() == ["Max HP −7"]
    table("rules players-see-hp=off")
    assert ended() == ["Max HP lowered"]


def test_the_players_see_bloodied_at_half_of_the_lowered_maximum():
    table = leech_fight("hp=24")
    table("mark Anka max hp -12")
    assert view_of(table.campaign, 1).shape(table.id("Anka")) == ""
    table("damage Anka 6")
    assert view_of(table.campaign, 1).shape(table.id("Anka")) == "bloodied"


def test_a_lowered_maximum_is_not_listed_as_left_out_of_an_attack():
    table = leech_fight()
    table("mark Anka max hp -7", "mark Anka cursed -2")
    (leech,) = table.campaign.state.foes
    left_out = uncounted_conditions(table.campaign.state, leech, table.id("Anka"))
    assert list(left_out) == ["Cursed -2 (Anka)"]
