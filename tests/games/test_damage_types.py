"""Damage of a known type meets its target's defences in the same entry."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.engine.save_words import damage_in
from gmscreen.engine.uncounted import uncounted_in
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import MendBlows
from gmscreen.play.fights.defences import defences_met
from gmscreen.play.outdated import next_update
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_markdown
from gmscreen.wording.fights.blows import blow_working
from tests.table import Table

MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks"


def against(defences, game="5e", hp=50):
    foe = f'fight imp hp={hp} ac=10 defences="{defences}"'
    return Table(f"game:{game}", "add Ada hp=30 ac=10", foe)


def latest(table):
    return table.campaign.log.rows[-1]


@pytest.mark.parametrize(
    ("defences", "amount", "taken", "offered"),
    [
        ("Resists slashing 5.", "7 slashing", 2, []),
        ("Resists slashing 5.", "7", 7, []),
        ("Resists slashing 5.", "7 # slashing", 7, []),
        ("Resists fire 5.", "2d6[fire] @ 3 4", 2, []),
        ("Resists cold, fire.", "25 Fire damage", 12, []),
        ("Resists fire. Weak to fire.", "25 fire", 24, []),
        ("Resists fire 5. Weak to fire 5.", "2 fire", 2, []),
        ("Immune to fire. Weak to fire 5.", "9 fire", 0, []),
        ("Immune to fire, magic (see below).", "9 fire", 0, []),
        ("Immune to poisoned.", "9 poison", 9, []),
        ("Immune to critical hits, object immunities. Hardness 8.", "12 poison", 0, []),
        ("Immune to critical hits, object immunities. Hardness 8.", "12 fire", 4, []),
        ("Weak to cold iron 5.", "9 cold", 9, []),
        ("Resists physical 2, slashing 5.", "9 slashing", 4, []),
        ("Resists all 2.", "5 fire + 5 cold", 6, []),
        ("Hardness 4.", "5 fire + 5 cold", 6, []),
        ("Hardness 4.", "9", 5, []),
        ("Resists piercing 5.", "4 piercing + 3 precision", 2, []),
        ("Resists all 2.", "3 precision + 4 piercing", 5, []),
        ("Immune to precision, mental.", "4 piercing + 3 precision", 4, []),
        ("Immune to precision. Resists piercing 5.", "4 piercing + 3 precision", 0, []),
        ("Immune to piercing.", "4 piercing + 2 fire + 3 precision", 2, []),
        (f"Resists cold; {MUNDANE}.", "9 cold", 4, []),
        (f"Resists cold, {MUNDANE}.", "9 cold", 4, []),
        (f"Resists cold; {MUNDANE}.", "9 piercing", 9, [4]),
        ("Resists nonmagical bludgeoning, piercing and slashing.", "9 slashing", 9, [4]),
        ("Resists cold and fire while in water.", "9 cold", 9, [4]),
        ("Resists fire, except from spells.", "9 fire", 9, [4]),
        ("Resists physical 5 (except silver), fire 3.", "9 fire", 6, []),
        ("Resists physical 5 (except silver), slashing 3.", "9 slashing", 6, [4]),
        ("Resists all damage 5 (except force; double vs. non-magical).", "9 fire", 9, [4]),
        ("Resists all damage 5 (except force; double vs. non-magical).", "9 force", 9, []),
        ("Resists cold.", "2d8 bludgeoning + 4d6 cold @ 1 2 3 4 5 6", 12, []),
        ("Resists cold.", "3 bludgeoning plus 18 cold", 12, []),
        ("Resists cold.", "9 (2d8) fire damage and 7 (2d6) cold damage @ 1 2 3 4", 6, []),
        ("Resists cold.", "3 cold, 4 fire and 3 cold", 7, []),
    ],
)
def test_only_a_defence_without_a_proviso_counts_at_once(defences, amount, taken, offered):
    table = against(defences)
    assert table(f"damage imp {amount}")["damage"] == taken
    offers = defences_met(table.campaign.state, latest(table))
    assert [int(words.split()[-1]) for words, _ in offers] == offered


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        ("1d8 slashing + 3", "Give each amount one type"),
        ("28 slashing + 3", "Give each amount one type"),
        ("28 slashing + 3 water", "“water” isn't a type of damage"),
        ("3 water + 28 slashing", "“water” doesn't belong here"),
        ("2d6 fire plus 1d4 holy", "“holy” isn't a type of damage"),
        ("4 fire, 2 clod, 3 acid", "“clod” isn't a type of damage"),
        ("10 bludgeoning water", "“water” isn't a type of damage"),
        ("2d0 fire trap", "side"),
    ],
)
def test_a_refusal_names_its_real_cause(amount, cause):
    assert cause in against("").refusal(f"damage imp {amount}")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("damage Ada 2d6 fire trap", "fire trap"),
        ("damage Ada 2d6 the acid", "the acid"),
        ("damage Ada 2d6[hot fire]", ""),
        ("heal Ada 2d4 spirit", "spirit"),
    ],
)
def test_other_words_after_the_dice_stay_a_note(line, note):
    table = against("")
    table("damage Ada 9", line)
    assert (latest(table).note, blows_of(latest(table))[0].damage_type) == (note, "")


def test_the_players_are_not_told_the_defence():
    table = against("Resists fire 5. Weak to cold 2. Hardness 1.")
    table("damage imp 7 fire + 3 cold")
    copy = as_markdown(Document(table.campaign, [1], True, frozenset(ReportPart))).decode().lower()
    assert "takes damage" in copy
    assert not any(word in copy for word in ("resist", "weak", "hardness", "fire", "cold"))


def test_a_foe_that_resists_never_falls_and_one_undo_takes_the_blow_back():
    table = against("Resists slashing 5.", "pf2e", hp=4)
    table("damage imp 7 slashing")
    assert (table.sheet("Imp", "hp"), blows_of(latest(table))[0].fell) == (2, False)
    table("undo")
    assert table.sheet("Imp", "hp") == 4


def test_halved_types_leave_no_odd_point_behind():
    table = against("Immune to fire, cold.")
    table("damage imp 9 fire + 15 cold", "halve")
    assert table.sheet("Imp", "hp") == 50


def test_a_save_that_is_judged_again_halves_before_the_resistance():
    table = against("Resists fire 5.")
    table("imp save dex vs 10 @ 2", "damage imp 25 fire half")
    assert table.sheet("Imp", "hp") == 30
    table("imp fix @ 19")
    table.act(next_update(table.campaign))
    assert table.sheet("Imp", "hp") == 43


def test_new_faces_meet_the_defences_type_by_type():
    table = against("Immune to cold.")
    table("damage imp 1d8 fire + 1d6 cold @ 1 2", "fix damage @ 7 6")
    assert table.sheet("Imp", "hp") == 43


def test_another_amount_of_the_same_type_is_still_resisted():
    table = against("Resists fire 5.")
    table("damage imp 7 fire", "fix damage 17")
    assert table.sheet("Imp", "hp") == 38


def test_a_blow_that_passes_to_another_meets_their_defences():
    table = against("Resists fire 5.")
    table("damage Ada 7 fire", "fix damage at imp")
    assert (table.sheet("Ada", "hp"), table.sheet("Imp", "hp")) == (30, 48)
    table("fix damage at Ada")
    assert (table.sheet("Ada", "hp"), table.sheet("Imp", "hp")) == (23, 50)


@pytest.mark.parametrize(("kind", "taken"), [("fire", 4), ("cold", 6), ("acid", 0)])
def test_added_damage_meets_the_defence_of_its_own_type(kind, taken):
    table = against("Resists fire 5. Immune to acid.")
    table("damage imp 3 fire")
    table.act(MendBlows(latest(table).id, more="6", damage_type=kind))
    assert table.sheet("Imp", "hp") == 50 - taken


BITE = "Bite. Melee Weapon Attack: +4 to hit. Hit: 6 (1d8 + 2) piercing damage "
BITE += "plus 3 (1d6) fire damage."
JAWS = "Melee bite +4{}, Damage 1d8+2 piercing plus 1d6 fire"


@pytest.mark.parametrize(
    ("game", "attack", "faces", "shares"),
    [
        ("5e", BITE, "15 3 4", {"piercing": 5, "fire": 4}),
        ("5e", BITE, "20 3 4 1 2", {"piercing": 6, "fire": 6}),
        ("pf2e", JAWS.format(""), "20 3 4", {"piercing": 10, "fire": 8}),
        ("pf2e", JAWS.format(" (fatal d12)"), "20 11 4 12", {"piercing": 38, "fire": 8}),
    ],
)
def test_a_foes_attack_has_the_types_in_its_block(game, attack, faces, shares):
    table = against("Immune to fire.", game)
    table.act(AddPages((("Kennel", f"## Hound\n\nAC 12, HP 9\n\n{attack}"),)))
    table("fight hound", f"hound bite imp @ {faces}")
    assert blows_of(latest(table))[0].shares == shares
    assert table.sheet("Imp", "hp") == 50 - shares["piercing"]


@pytest.mark.parametrize(
    ("between", "damage"),
    [(" and 14 (", "2d8 bludgeoning + 4d6 cold"), (", or 14 (", ""), (". Later it takes (", "")],
)
def test_a_spells_damage_is_all_that_it_deals_at_once(between, damage):
    assert damage_in(f"It takes 2d8 bludgeoning damage{between}4d6) cold damage.") == damage


def test_a_soak_follows_the_sum_without_repeating_it():
    table = Table("dwindling", "add Ada hp=20", "give Ada 1 blue", "damage Ada d6+1 @ 5")
    table("Ada soak blue @ 4")
    assert blow_working(blows_of(latest(table))[0]).startswith("d6+1: 5 + 1 = 6, soaks ")


@pytest.mark.parametrize(
    ("opening", "damage", "named"),
    [("When the puff dies", 9, 1), ("When the puff dies", 8, 0), ("When the victim dies", 9, 0)],
)
def test_the_blow_that_fells_a_foe_names_what_its_death_sets_off(opening, damage, named):
    block = "# Soot Puff\n\n**Armor Class** 12\n\n**Hit Points** 9\n\n**Speed** 30 ft.\n\n"
    table = Table("game:5e", "add Ada hp=30 ac=10")
    table.act(AddPages((("Foes", f"{block}***Last Gasp.*** {opening}, soot fills the air."),)))
    table("fight soot puff", f"damage soot puff {damage}")
    expected = ["Soot Puff's Last Gasp, when it dies"] * named
    assert uncounted_in(table.campaign, latest(table)) == expected


def test_a_doubled_die_is_not_said_to_equal_its_total():
    table = against("")
    table("damage imp 1d4*2 fire @ 1")
    assert blow_working(blows_of(latest(table))[0]).endswith("1, in all 2 fire")
