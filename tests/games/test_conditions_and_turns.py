"""What a game does with conditions, repeated attacks and effects as the turns go by."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.commands.fights.traits import fight_line
from gmscreen.dice.sources import Die, KeptDice
from gmscreen.engine.uncounted import uncounted_in
from gmscreen.games.registry import switched, with_file
from gmscreen.play import gate
from gmscreen.play.actions import AddPages, ChangeSettings
from gmscreen.play.fights.actions import MakeAttack, MendBlows
from gmscreen.play.fights.attacks import armour_class, planned_attacks
from gmscreen.play.fights.defences import counting, numbered_defences
from gmscreen.play.fights.further_damage import lasting_damage, save_before
from gmscreen.play.fights.offers import reminders
from gmscreen.wording.fights.blows import blow_working
from tests.games.test_fight_tables import GRIT
from tests.table import Table


@pytest.fixture
def table():
    return Table(
        "game:pf2e",
        "add Kyra hp=40 ac=15",
        "add Ezren hp=5 ac=15",
        'fight "green hag" hp=45 claw=+10/1d4-1 bow=+10/1d6/deadly-d10 '
        'defences="Resists fire 5, acid 5, physical 2 (except silver). Weak to cold 5."',
        "turns roll @ 10 5 20",
        "next",
    )


def latest_blow(table):
    return blows_of(table.campaign.log.rows[-1])[0]


def order(table):
    return [fighter["name"] for fighter in table("turns")["fighters"]]


def test_a_line_without_a_modifier_takes_the_penalty_for_attacking_again(table):
    lines = ("hag claw Kyra @ 2", "hag claw Kyra @ 2", "hag claw Kyra @ 2", "hag claw Kyra +0 @ 2")
    assert [table(line)["total"] for line in lines] == [12, 7, 2, 12]
    assert table("odds hag claw Kyra")["chance"] == "3/10"


def test_one_foes_attacks_in_one_line_count_against_each_other(table):
    table("hag claw Kyra and Ezren @ 2 2")
    assert [blow.swing.total for blow in blows_of(table.campaign.log.rows[-1])] == [12, 7]


@pytest.mark.parametrize(("face", "damage"), [(5, 1), (15, 2)])
def test_a_hit_deals_at_least_one(table, face, damage):
    assert table(f"hag claw Kyra @ {face} 1")["damage"] == damage


def test_the_dice_that_a_critical_adds_are_named(table):
    table("hag bow Kyra @ 15 3 4")
    assert blow_working(latest_blow(table)).endswith("d6: 3 · critical +7 (d10: 4)")


def test_a_foe_answers_to_a_later_word_of_its_name_if_it_is_the_only_one(table):
    table("damage hag 4", "set hag ac=18", "mark all hag prone")
    assert table('show "Green hag"')["hp"] == 41
    table('fight "sea hag" hp=9')
    assert table.refusal("damage hag 4") == "“hag” could be Green hag or Sea hag."


def test_a_value_replaces_another_and_frightened_fades(table):
    table("mark hag frightened", "mark hag frightened 2", "mark hag sickened 1")
    seen = []
    for line in ("next", "back", "next", "next", "next", "next"):
        table(line)
        seen.append(sorted(table.sheet("Green hag", "conditions")))
    assert seen[:3] == [[f"frightened {n}", "sickened 1"] for n in (1, 2, 1)]
    assert seen[-1] == ["sickened 1"]


def test_a_fallen_pc_is_offered_the_place_before_this_turn(table):
    table("damage Kyra 40")
    (move,) = (one for one in reminders(table.campaign) if one.offer.moves)
    table.act(move.action)
    assert order(table) == ["Kyra", "Green hag", "Ezren"]
    assert not any(one.offer.moves for one in reminders(table.campaign))
    fighters = table("fight rat hp=3 initiative=15", "turns")["fighters"]
    assert [one["initiative"] for one in fighters] == [20, 20, 15, 5]
    assert order(table) == ["Kyra", "Green hag", "Rat", "Ezren"]


def test_persistent_damage_and_its_flat_check_are_offered_as_the_turn_ends(table):
    table("hag claw Kyra @ 15 3")
    shown, (hag,) = table.campaign.log.rows[-1], table.campaign.state.foes
    table.act(*lasting_damage(shown, hag, "persistent fire", "1d4"))
    assert "offers" not in table("next")
    check = "Kyra may end Persistent fire 1d4×2: Flat check, DC 15"
    assert table("next")["offers"] == ["Kyra has ended their turn: Persistent fire 1d4×2", check]
    table.act(reminders(table.campaign)[0].action, 3)
    assert table.sheet("Kyra", "hp") == 40 - 4 - 6
    assert [one.offer.label for one in reminders(table.campaign)] == ["Flat check"]
    table("Kyra flat @ 15")
    assert table.sheet("Kyra", "conditions") == []


def test_each_numbered_weakness_and_resistance_gives_an_amount(table):
    table("damage hag 4")
    blow = latest_blow(table)
    found = numbered_defences(table.campaign.state, blow)
    assert {words: counting(blow, [one]).taken for words, one in found.items()} == {
        "Resists fire or acid": 0,
        "Resists physical": 2,
        "Weak to cold": 9,
    }


def test_dice_just_after_a_save_can_be_its_damage(table):
    table("Kyra save reflex vs 20 @ 3", "2d6", "1d4")
    save, dice, later = table.campaign.log.rows[-3:]
    assert [save_before(table.campaign, row) for row in (save, dice, later)] == [None, save, None]


def test_several_concentration_saves_are_counted():
    table = Table("game:5e", "add Mira hp=90", "mark Mira concentrating", "damage Mira 4")
    assert table("damage Mira 30")["offers"] == ["Mira is concentrating: Con save, DC 10 (2 due)"]
    assert table("Mira save con @ 19")["offers"] == ["Mira is concentrating: Con save, DC 15"]


@pytest.fixture
def bleeding():
    table = Table("game:dice")
    settings = with_file(table.campaign.state.settings, "grit", GRIT)
    table.act(ChangeSettings(switched(settings, "grit", True)))
    table("add Ada hp=1", "fight ogre", "turns roll @ 1 6", "next", "mark Ada bleeding", "next")
    return table


def hit_points_and_scars(table):
    return [table.sheet("Ada", "hp"), table.campaign.state.numbers("c1").get("grit.scars", 0)]


def test_hit_points_that_an_effect_takes_are_damage(bleeding):
    assert hit_points_and_scars(bleeding) == [0, 1]


def test_going_back_a_turn_reverses_its_effects(bleeding):
    bleeding("back")
    assert hit_points_and_scars(bleeding) == [1, 0]


@pytest.mark.parametrize(
    ("game", "lines", "bonus", "edge"),
    [
        ("pf2e", ["mark ogre frightened 2", "mark ogre sickened 1"], 4, ""),
        ("pf2e", ["mark Ada off-guard", "mark Ada prone", "mark Ada frightened"], 9, ""),
        ("pf2e", ["damage Ada 9"], 12, ""),
        ("5e", ["damage Ada 9"], 6, "adv"),
        ("5e", ["mark Ada restrained", "mark ogre poisoned"], 6, ""),
        ("5e", ["mark Ada dodging", "mark ogre exhaustion 2"], 2, "dis"),
    ],
)
def test_conditions_count_in_an_attack(game, lines, bonus, edge):
    table = Table(f"game:{game}", "add Ada hp=9 ac=15", "fight ogre club=+6/2d8", *lines)
    action = MakeAttack(tuple(table.campaign.state.foes), ("c1",))
    (planned,) = planned_attacks(table.campaign, action)
    lowered = 15 - armour_class(table.campaign.state, "c1")
    assert (planned.attack.bonus + lowered, planned.edge) == (bonus, edge)


@pytest.mark.parametrize(
    ("near", "faces", "failures", "causes"),
    [
        (True, (3, 12, 1, 1), 2, "Down: advantage and critical if it hits"),
        (
            False,
            (12, 1),
            1,
            "Advantage (Down) and disadvantage (Down, from afar) cancel",
        ),
    ],
)
def test_a_hit_from_beside_one_who_is_down_is_critical(near, faces, failures, causes):
    table = Table("game:5e", "add Ada hp=30 ac=15", "fight ogre club=+6/1d8", "damage Ada 30")
    table.act(MakeAttack(tuple(table.campaign.state.foes), ("c1",), near=near), *faces)
    assert table.campaign.state.numbers("c1")["5e.death-failures"] == failures
    assert causes in blow_working(latest_blow(table))


def test_a_line_that_gives_its_faces_keeps_its_dice_but_counts_numbers():
    table = Table("game:5e", "add Ada hp=30 ac=15", "fight ogre club=+6/1d8")
    table("mark ogre poisoned", "mark ogre exhaustion")
    assert table("ogre club Ada @ 3")["total"] == 7
    table("ogre club Ada")
    assert latest_blow(table).swing.edge == "dis"


@pytest.mark.parametrize(
    ("game", "hit", "more", "taken"),
    [("5e", "15 3", [4], 9), ("5e", "20 3 1", [4, 5], 15), ("pf2e", "20 3", [4], 18)],
)
def test_more_dice_join_a_hit_and_share_its_critical(game, hit, more, taken):
    table = Table(f"game:{game}", "add Ada hp=40 ac=15", "fight spy knife=+4/1d4+2")
    table(f"spy knife Ada @ {hit}")
    table.act(MendBlows(table.campaign.log.rows[-1].id, more="1d6"), *more)
    assert table.sheet("Ada", "hp") == 40 - taken
    assert [die.face for die in latest_blow(table).own_dice] == [3, 4]


def test_more_dice_join_damage_after_a_save_before_it_is_halved():
    table = Table("game:5e", "add Ada hp=40", "Ada save dex vs 10 @ 15", "damage Ada 1d8 half @ 3")
    table.act(MendBlows(table.campaign.log.rows[-1].id, more="1d6"), 5)
    assert table.sheet("Ada", "hp") == 36


@pytest.mark.parametrize(
    ("game", "block", "xp"),
    [
        ("5e", "## Newt\nAC 12, HP 9, CR 1/4", 50),
        ("5e", "## Newt | CR 3\nAC 12, HP 9", 700),
        ("5e", "## Newt\nAC 12, HP 9, CR 1 (150 XP)", 150),
        ("5e", "## Newt\nAC 12, HP 9, CR 0", None),
        ("lfg", "## Newt\nAC 12, HP 9, CR 1/4", None),
    ],
)
def test_a_challenge_rating_gives_xp_by_the_games_table(game, block, xp):
    table = Table(f"game:{game}", "add Ada")
    table.act(AddPages((("Pond", block),)))
    table("fight newt")
    assert table.sheet("Newt", "xp") == xp


@pytest.mark.parametrize(("faces", "damage"), [("5 8", 12), ("15 11 12", 42)])
def test_a_fatal_critical_throws_the_larger_die_and_one_more(faces, damage):
    table = Table("game:pf2e", "add Kyra hp=99 ac=15")
    table.act(AddPages((("Miner", "AC 17, HP 50\n\nMelee pick +10 (fatal d12), Damage 1d8+4"),)))
    table("fight miner")
    line = fight_line(table.campaign.state)
    table("turns end", line.replace("block=", "remark="))
    assert table(f"miner pick Kyra @ {faces}")["damage"] == damage


def test_a_blow_that_passes_to_another_leaves_the_first_targets_conditions_behind(table):
    table("mark Kyra off-guard", "hag claw Kyra @ 3 2")
    assert "13, against AC 13 · Off guard: AC −2" in blow_working(latest_blow(table))
    assert table("fix attack at Ezren")["success"] is False


@pytest.mark.parametrize(("game", "left"), [("pf2e", 9), ("5e", 10)])
def test_half_of_one_damage_is_one_only_in_pathfinder(game, left):
    table = Table(f"game:{game}", "add Kyra hp=10", "damage Kyra 1", "halve Kyra")
    assert table.sheet("Kyra", "hp") == left


def test_a_defence_ends_where_the_next_begins():
    table = Table("game:pf2e", 'fight imp hp=30 defences="Immune to poison; Resists fire 5"')
    assert table("damage imp 12 fire")["damage"] == 7


def test_a_later_attack_names_its_penalty(table):
    workings = []
    for _ in range(3):
        table("hag claw Kyra @ 2")
        workings.append(blow_working(latest_blow(table)).partition(" · ")[2])
    assert workings == ["", "Multiple attack penalty: −5", "Multiple attack penalty: −10"]


@pytest.mark.parametrize("unseen", ["hidden", "undetected", "invisible"])
@pytest.mark.parametrize(
    ("own", "ac"), [("", 13), ("off-guard", 13), ("prone", 13), ("clumsy", 12)]
)
def test_an_unseen_foes_target_is_off_guard_once(table, unseen, own, ac):
    table(f"mark hag {unseen}", *([f"mark Kyra {own}"] if own else []))
    assert table("odds hag claw Kyra")["chance"] == {13: "9/10", 12: "19/20"}[ac]
    assert table("hag claw Kyra @ 3 2")["success"] is True
    assert latest_blow(table).swing.ac == ac
    assert blow_working(latest_blow(table)).count("AC −2") == 1


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        ("pf2e", "mark rat clumsy 2", ["Clumsy (if it uses Dex)"]),
        ("pf2e", "mark rat enfeebled", ["Enfeebled (if it uses Str)"]),
        ("pf2e", "mark Kyra concealed", ["Concealed (DC 5 flat check)"]),
        ("pf2e", "mark Kyra hidden", ["Hidden (DC 11 flat check)"]),
        ("pf2e", "mark Kyra clumsy", []),
        ("pf2e", "mark rat hidden", []),
        ("5e", "mark rat grappled", ["Grappled (disadvantage, except at the grappler)"]),
        ("5e", "mark Kyra petrified", ["Petrified: advantage", "Petrified (resists all damage)"]),
        ("5e", "mark rat poisoned", ["Poisoned: disadvantage"]),
        ("5e", "hide rat", ["Unseen: advantage"]),
    ],
)
def test_an_attack_names_the_conditions_that_it_did_not_count(game, line, expected):
    table = Table(f"game:{game}", "add Kyra hp=40 ac=15", "fight rat hp=5 bite=+4/1d4", line)
    table("rat bite Kyra @ 2")
    assert uncounted_in(table.campaign, table.campaign.log.rows[-1]) == expected


def test_both_spellings_of_off_guard_are_one_condition(table):
    table("mark Kyra off guard", "mark Kyra Off-Guard")
    assert [one.words for one in table.campaign.state.sheet("c1").conditions] == ["Off guard"]
    table("unmark Kyra off-guard")
    assert not table.campaign.state.sheet("c1").conditions


@pytest.mark.parametrize(
    "amount", ["7 fire", "2d6 Fire @ 3 4", "2d6 + 1 fire @ 3 3", "7 fire crit"]
)
def test_a_line_of_damage_may_name_its_type(table, amount):
    assert table(f"damage hag {amount}")["damage"] == 2


@pytest.mark.parametrize(
    ("dice", "shown"),
    [
        ("d6+1 @ 5", "d6+1: 5 + 1 = 6"),
        ("2d4-1 @ 2 3", "2d4-1: 2 + 3 − 1 = 4"),
        ("d4+2+2d6 @ 1 2 3", "d4+2+2d6: 1 + 2 + 2 + 3 = 8"),
        ("2d6kh1+1 @ 2 3", "2d6kh1+1: 2, 3"),
    ],
)
def test_damage_with_a_number_added_shows_its_sum(table, dice, shown):
    table(f"damage Kyra {dice}")
    assert blow_working(latest_blow(table)).replace("−1:", "-1:") == shown


def test_a_packs_later_attacks_find_a_pc_whom_the_first_felled_unconscious():
    table = Table(
        "game:5e", "add Dov hp=20 ac=12", "fight wolf x2 hp=9 bite=+4/d4+6", "damage Dov 14"
    )
    wolves = tuple(table.campaign.state.foes)
    thrown = ((20, 15), (4, 1), (20, 2), (20, 14), (4, 1), (4, 1))
    faces = [Die(sides, face, "table") for sides, face in thrown]
    bites = MakeAttack(wolves, ("c1",), near=True)
    gate.perform(table.campaign, bites, KeptDice(faces), table.now)
    first, second = blows_of(table.campaign.log.rows[-1])
    assert (first.critical, second.critical, second.swing.edge) == (False, True, "adv")
    assert table.sheet("Dov", "numbers")["death-failures"] == 2


@pytest.mark.parametrize(("line", "is_offered"), [("Bo d4", True), ("Bo d4 bump red", False)])
def test_a_die_that_a_player_bumped_is_no_damage_for_the_partys_save(line, is_offered):
    table = Table("dwindling", "add Mira hp=9", "add Bo red=1", "Mira save @ 20", line)
    assert bool(save_before(table.campaign, table.campaign.log.rows[-1])) == is_offered


@pytest.mark.parametrize(
    ("line", "failures", "left_out"),
    [
        ("club Ada adv @ 16 3 1 1", 2, []),
        ("club Ada @ 16 1 1", 2, ["Down: advantage"]),
        ("club Ada afar @ 16 1", 1, ["Down: advantage", "Down, from afar: disadvantage"]),
        ("longbow Ada @ 16 1", 1, ["Down: advantage", "Down, from afar: disadvantage"]),
        ("longbow Ada nearby adv @ 16 3 1 1", 2, []),
        ("club Ada +0 @ 16 1", 1, ["Down: advantage", "Down: critical if it hits"]),
    ],
)
def test_a_typed_hit_on_one_who_is_down_is_critical_from_nearby(line, failures, left_out):
    foe = "fight ogre club=+6/1d8 longbow=+6/1d8"
    table = Table("game:5e", "add Ada hp=30 ac=15", foe, "damage Ada 30", f"ogre {line}")
    assert table.campaign.state.numbers("c1")["5e.death-failures"] == failures
    assert uncounted_in(table.campaign, table.campaign.log.rows[-1]) == left_out


def test_a_typed_pack_hits_critically_once_its_target_has_fallen():
    table = Table("game:5e", "add Ada hp=30 ac=15", "fight cur x2 bite=+4/1d4", "damage Ada 29")
    table("all cur attack Ada @ 15 4 16 1 1")
    assert table.campaign.state.numbers("c1")["5e.death-failures"] == 2
