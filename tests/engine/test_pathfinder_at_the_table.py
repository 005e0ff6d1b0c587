"""What an adventure's rumours, rooms, strikes and traps would otherwise leave to paper."""

import pytest

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.engine.abilities import consequence_of
from gmscreen.engine.block_controls import Cooldown, SaveCall, with_controls
from gmscreen.engine.block_sheet import block_paragraphs
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.due import Due
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.engine.riders import condition_on_a_hit
from gmscreen.engine.uncounted import uncounted_in
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import AddPages, Fix, MakeRoll, PassTime, RollTable
from gmscreen.play.fights.actions import JoinFight, Newcomers
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.further_damage import lasting_damage
from gmscreen.play.fights.hazard_parts import part_joining
from gmscreen.play.fights.rooms import room_fights
from gmscreen.players.parts import PARTS
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.party_sheet import sheet_facts
from gmscreen.report.text_formats import as_markdown
from gmscreen.rules.health import HP
from gmscreen.rules.named_rolls import find_named_roll
from gmscreen.wording import row_words
from gmscreen.wording.fights.conditions import condition_badge
from gmscreen.wording.fights.offers import reminder_words
from tests.engine.test_afflictions import Victim
from tests.players.test_disguises import their_copy
from tests.table import Table

BOOK = """\
## C1. Jetty · Low 1

**Creatures:** Two mud crabs and an elite mud crab wait here. A mud crab flees at 3 HP.

## C2. Shed

**Creatures:** Several mud crabs nest here.

## C3. Weir

**Creatures:** Some mud crabs cling to it.

### MUD CRABS (4) · CREATURE 1

Page 9
**Initiative** Stealth +11

## Mud Crab
Creature 1

**Skills** Athletics +7
**AC** 16; **HP** 30; **Immunities** cold; **Weaknesses** area damage 5, fire 2
**Melee** claw +9, **Damage** 1d4 slashing plus Grab
**Melee** tail +9, **Damage** 1d4 bludgeoning plus Knockdown
**Melee** sting +9, **Damage** 1d4 piercing plus 1d6+1 persistent acid
**Ranged** spit +9, **Effect** sticky mud
**Sticky Mud** A creature hit by the crab's spit is immobilized until it Escapes (DC 15).

**Constrict** [one-action] 1d6+2 bludgeoning, DC 17

**Spray** [two-actions] Each foe takes 2d6 acid damage (DC 16 basic Reflex save). The crab \
can't use Spray again for 1d4 rounds.

## Mill Wheel
Hazard 2

**Stealth** DC 18 (trained)
**Disable** DC 18 Thievery
**AC** 18; **Fort** +8
**Axle Hardness** 9, **Axle HP** 40 (BT 20); **Paddle Hardness** 4, **Paddle HP** 12 (BT 6)
"""


def fight(foe="mud crab"):
    table = Table("game:pf2e", "add Kyra hp=90 ac=15 fortitude=+6 reflex=+3")
    table.act(AddPages((("Fen", BOOK),)))
    table(f'fight "{foe}" initiative=20', "turns set Kyra initiative=5", "next")
    return table, next(iter(table.campaign.state.foes))


def due(table):
    found = Due(Engine(table.campaign)).now()
    return {reminder_words(table.campaign.state, one)[1]: one.action for one in found}


def borne(table, who):
    return [one.words for one in table.campaign.state.sheet(who).conditions]


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ("The mill burns. (False) | ", "The mill burns."),
        ("[True] The mill burns. | ", "The mill burns."),
        ("The mill burns. *(Partly true: for 1d4 days)* | ", "The mill burns."),
        ("The mill burns. (F) | ", "The mill burns."),
        ("The mill burns. | Mostly false", "The mill burns."),
        ("A chest (false bottom) | ", "A chest (false bottom)"),
        ("Odile (F) | ", "Odile (F)"),
    ],
)
def test_the_players_arent_told_whether_a_rumour_is_true(cells, told):
    table = Table("game:pf2e")
    rows = f"| 1-3 | {cells} |\n| 4-6 | Rain | Wet |\n"
    table.act(AddPages((("Inn", f"## Talk\n\n| d6 | Rumour | Note |\n|---|---|---|\n{rows}"),)))
    entry = table.act(
        RollTable(table.campaign.binder.pages[0].key, "Talk"), *[1] * (1 + ("1d4" in cells))
    )
    assert entry.parts[0].story == f"Rumour: {told}"
    assert ("[" in entry.parts[0].logged) == (cells != f"{told} | ")


def test_a_wait_is_counted_in_secret_from_the_foes_next_turn():
    table, crab = fight()
    reflex = find_named_roll(rulebook(table.campaign.state), "Reflex", True).request
    table.act(MakeRoll(reflex, table.id("Kyra"), cause=Cause("Spray", crab)), 10)
    table.act(due(table)["Count 1d4 rounds to recharge"], 1)
    assert not due(table)
    table("next", "next")
    assert borne(table, crab) == ["Recharging Spray"]
    table("next")
    assert borne(table, crab) == []
    assert "Spray" not in str(their_copy(table))
    pieces = with_controls(
        BookPhrases(Engine(table.campaign)), "It can't use Spray again for 1d4 rounds."
    )
    assert Cooldown("1d4 rounds", "Recharging Spray", "1d4") in pieces


def test_a_grab_is_a_check_against_the_fortitude_dc_and_follows_its_correction():
    table, crab = fight()
    kyra = table.id("Kyra")
    table("mark Kyra frightened 1", "crab claw Kyra @ 2")
    assert not due(table)
    table("crab claw Kyra @ 12 1")
    check = table.act(due(table)["Athletics, DC 15"], 8)
    table.act(due(table)["Add Grabbed"])
    assert not due(table)
    table.act(Fix(crab, check.id, new_faces=True), 18)
    table.act(due(table)["⚠ Remove Grabbed"])
    table.act(due(table)["Add Restrained"])
    table("next", "next")
    assert borne(table, kyra) == ["Restrained"]
    table("next")
    assert borne(table, kyra) == []


def test_a_hidden_foes_grab_doesnt_name_it():
    table = Table("game:pf2e", "add Kyra hp=90 ac=15 fortitude=+6")
    table.act(AddPages((("Fen", BOOK),)))
    table.act(JoinFight((table.id("Kyra"),), (Newcomers("Mud Crab"),)).with_foes_hidden())
    table("crab claw Kyra @ 12 1")
    table.act(due(table)["Athletics, DC 16"], 10)
    table.act(due(table)["Add Grabbed"])
    theirs = str((their_copy(table), PlayersFeed(Engine(table.campaign)).scene(PARTS)))
    assert "Crab" not in theirs
    assert "Athletics" not in theirs


def test_a_critical_knockdown_hurts():
    table, crab = fight()
    table("crab tail Kyra @ 10 1")
    check = table.act(due(table)["Athletics, DC 13"], 16)
    table.act(due(table)["Add Prone"])
    table.act(due(table)["Deal 1d6 bludgeoning"], 4)
    assert not due(table)
    table.act(Fix(crab, check.id, new_faces=True), 10)
    table.act(due(table)["⚠ Take back its damage"])
    assert table.campaign.state.numbers(table.id("Kyra"))[HP.key] == 89


def test_a_named_rider_gives_its_condition_and_keeps_its_dc_back():
    table, _ = fight()
    table("crab spit Kyra @ 10")
    table.act(due(table)["Add Immobilized"])
    assert (borne(table, table.id("Kyra")), due(table)) == (["Immobilized"], {})
    assert "Escape" not in str(their_copy(table))
    assert not condition_on_a_hit("A creature hit by it is blinded unless it makes a save.")


def test_only_the_gm_sees_the_name_of_a_disguised_foes_affliction():
    victim = Victim()
    victim.table('set eel alias="Ripple"')
    victim.bitten(1)
    victim.takes_offers()
    state = victim.campaign.state
    assert condition_badge(state.characters[victim.who].conditions[0]) == "Eel venom stage 1"
    scene = PlayersFeed(Engine(victim.campaign)).scene(PARTS)
    theirs = str((their_copy(victim.table), scene, *sheet_facts(state, victim.who)))
    assert "Venom stage 1" in theirs
    assert "Eel" not in theirs
    victim.table("fight end")
    passed = victim.campaign.log.row(victim.table.act(PassTime(seconds=600)).id)
    assert "weren't rolled" in str(row_words(victim.campaign.state, passed))


def test_a_rooms_creatures_are_a_fight_if_their_numbers_are_plain():
    table, _ = fight()
    fights = room_fights(table.campaign, table.campaign.binder.pages[0])
    assert {f.room: [(n.count, n.kind) for n in f.action.newcomers] for f in fights} == {
        "C1. Jetty": [(2, "Mud Crab"), (1, "Elite Mud Crab")],
        "C3. Weir": [(4, "Mud Crab")],
    }


@pytest.mark.parametrize(
    ("typed", "taken"),
    [("4 fire area", 9), ("4 area damage", 9), ("4 cold area", 0), ("4 fire", 6)],
)
def test_area_damage_meets_the_highest_weakness(typed, taken):
    table, _ = fight()
    table(f"damage crab {typed}")
    assert blows_of(table.campaign.log.rows[-1])[0].taken == taken


def test_each_part_of_a_hazard_can_have_its_own_hit_points():
    table, wheel = fight("mill wheel")
    monster = block_of(table.campaign, table.campaign.state.foes[wheel]).monster
    assert (monster.parts, monster.unread) == ({"Axle": 40, "Paddle": 12}, [])
    for _ in range(2):
        table.act(part_joining(table.campaign.state, wheel, "Paddle", 12))
    table("damage paddle 2 10 slashing")
    assert [foe.numbers.get(HP.key) for foe in table.campaign.state.foes.values()] == [None, 12, 6]


def test_a_rooms_own_initiative_holds_in_that_room_alone():
    table, _ = fight()
    table("turns end")
    jetty, weir = room_fights(table.campaign, table.campaign.binder.pages[0])
    assert [new.traits.bonus for new in jetty.action.newcomers] == [None, None]
    table.act(weir.action)
    state = table.campaign.state
    assert [state.turns.places[who].bonus for who in state.foes] == [11] * 4


def test_a_hazard_can_be_stopped_once_a_part_is_broken_and_then_earns_its_xp():
    table, wheel = fight("mill wheel")
    table("set wheel xp=40")
    table.act(part_joining(table.campaign.state, wheel, "Axle", 40))

    def stopping():
        return [one for one in Due(Engine(table.campaign)).now() if one.who == wheel]

    table("damage axle 28 slashing")
    assert stopping() == []
    table("damage axle 10 slashing")
    (reminder,) = stopping()
    assert reminder.offer.reason == "has its Axle broken"
    table.act(reminder.action)
    assert stopping() == []
    table("turns end")
    assert table.campaign.entries[-1].xp == 40


def not_counted(table):
    return uncounted_in(table.campaign, table.campaign.log.rows[-1])


def test_what_is_offered_after_a_hit_isnt_also_called_uncounted():
    table, _ = fight()
    for line in ("crab claw Kyra @ 19 1", "crab spit Kyra @ 19"):
        table(line)
        assert due(table) and not_counted(table) == []
    table("next", "next", "fight rat hp=9 ac=5", "crab claw rat @ 2 1")
    assert not_counted(table) == ["Grab"]


def test_a_critical_hit_doubles_the_result_of_its_persistent_damage():
    table, crab = fight()
    table("crab sting Kyra @ 19 1")
    assert not_counted(table) == ["1d6+1 persistent acid"]
    table.act(*lasting_damage(table.campaign.log.rows[-1], crab, "persistent acid", "1d6+1"))
    assert not_counted(table) == []
    table("mark Kyra persistent acid 1d6×2+3", "next", "next")
    assert borne(table, table.id("Kyra")) == ["Persistent acid 1d6×2+3"]
    table.act(due(table)["Persistent acid 1d6×2+3"], 4)
    assert blows_of(table.campaign.log.rows[-1])[0].taken == 11


@pytest.mark.parametrize(
    ("foe", "dc", "damage"), [("mud crab", 17, "1d6+2"), ("elite mud crab", 19, "1d6+4")]
)
def test_a_constrict_is_a_basic_fortitude_save(foe, dc, damage):
    table, crab = fight(foe)
    sheet = table.campaign.state.foes[crab]
    monster = block_of(table.campaign, sheet).monster
    block = block_paragraphs(BookPhrases(Engine(table.campaign)), sheet, monster)
    call = next(piece for one in block for piece in one if isinstance(piece, SaveCall))
    assert (call.purpose, call.text) == ("Constrict", f"DC {dc} basic Fortitude save")
    table.act(MakeRoll(call.request, table.id("Kyra"), cause=Cause(call.purpose, crab)), 5)
    follows = consequence_of(table.campaign, table.campaign.log.rows[-1])
    assert (follows.damage, follows.saved) == (f"{damage} bludgeoning", "half")


@pytest.mark.parametrize(
    ("lead", "traits", "joining"),
    [
        ("**Hazard:** It turns.", "COMPLEX TRAP", [["Millstone"]]),
        ("**Hazard:** It turns.", "TRAP", []),
        ("**Hazards:** Some of them turn.", "COMPLEX TRAP", []),
        ("These are used all over the mill.", "COMPLEX TRAP", []),
    ],
)
def test_a_rooms_one_complex_hazard_joins_its_fight(lead, traits, joining):
    block = f"**{traits}**\n\n**Stealth** +8\n**Disable** DC 18 Thievery\n**AC** 18; **HP** 30"
    table = Table("game:pf2e")
    table.act(
        AddPages((("Mill", f"## D1. Loft\n\n{lead}\n\n### Millstone · Hazard 2\n\n{block}"),))
    )
    fights = room_fights(table.campaign, table.campaign.binder.pages[0])
    assert [[new.kind for new in one.action.newcomers] for one in fights] == joining


def test_a_fights_summary_stands_for_its_grabs_and_flat_checks():
    table, _ = fight()
    table("crab claw Kyra @ 12 1")
    table.act(due(table)["Athletics, DC 16"], 10)
    table("Kyra flat vs 5 @ 9", "Kyra check stealth +2 vs 12 @ 9")
    short = as_markdown(Document(table.campaign, parts=frozenset([ReportPart.LOG]))).decode()
    assert "Stealth" in short
    assert "Athletics" not in short and "Flat" not in short
    assert "Success" in their_copy(table) and "| Roll |" not in their_copy(table)


def test_a_broken_part_stops_its_own_hazard():
    table, _ = fight("mill wheel")
    table('fight "mill wheel" initiative=18')
    _, second = table.campaign.state.foes
    table.act(part_joining(table.campaign.state, second, "Axle", 40))
    table("damage axle 40 slashing")
    assert due(table)["Mark Stopped"].bearers == (second,)


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_part_has_no_turn_and_isnt_told_as_a_foe(is_hidden):
    table, wheel = fight("mill wheel")
    table(*["set wheel hidden"] * is_hidden, "set wheel xp=40")
    table.act(part_joining(table.campaign.state, wheel, "Axle", 40))
    table(*["set wheel shown", "set axle shown"] * is_hidden, "damage axle 10 slashing")
    fighters = PlayersFeed(Engine(table.campaign)).scene(PARTS).fight.fighters
    assert [(one.person.name, one.is_next) for one in fighters] == [
        ("Mill Wheel", False),
        ("Kyra", True),
    ]
    table("next")
    assert table.campaign.state.turns.current == table.id("Kyra")
    table("mark axle persistent fire 1d4", "next", "next")
    assert table.campaign.state.name(table.campaign.state.turns.current) == "Axle"
    table("damage axle 60 slashing", "fight end")
    for copy in (their_copy(table), as_markdown(Document(table.campaign)).decode()):
        assert "Fight: Mill Wheel · 2 rounds" in copy
        assert "Destroyed: Axle." in copy and "Foes down" not in copy


def test_a_hazards_part_is_not_reported_as_uncounted():
    table, wheel = fight("mill wheel")
    table.act(part_joining(table.campaign.state, wheel, "Axle", 40))
    table("fight end")
    assert table.campaign.log.rows[-1].entry.uncounted == ("Mill Wheel",)
