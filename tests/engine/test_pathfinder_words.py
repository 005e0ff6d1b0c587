"""Pathfinder's abilities give what their words say, however a page has broken their lines."""

import pytest

from gmscreen.binder.monsters.page import read_monsters
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from gmscreen.engine.save_words import condition_in, damage_of_save
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.defences import defences_met
from gmscreen.play.fights.stages import Affliction, wait_for_save
from gmscreen.wording.fights.conditions import condition_badge
from tests.engine.test_afflictions import Victim
from tests.table import Table

FIRST = "Stage 1 1d4 cold damage and clumsy 1 (1 day); Stage 2 "


@pytest.mark.parametrize(
    ("words", "damage", "conditions", "wait"),
    [
        ("as stage 1", "1d4 cold", ["Clumsy 1"], "1 day"),
        ("As Stage 1, except clumsy 3 (1 hour)", "1d4 cold", ["Clumsy 3"], "1 hour"),
        ("as stage 1, but also drained 1", "1d4 cold", ["Clumsy 1", "Drained 1"], "1 day"),
        ("as stage 1, but 2d4 cold damage", "2d4 cold", ["Clumsy 1"], "1 day"),
        (
            "as stage 1 unless it has bathed, then 3d4 cold damage",
            "1d4 cold",
            ["Clumsy 1"],
            "1 day",
        ),
        ("2 poison and enfeebled 1 (1 round)", "2 poison", ["Enfeebled 1"], ""),
        ("1d4 poison plus 1d6 acid damage (1 round)", "1d4 poison + 1d6 acid", [], ""),
        ("2d4 negative damage (1 round)", "2d4", [], ""),
        ("1d4 bleed every 1d6 hours and drained 1 (1 day)", "", ["Drained 1"], "1 day"),
        ("1d4 persistent fire damage (1 round)", "", [], ""),
        ("slowed 1, and whenever it sneezes it falls prone (1 round)", "", ["Slowed 1"], ""),
        ("it gains one of these: clumsy 1 or slowed 1 (1 round)", "", [], ""),
        ("increase its drained value by 1 (1 week)", "", [], "1 week"),
        ("paralyzed for 1d4 hours", "", ["Paralyzed"], "1d4 hours"),
        ("the victim dies and sprouts", "", ["Dead"], ""),
        ("if it is wet, it dies", "", ["Clumsy 1"], "1 day"),
    ],
)
def test_a_stage_gives_only_what_is_sure(words, damage, conditions, wait):
    fights, chill = rulebook(Table("game:pf2e").campaign.state).fights, FIRST + words
    affliction = Affliction("Chill stage", chill)
    assert len(affliction.stages) == 2
    assert (affliction.at(2).damage(), affliction.conditions_at(fights, 2)) == (damage, conditions)
    assert wait_for_save(Condition("Chill stage 2", affliction=chill)) == wait


def test_a_stages_flat_damage_is_dealt_and_the_rest_is_quoted():
    kyra = Victim(stages="\n\n**Stage 1** 3 poison and can't sing (1 round)\n\n**Stage 2** dead")
    kyra.bitten(1)
    lost = kyra.lost()
    assert kyra.takes_offers() == [
        "Add Eel venom stage 1 “3 poison and can't sing”",
        "Deal 3 poison",
    ]
    assert kyra.lost() == lost + 3


@pytest.mark.parametrize("veil", ["alias=Thing", "hidden"])
def test_an_affliction_doesnt_name_a_foe_that_the_players_dont_know(veil):
    kyra = Victim()
    kyra.table(f"fight asp {veil}")
    kyra.bitten(1, "asp")
    kyra.takes_offers()
    assert kyra.borne() == ["Venom stage 1"]


def test_a_stages_badge_has_no_count_to_go_stale():
    assert condition_badge(Condition("Venom stage 1", 4)) == "Venom stage 1"


NEWT = """\
## Newt Creature 1
**AC** 15; **HP** 20; **Weaknesses** area damage 3, splash damage 3
**Melee** tail +5, **Damage** 1d4 bludgeoning{strike}
**Gulp** [one-action] (manipulate)
**Requirements** It is hungry;
**Effect** It eats.

**Newt Pox** (disease)

**Saving Throw** DC 14 Will; **Maximum**
**Duration** 2 days

**Stage 1** clumsy 1 (1 day)

**Hop** It hops. {other}
"""


def test_an_abilitys_clauses_stay_with_it():
    (newt,) = read_monsters("Newt", NEWT.format(strike="", other=""))
    assert [one.name for one in newt.passages] == ["Melee", "Gulp", "Newt Pox", "Hop"]
    assert "Maximum Duration 2 days\nStage 1" in newt.passages[2].text and not newt.saves


def fighting(block):
    table = Table("game:pf2e", "add Kyra hp=90 ac=15")
    table.act(AddPages((("Foes", block),)))
    table("fight newt")
    return table


@pytest.mark.parametrize(
    ("rank", "strike", "other", "bonus"),
    [
        ("Creature", "", "", 0),
        ("Creature", "; no multiple attack penalty", "", 5),
        ("Creature", "", "It takes no multiple attack penalty for that.", 0),
        ("Hazard", "", "It doesn't take a multiple attack penalty.", 5),
    ],
)
def test_a_block_may_waive_the_multiple_attack_penalty(rank, strike, other, bonus):
    table = fighting(NEWT.format(strike=strike, other=other).replace("Creature", rank))
    table("newt attack Kyra @ 2", "newt attack Kyra @ 2")
    assert blows_of(table.campaign.log.rows[-1])[0].swing.bonus == bonus


@pytest.mark.parametrize(("others", "offers"), [(1, 1), (0, 0)])
def test_damage_to_several_offers_a_weakness_to_areas(others, offers):
    table = fighting(NEWT.format(strike="", other=""))
    targets = (*table.campaign.state.foes, *[table.id("Kyra")] * others)
    table.act(Damage(targets, 4, damage_type="fire"))
    met = defences_met(table.campaign.state, table.campaign.log.rows[-1])
    assert [label for label, _ in met] == ["Newt is weak to area damage: make it 7"] * offers


@pytest.mark.parametrize(
    ("words", "given"),
    [
        ("; any creature with the frightened condition takes more.", ""),
        (". On a failure, it increases its frightened value, to a maximum of frightened 4.", ""),
        (" if it fails to flee and isn't frightened.", ""),
        (", and a creature frightened by it can't speak.", ""),
        (" or be pushed (or frightened on a critical failure).", ""),
        (". If it fails and has not already been frightened, it is frightened 2.", "Frightened 2"),
        (". It is frightened 1 on a failed save.", "Frightened 1"),
    ],
)
def test_a_condition_that_is_only_mentioned_isnt_given(words, given):
    assert (
        condition_in(f"It must attempt a DC 15 Will save{words}", ["Frightened"], {False}) == given
    )


def test_a_critical_failures_own_damage_isnt_everyones():
    text = (
        "DC 15 Will save.\nFailure It reels.\nCritical Failure It reels. It takes 1d6 cold damage."
    )
    assert damage_of_save(text)[0] == ""


def test_a_callout_in_a_vaults_ability_doesnt_end_its_block():
    note = """---
statblock: true
name: Newt
ac: 15
hp: 20
abilities_bot:
  - name: Puff
    desc: "It swells. <br>  <br> > [!danger] Effect: Puffed <br>  <br> Then it sags."
  - name: Hop
    desc: It hops.
---
"""
    (newt,) = read_monsters("Newt", note)
    assert [one.name for one in newt.passages] == ["Puff", "Hop"]
    assert newt.passages[0].text.endswith("Then it sags.")


def test_a_check_for_a_secret_action_is_secret():
    phrases = BookPhrases(Engine(Table("game:pf2e", "add Mira").campaign))
    words = "A DC 18 Perception check to Sense Motive, or a DC 15 Athletics check to Climb."
    assert [one.is_secret for one in phrases.within(words)] == [True, False]


def test_a_spell_with_changed_dice_does_not_spare_those_who_save():
    text = (
        "It casts gust (DC 12). Whoever fails the saving throw takes 7 (2d6) cold damage instead."
    )
    assert damage_of_save(text)[0] == ""
    assert damage_of_save(text.replace(" instead", ""))[0] == "2d6 cold"
