"""What is offered after a save is what the words give for failing it, and nothing else."""

import pytest

from gmscreen.campaign.entry import Cause
from gmscreen.engine.abilities import consequence_of, damage_beside, needs_concentration
from gmscreen.engine.block_reminders import BlockReminders
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages, MakeRoll
from gmscreen.play.fights.regeneration import Regeneration
from tests.table import Table

SAVE = "DC 15 Dexterity saving throw"
MUST = f"Each target must make a {SAVE}"
WILL = "Each target must attempt a DC 15 Will save."
DEGREES = "Success Sickened 1. Failure Sickened 2. Critical Failure Sickened 3."


def facing(ability, game="5e"):
    table = Table(f"game:{game}", "add Ada hp=30 ac=10")
    table.act(AddPages((("Foes", f"## Newt\nAC 12, HP 30, CR 1\n\n***Lash.*** {ability}\n"),)))
    table("fight newt")
    return table


def after_failing(ability, game="5e", face=9):
    table = facing(ability, game)
    save = Engine(table.campaign).read(f"Ada save {'dex' if game == '5e' else 'will'} vs 15")
    cause = Cause("Lash", next(iter(table.campaign.state.foes)))
    table.act(MakeRoll(save.action.request, table.id("Ada"), cause=cause), face)
    return consequence_of(table.campaign, table.campaign.log.rows[-1])


@pytest.mark.parametrize(
    ("ability", "offered"),
    [
        (f"{MUST} or take 2d6 cold damage. The newt swims half its speed.", "2d6 cold, none"),
        (f"{MUST} or take 2d6 cold damage. It heals equal to half of that.", "2d6 cold, none"),
        (f"{MUST}. It takes 2d6 cold damage, or half if it succeeds.", "2d6 cold, half"),
        (f"All take 2d6 cold damage (a {SAVE} halves it).", "2d6 cold, half"),
        (f"All take 2d6 cold damage unless they make a {SAVE}.", "2d6 cold, none"),
        (f"After a run, its horn deals 2d6 cold damage more. {MUST} or trip.", ""),
        (f"The target takes 2d6 cold damage and must make a {SAVE} or trip.", ""),
        (f"{MUST} or itch. It takes 2d6 acid damage at the start of each turn.", ""),
        (f"{MUST} or be thrown, taking 1d6 force damage for every 10 feet.", ""),
        (f"{MUST} or itch. Later it must make the save again or take 1d6 acid damage.", ""),
        (f"{MUST} or trip. If it fails by 5 or more, it takes 1d6 acid damage.", ""),
        (f"{MUST} or take 2d6 fire and 2d6 cold damage.", ""),
        (f"{MUST} or take 1d6 acid damage. Add 1d6 when you reach 5th level.", ""),
    ],
)
def test_the_damage_is_that_of_the_save_itself(ability, offered):
    follows = after_failing(ability)
    assert (follows.damage and f"{follows.damage}, {follows.saved}") == offered


@pytest.mark.parametrize(
    ("ability", "condition"),
    [
        (f"{MUST} or be blinded for 1 minute.", "Blinded for 1 minute"),
        (f"{MUST}. On a failure, it falls prone.", "Prone"),
        (f"The target is blinded unless it makes a {SAVE}.", "Blinded"),
        (f"It works while the newt isn't incapacitated. {MUST} or itch.", ""),
        (f"One frightened target must make a {SAVE} or itch.", ""),
        (f"{MUST} or itch. A grappled target always fails.", ""),
        (f"{MUST} or itch. If it fails by 5 or more, it is stunned.", ""),
        (f"{MUST} or vanish. On a successful save, it is stunned.", ""),
        (f"{MUST} to reduce the harm to being merely slow and prone.", ""),
        (f"{SAVE}, one prone target. Failure: It itches.", ""),
        (f"{SAVE}. Failure: It is blinded. Failure or Success: The newt rests.", "Blinded"),
    ],
)
def test_the_condition_is_one_that_failing_gives(ability, condition):
    assert after_failing(ability).condition == condition


@pytest.mark.parametrize(
    ("words", "face", "condition"),
    [
        (DEGREES, 9, "Sickened 2"),
        (DEGREES, 2, "Sickened 3"),
        ("If it fails, it is slowed 1 (slowed 2 on a critical failure).", 9, "Slowed 1"),
        ("If it fails, it is slowed 1 (slowed 2 on a critical failure).", 2, "Slowed 2"),
        ("On a critical failure, it falls prone.", 9, ""),
        ("If it fails, it takes 1d6 persistent acid damage.", 9, ""),
    ],
)
def test_the_condition_is_that_of_the_degree_reached(words, face, condition):
    assert after_failing(f"{WILL} {words}", "pf2e", face).condition == condition


@pytest.mark.parametrize(
    ("paragraph", "offered"),
    [
        (f"{MUST} or take 2d6 fire damage. One who succeeds takes half.", ("2d6 fire", "half")),
        (f"{MUST} or take 2d6 fire damage. Half of the roof is gone.", ("2d6 fire", "none")),
        (f"The dart deals 1d4 piercing damage, and calls for a {SAVE}.", None),
    ],
)
def test_a_pages_save_has_only_the_damage_that_depends_on_it(paragraph, offered):
    cause = damage_beside(SAVE, paragraph)
    assert (cause and (cause.damage, cause.saved)) == offered


@pytest.mark.parametrize(("faces", "saves"), [("15 2", 0), ("20 2 2", 1)])
def test_a_save_for_a_critical_hit_follows_no_other(faces, saves):
    attack = "Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) slashing damage."
    table = facing(f"{attack} On a critical hit, the target must make a {SAVE} or itch.")
    table(f"newt attack Ada @ {faces}")
    assert len(BlockReminders(Engine(table.campaign)).due()) == saves


def test_an_edge_in_some_places_stays_outside_the_link():
    phrases = BookPhrases(Engine(Table("game:5e", "add Ada").campaign))
    (phrase,) = phrases.within(f"Make a {SAVE}, with disadvantage in fog.")
    assert phrase.line == "save dexterity vs 15"


def test_concentration_needs_no_comma():
    assert needs_concentration(["Duration: Concentration up to 1 hour"])


@pytest.mark.parametrize(
    ("text", "proviso"),
    [
        ("If it takes fire damage (even a spark), this stops.", "barring fire"),
        ("9; fast healing 1 (in mud)", "if its trait allows"),
    ],
)
def test_a_regeneration_keeps_a_proviso_beside_brackets(text, proviso):
    assert Regeneration("Mending", 1, text).proviso == proviso
