"""Stat blocks of our own invention, in each of the shapes that GMs have."""

MARKDOWN_2014 = """\
## Weir Hag

*Medium fey, neutral evil*

**Armor Class** 14 (natural armor)

**Hit Points** 52 (8d8 + 16)

**Speed** 30 ft., swim 40 ft.

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 16 (+3) | 12 (+1) | 14 (+2) | 9 (−1) | 14 (+2) | 12 (+1) |

**Saving Throws** Con +4, Wis +4

**Skills** Stealth +3, Sleight of Hand +5

**Damage Resistances** cold

**Damage Immunities** poison

**Senses** darkvision 60 ft., passive Perception 12

**Challenge** 3 (700 XP)

***Slippery.*** She slides out of any grip while she is wet.

### Actions

***Multiattack.*** One Claw and one Bite.

***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 10 (2d6 + 3) \
piercing damage.

***Claw.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) \
slashing damage plus 2 (1d4) cold damage.

***Undertow (Recharge 5–6).*** Each creature in the water makes a DC 13 Strength saving throw, \
taking 10 (3d6) cold damage on a failure, or half as much on a success.
"""

MARKDOWN_2024 = """\
### Weir Hag
_Medium Fey, Neutral Evil_

**AC** 14 **Initiative** +1 (11)
**HP** 52 (8d8 + 16)
**Speed** 30 ft., Swim 40 ft.

| | | MOD | SAVE | | | MOD | SAVE | | | MOD | SAVE |
|---|---|---|---|---|---|---|---|---|---|---|---|
| **Str** | 16 | +3 | +3 | **Dex** | 12 | +1 | +1 | **Con** | 14 | +2 | +4 |
| **Int** | 9 | −1 | −1 | **Wis** | 14 | +2 | +4 | **Cha** | 12 | +1 | +1 |

**Resistances** Cold
**CR** 3 (XP 700; PB +2)

#### Actions
**_Bite._** _Melee Attack Roll:_ +5, reach 5 ft. _Hit:_ 10 (2d6 + 3) Piercing damage, plus \
2 (1d4) Cold damage if the attack roll had Advantage.

**_Claw._** _Melee Attack Roll:_ +5, reach 5 ft. _Hit:_ 7 (1d8 + 3) Slashing damage plus \
2 (1d4) Cold damage.
"""

HTML = """\
<div class="statblock"><h2>Weir Hag</h2><em>Medium fey, neutral evil</em><hr>
<strong>Armor Class</strong> 14<br><strong>Hit Points</strong> 52 (8d8&nbsp;+ 16)<br>
<table><tr>
<th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th>
</tr><tr>
<td>16 (+3)</td><td>12 (+1)</td><td>14 (+2)</td>
<td>9 (&minus;1)</td><td>14 (+2)</td><td>12 (+1)</td>
</tr></table>
<b>Saving Throws</b> Con +4, Wis +4<br><b>Damage Resistances</b> cold<br>
<b>Challenge</b> 3 (700 XP)<h3>Actions</h3>
<p><b><i>Bite.</i></b> <i>Melee Weapon Attack:</i> +5 to hit. <i>Hit:</i> 10 (2d6 + 3) piercing
damage.</p>
<p><b><i>Claw.</i></b> <i>Melee Weapon Attack:</i> +5 to hit. <i>Hit:</i> 7 (1d8 + 3) slashing
damage plus 2 (1d4) cold damage.</p></div>
"""

HOMEBREWERY_OLD = """\
___
> ## Weir Hag
>*Medium fey, neutral evil*
> ___
> - **Armor Class** 14
> - **Hit Points** 52(8d8 + 16)
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|16 (+3)|12 (+1)|14 (+2)|9 (-1)|14 (+2)|12 (+1)|
>___
> - **Saving Throws** Con +4, Wis +4
> - **Damage Resistances** cold
> - **Challenge** 3 (700 XP)
> ___
> ### Actions
> ***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5ft. *Hit* 10 (2d6 + 3)
>
> ***Claw.*** *Melee Weapon Attack:* +5 to hit. *Hit:* 7 (1d8 + 3) slashing plus 2 (1d4) cold.

***Eel trap.*** *Melee Weapon Attack:* +9 to hit. *Hit:* 3 (1d6) piercing damage.
"""

HOMEBREWERY_V3 = """\
{{monster,frame
## Weir Hag
*Medium fey, neutral evil*
___
**Armor Class** :: 14 (natural armor)
**Hit Points**  :: 52 (8d8 + 16)
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|16 (+3)|12 (+1)|14 (+2)|9 (-1)|14 (+2)|12 (+1)|
___
**Saving Throws** :: Con +4, Wis +4
**Damage Resistances** :: cold
**Challenge** :: 3 (700 XP) {{bonus **Proficiency Bonus** +2}}
\\column
### Actions
***Bite.*** *Melee Weapon Attack:* +5 to hit. *Hit:* 10 (2d6 + 3) piercing damage.
:
***Claw.*** *Melee Weapon Attack:* +5 to hit. *Hit:* 7 (1d8 + 3) slashing plus 2 (1d4) cold.
}}
***Eel trap.*** *Melee Weapon Attack:* +9 to hit. *Hit:* 3 (1d6) piercing damage.
"""

FROM_A_PDF = """\
and the miller has not been seen since the flood.
WEIR HAG
Medium fey, neutral evil
Armor Class 14 (natural armor)
Page 12 of 40
Hit Points 52 (8d8 + 16)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 9 (−1) 14 (+2) 12 (+1)
Saving Throws Con +4, Wis
+4
Damage Resistances cold
Challenge 3 (700 XP)
Speed of the Eel. Whoever she has bitten finds that their
Speed is halved in water.
Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft.,
one target. Hit: 10 (2d6
Monsters of the Fen 13
+ 3) piercing damage.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft.,
one target. Hit: 7 (1d8 + 3) slash-
ing damage plus 2 (1d4) cold damage.
"""

FROM_A_WEB_PAGE = """\
Weir Hag
Medium Fey, Neutral Evil
Armor Class
14
Hit Points
52 (8d8 + 16)
STR
16 (+3)
DEX
12 (+1)
CON
14 (+2)
INT
9 (-1)
WIS
14 (+2)
CHA
12 (+1)
Saving Throws CON +4, WIS +4
Damage Resistances Cold
Challenge 3 (700 XP)
Actions
Bite. Melee Weapon Attack: +5 to hit. Hit: 10 (2d6 + 3) piercing damage.
Claw. Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) slashing damage plus 2 (1d4) cold damage.
"""

_YAML = """\
name: Weir Hag
size: Medium
type: fey
ac: 14
hp: 52
hit_dice: 8d8 + 16
stats: [16, 12, 14, 9, 14, 12]
saves:
  - constitution: 4
  - wisdom: 4
damage_resistances: cold
cr: 3
xp: 700
actions:
  - name: Bite
    desc: "*Melee Weapon Attack:* +5 to hit. *Hit:* 10 (2d6 + 3) piercing damage."
  - [Claw, "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) slashing plus 2 (1d4) cold damage."]
"""
YAML_FENCE = f"She lives under the sluice.\n\n```statblock\n{_YAML}```\n"
FRONT_MATTER = f"---\nstatblock: true\n{_YAML}---\nShe lives under the sluice.\n"

PATHFINDER = """\
FEN STALKER CREATURE 2
UNCOMMON MEDIUM BEAST
Perception +8; low-light vision
Skills Athletics +9, Stealth +7 (+9 in reeds)
Str +3, Dex +2, Con +1, Int –4, Wis +2, Cha –1
AC 17; Fort +5, Ref +10, Will +6
HP 30; Weaknesses fire 3
Speed 35 feet
Melee [one-action] jaws +10 [+5/+0], Damage 1d10+4 piercing plus Grab
Melee [one-action] claw +10 (agile, finesse), Damage 1d6+4
slashing plus 1d4 persistent bleed
"""

_BITE = "Melee Weapon Attack: +5 to hit. Hit: 10 (2d6 + 3) piercing damage."
_CLAW = "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) slashing damage plus 2 (1d4) cold damage."
_COMMON = {
    "name": "Weir Hag",
    "hit_points": 52,
    "strength": 16,
    "dexterity": 12,
    "constitution": 14,
    "intelligence": 9,
    "wisdom": 14,
    "charisma": 12,
    "actions": [{"name": "Bite", "desc": _BITE}, {"name": "Claw", "desc": _CLAW}],
}
OPEN5E = _COMMON | {
    "armor_class": 14,
    "armor_desc": "natural armor",
    "hit_dice": "8d8+16",
    "speed": {"walk": 30, "swim": 40},
    "strength_save": None,
    "constitution_save": 4,
    "wisdom_save": 4,
    "perception": 2,
    "damage_resistances": "cold",
    "reactions": "",
}
FIFTH_DATABASE = _COMMON | {
    "armor_class": [{"type": "natural", "value": 14}],
    "hit_dice": "8d8",
    "hit_points_roll": "8d8+16",
    "proficiencies": [
        {"value": 4, "proficiency": {"index": "saving-throw-con", "name": "Saving Throw: CON"}},
        {"value": 4, "proficiency": {"index": "saving-throw-wis", "name": "Saving Throw: WIS"}},
    ],
    "damage_resistances": ["cold"],
}
IMPROVED_INITIATIVE = {
    "Name": "Weir Hag",
    "AC": {"Value": 14, "Notes": "(natural armor)"},
    "HP": {"Value": 52, "Notes": "(8d8+16)"},
    "InitiativeModifier": 0,
    "Abilities": {"Str": 16, "Dex": 12, "Con": 14, "Int": 9, "Wis": 14, "Cha": 12},
    "Saves": [{"Name": "Con", "Modifier": 4}, {"Name": "Wis", "Modifier": 4}],
    "DamageResistances": ["cold"],
    "Actions": [{"Name": "Bite", "Content": _BITE}, {"Name": "Claw", "Content": _CLAW}],
}
