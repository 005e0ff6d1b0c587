import pytest

from gmscreen.binder.blocks import Code
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.monsters.pasted import as_page
from gmscreen.binder.passages import flattened
from gmscreen.binder.reading import read_page
from gmscreen.binder.spans import plain
from tests.binder.monsters import blocks
from tests.binder.monsters.test_reading import attacks, only

WEB_PAGE = """\
Elite | Normal | Weak
Fen StalkerCreature 2
Medium Beast
Source Fen Book pg. 12
Perception +8; low-light vision
Skills Athletics +9, Eel-Fishing Lore +7
Str +3, Dex +2, Con +1, Int -4, Wis +2, Cha -1
AC 17; Fort +5, Ref +10, Will +6
HP 30; Weaknesses fire 3
Attack of Opportunity Reaction
Speed 35 feet
Melee Single Action jaws +10 [+5/+0] (deadly d8), Damage 1d10+4 piercing plus Grab
Melee Single Action claw +11 [+7/+3] (agile, finesse), Damage 1d6+4 slashing
"""
ONE_VALUE_A_LINE = """\
Fen Stalker
Creature 2
Medium
Beast
Perception +8
Skills Athletics +9, Eel-Fishing Lore +7
Str +3
Dex +2
Con +1
Int -4
Wis +2
Cha -1
Wade The stalker ignores difficult terrain in a marsh
AC 17
Fort +5
Ref +10
Will +6
HP 30
Speed 35 feet
Melee
 jaws +10 (deadly d8),
Damage 1d10+4 piercing
Melee
Single Action
claw +11 (agile),
Damage 1d6+4 slashing
"""
PDF = """\
FEN STALKER CREATURE 2
MEDIUM BEAST
Perception +8
Skills Athletics +9, Eel-Fishing Lore
+7 Str +3, Dex +2, Con +1, Int –4, Wis +2,
Cha –1 Items club, wooden shield (Hardness 3, HP 12, BT 6)
AC 17 (19 with shield raised); Fort +5, Ref +10,
Will +6
HP 30
Reactive Strike [reaction] Claw only
Speed 35 feet
Melee 1 jaws +10 (reach 10 feet, deadly
d8), Damage 1d10+4 piercing
Melee [one-action] claw +11 (agile), Damage 1d6
+4 slashing
"""
FENCE = """\
```pf2e-stats
# Fen Stalker
## Creature 2
---
==Medium== ==Beast==

**Perception** +8
**Skills** Athletics +9, Eel-Fishing Lore +7
**Str** +3, **Dex** +2, **Con** +1, **Int** -4, **Wis** +2, **Cha** -1 **Wade** It is at home here.
---
**AC** 17; **Fort** +5, **Ref** +10, **Will** +6
**HP** 30
---
**Melee** `[one-action]` jaws +10 (deadly d8), **Damage** 1d10+4 piercing
**Melee** `pf2:1` claw +11 (agile), **Damage** 1d6+4 slashing
```
"""
YAML = """\
```statblock
layout: Basic Pathfinder 2e Layout
name: Fen Stalker
level: 2
size: Medium
trait_01: Beast
perception: [{name: Perception, desc: "+8"}]
skills: [{name: Skills, desc: "Athletics +9, Eel-Fishing Lore +7"}]
abilityMods: [3, 2, 1, -4, 2, -1]
armorclass: [{name: AC, desc: "17 +1 status vs. fey; __Fort__ +5, __Ref__ +10, __Will__ +6"}]
health: [{name: ""}, {name: HP, desc: "30"}]
abilities_top: [{name: Low Stance, desc: "+2 to Athletics checks, and its jaws deal 2d6 more."}]
attacks:
  - name: Melee strike
    desc: "Jaws +10 (`pf2:1`) (deadly d8), **Damage** 1d10+4 piercing"
  - name: "**Melee** `pf2:1` Claw"
    desc: "+11 (agile)\\n__Damage__  1d6 + 4 slashing"
```
"""
HAZARDS = """\
EEL CHUTE HAZARD 2
MECHANICAL TRAP
Stealth DC 20 (trained)
Disable DC 18 Thievery (trained) on the hatch or on the cord that holds it
AC 18; Fort +11, Ref +3
Hardness 8; HP 32 (BT 16)
Ranged eel +14, Damage 2d6+6 piercing
SOFT BANK HAZARD 0
Stealth DC 15
Disable DC 12 Survival
AC 10; Fort +1, Ref +1
HP 12
DROWNED HAND HAZARD 4
COMPLEX HAUNT
Stealth +11 (trained)
Disable DC 21 Religion
Melee [one-action] grasp +12, Damage 2d10+5 cold
"""


@pytest.mark.parametrize("kept", [str, lambda text: as_page("Page", text)])
@pytest.mark.parametrize("text", [WEB_PAGE, ONE_VALUE_A_LINE, PDF, FENCE, YAML])
def test_each_shape_gives_the_same_creature(text, kept):
    one = only(kept(text))
    assert (one.name, one.rank, one.kind.title()) == ("Fen Stalker", "Creature 2", "Medium Beast")
    assert (one.ac, one.hp, one.initiative, one.unread) == (17, 30, 8, [])
    assert one.saves == {"fortitude": 5, "reflex": 10, "will": 6}
    assert one.skills == {"perception": 8, "athletics": 9, "eel-fishing-lore": 7}
    assert list(one.attributes.values()) == [3, 2, 1, -4, 2, -1]
    assert attacks(one) == [("Jaws", 10, "1d10+4"), ("Claw", 11, "1d6+4")]
    assert [(a.is_agile, a.deadly) for a in one.attacks] == [(False, "d8"), (True, "")]


@pytest.mark.parametrize(
    ("printed", "dealt"),
    [
        ("1d8+6 slashing plus 1d6 evil and 1d8 fire", "1d8+6+1d8"),
        ("1d8+6 slashing plus 1d6 evil damage", "1d8+6"),
        ("1d8+6 slashing plus Grab and 1 cold", "1d8+6+1"),
        ("1d8+6 slashing plus 2d6 acid, fen rot, and Grab", "1d8+6+2d6"),
        ("1d4 bleed plus 1d4+4 piercing", "1d4+4"),
        ("2d12 + 4 slashing 2d6 fire", "2d12+4+2d6"),
        ("1d6 persistent acid", ""),
        ("2d6 fire plus 2 splash fire damage", "2d6"),
        ("2d6 fire, plus 2d10 vitality damage if the target is undead", "2d6"),
        ("2d6 fire, and the target must save or else take 1d6 cold and 1d6 acid", "2d6"),
        ("2d6 piercing or 1d6 fire and 1d6 cold", "2d6"),
        ("2d6 × 2 fire", None),
    ],
)
def test_a_strike_deals_what_every_hit_deals(printed, dealt):
    (strike,) = only(f"## Eel\nAC 17; HP 30\nMelee jaws +10, Damage {printed}").attacks
    assert strike.damage == dealt


def test_a_magic_weapon_and_a_strike_with_only_an_effect():
    eel = only(
        "## Eel\nAC 17; HP 30\nMelee [one-action] +1 pike +11, Damage 1d8 piercing\n"
        "Ranged Two Actions web +9 [+5/+1] (agile), Effect web trap"
    )
    assert attacks(eel) == [("+1 pike", 11, "1d8"), ("Web", 9, "")]
    assert eel.attacks[1].is_agile


def test_a_hazard_is_a_foe_and_lends_nothing_to_the_block_above():
    stalker, chute, bank, hand = read_monsters("Page", blocks.PATHFINDER + HAZARDS)
    assert [attack.name for attack in stalker.attacks] == ["Jaws", "Claw"]
    assert (chute.name, chute.rank, chute.ac, chute.hp) == ("Eel Chute", "Hazard 2", 18, 32)
    assert attacks(chute) == [("Eel", 14, "2d6+6")]
    assert (bank.name, bank.ac, bank.hp, bank.attacks) == ("Soft Bank", 10, 12, [])
    assert (hand.name, hand.initiative, hand.hp, hand.unread) == ("Drowned Hand", 11, None, [])
    assert attacks(hand) == [("Grasp", 12, "2d10+5")]


def test_an_untitled_creature_below_a_trap_keeps_its_own_numbers():
    trap = "## Pit\nDisable DC 18 Thievery\nAC 18; Fort +11\nHP 32\n"
    one = only(trap + blocks.PATHFINDER.replace(" CREATURE 2", ""))
    assert (one.ac, one.hp) == (17, 30)


def test_the_fence_is_shown_as_a_stat_block_and_ends_with_its_mark():
    text = f"{FENCE}It eats eels.\n"
    shown = read_page("Page", text).blocks
    assert Code not in map(type, shown)
    assert "Fen Stalker (Creature 2)" in plain(flattened(shown))
    assert not any("eats" in passage.text for passage in only(text).passages)


def test_a_strike_that_is_lost_in_a_paragraph_is_marked():
    eel = only("## Eel\nAC 17; HP 30\n\n**Slime** It drips. Melee jaws +10, Damage 1d8 piercing")
    assert (eel.attacks, eel.unread) == ([], ["attacks"])


SLUICE = """\
### FLOODING SLUICE · HAZARD 3

**Stealth** +9 (trained)
**Disable** DC 18 Thievery to jam the gate
**Perception** +7
**AC** 19; **Fort** +8, **Ref** +5
**Gate Hardness** 10, **Gate HP** 40; **Chain Hardness** 5, **Chain HP** 20
**Routine** (1 action) The water rises.
"""


def test_a_hazard_with_several_parts_takes_turns_and_has_no_hit_points_as_a_whole():
    one = only(SLUICE)
    assert (one.name, one.rank, one.initiative, one.ac) == ("Flooding Sluice", "Hazard 3", 9, 19)
    assert (one.hp, one.unread) == (None, [])


@pytest.mark.parametrize("label", ["Treasure:", "XP Award:", "Development."])
def test_a_rooms_own_paragraph_ends_the_block_above_it(label):
    eel = only(
        f"## Eel\nAC 17; HP 30\n\n**Slime** It drips.\n\n**{label}** A ring lies in the mud."
    )
    assert [passage.name for passage in eel.passages] == ["Slime"]
    assert [pair.field for pair in eel.fields] == ["ac", "hp"]


def test_treasure_among_a_blocks_fields_is_its_own():
    eel = only("## Eel\nAC 7\nHD 2\nTreasure: A ring in its gut\nAttacks: bite (1d6)")
    assert [attack.name for attack in eel.attacks] == ["Bite"]
