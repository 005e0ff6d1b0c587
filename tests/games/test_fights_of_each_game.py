"""Each game's own fights and rests, case by case."""

from fractions import Fraction

import icepool
import pytest

from gmscreen.commands.fights.traits import fight_line
from gmscreen.play.actions import AddPages, SetSecret, Strike
from gmscreen.play.fights.attacks import repeat_penalty
from gmscreen.play.fights.offers import reminders
from gmscreen.players.record import view_of
from gmscreen.wording.fights.offers import reminder_words
from tests.table import Table


def offered(table):
    return [": ".join(reminder_words(table.campaign.state, r)) for r in reminders(table.campaign)]


def numbers(table, name, *words):
    sheet = table.campaign.state.numbers(table.id(name))
    game = table.campaign.state.settings.rules[0]
    return tuple(sheet.get(f"{game}.{word}", 0) for word in words)


def strike_last(table):
    table.act(Strike(about=table.campaign.log.rows[-1].id))


def borne(table, name):
    return table.sheet(name, "conditions")


def test_a_nights_sleep_ends_concentration_but_a_short_rest_does_not():
    table = Table("game:5e", "add Mira hp=9", "mark Mira concentrating on bless", "rest short")
    assert borne(table, "Mira") == ["concentrating on bless"]
    table("rest long")
    assert borne(table, "Mira") == []


def test_the_players_see_the_name_of_a_foes_save_but_not_of_its_check():
    table = Table("game:5e", "add Mira", "fight hag hp=9 dex=+2 deception=+4")
    table("hag save dex +3 vs 15 @ 9")
    table("hag check deception vs 15 @ 9")
    seen = [roll for row in view_of(table.campaign, 1).log.rows for roll in row.rolls]
    assert [(roll.title, roll.total) for roll in seen] == [("Dex save", None), ("Roll", None)]


class TestFifthEdition:
    @pytest.fixture
    def table(self):
        return Table(
            "game:5e",
            "add Brand hp=12 ac=15 inspiration=1",
            "add Mira hp=90 ac=12 con=+2",
            "fight ogre hp=59 club=+6/2d8+4",
            "turns roll @ 10 5 20",
            "next",
        )

    @staticmethod
    def saves(table):
        return numbers(table, "Brand", "death-successes", "death-failures")

    def test_a_natural_20_throws_the_damage_dice_twice(self, table):
        assert table("ogre club Mira @ 20 1 2 3 4")["damage"] == 14
        assert "only once" in table.refusal("double dice @ 1 1")

    def test_a_total_that_is_said_is_judged_as_it_is(self, table):
        reply = table("ogre club Mira @ =26 total 7")
        assert (reply["total"], reply["damage"]) == (26, 7)

    def test_a_turn_at_0_offers_one_death_save(self, table):
        table("damage Brand 12")
        assert offered(table) == []
        assert "Brand is dying: Death save." in table("next")["text"]
        assert table("Brand death-save @ 12")["success"]
        assert (self.saves(table), offered(table)) == ((1, 0), [])
        table("undo")
        assert offered(table) == ["Brand is dying: Death save"]

    def test_one_who_falls_in_their_own_turn_makes_no_save_in_it(self, table):
        table("next", "damage Brand 12")
        assert offered(table) == []

    @pytest.mark.parametrize(
        ("faces", "saves", "conditions", "hp"),
        [
            ((10, 9), (1, 1), [], 0),
            ((10, 9, 11, 19), (0, 0), ["stable"], 0),
            ((9, 15, 2, 3), (1, 3), ["dead"], 0),
            ((1,), (0, 2), [], 0),
            ((5, 1), (0, 3), ["dead"], 0),
            ((12, 5, 20), (0, 0), [], 1),
        ],
    )
    def test_death_saves(self, table, faces, saves, conditions, hp):
        table("damage Brand 12", *(f"Brand death-save @ {face}" for face in faces))
        assert (self.saves(table), borne(table, "Brand")) == (saves, conditions)
        assert table.sheet("Brand", "hp") == hp

    def test_a_death_save_is_only_for_the_dying(self, table):
        assert "at 0 hit points" in table.refusal("Brand death-save @ 5")

    @pytest.mark.parametrize("healing", ["heal Brand 3", "Brand gain hp 3", "set Brand hp=3"])
    def test_any_healing_clears_both_counts(self, table, healing):
        table("damage Brand 12", "Brand death-save @ 12", "Brand death-save @ 2", healing)
        assert self.saves(table) == (0, 0)

    @pytest.mark.parametrize("mend", ["Brand reroll @ 15", "Brand fix @ 15", "Brand strike"])
    def test_mending_the_last_failure_takes_death_back(self, table, mend):
        table("damage Brand 12", "Brand death-save @ 1")
        assert "Brand is dead." in table("Brand death-save @ 4")["text"]
        assert "dead" not in table(mend)["text"] or mend == "Brand strike"
        assert (borne(table, "Brand"), self.saves(table)[1]) == ([], 2)

    def test_damage_at_0_is_a_failure_or_two_from_a_critical(self, table):
        table("damage Brand 12", "mark Brand stable", "damage Brand 1")
        assert (self.saves(table), borne(table, "Brand")) == ((0, 1), [])
        table("ogre club Brand @ 20 1 1 1 1")
        assert (self.saves(table), borne(table, "Brand")) == ((0, 3), ["dead"])
        table("miss")
        assert (self.saves(table), borne(table, "Brand")) == ((0, 1), [])
        table("damage Brand 1 critical")
        assert borne(table, "Brand") == ["dead"]

    @pytest.mark.parametrize(("damage", "conditions"), [(17, []), (18, ["dead"])])
    def test_damage_left_over_that_reaches_the_maximum_kills(self, table, damage, conditions):
        table("set Brand hp=6", f"damage Brand {damage}")
        assert borne(table, "Brand") == conditions

    def test_halving_or_striking_a_killing_blow_takes_death_back(self, table):
        table("damage Brand 24", "halve")
        assert (borne(table, "Brand"), table.sheet("Brand", "hp")) == ([], 0)
        table("undo")
        strike_last(table)
        assert (borne(table, "Brand"), table.sheet("Brand", "hp")) == ([], 12)

    def test_a_death_in_secret_stays_secret_until_its_row_is_revealed(self, table):
        table("secret damage Brand 24")
        assert table.campaign.state.characters[table.id("Brand")].conditions[0].secret
        table.act(SetSecret(table.campaign.log.rows[-1].id, hidden=False))
        assert not table.campaign.state.characters[table.id("Brand")].conditions[0].secret

    @pytest.mark.parametrize(
        "lines",
        [
            ("secret damage Brand 12", "double"),
            (
                "damage Brand 12",
                "Brand death-save @ 1",
                "secret Brand death-save @ 12",
                "Brand reroll @ 2",
            ),
        ],
    )
    def test_a_death_from_mending_a_secret_row_is_secret_too(self, table, lines):
        table(*lines)
        assert table.campaign.state.characters[table.id("Brand")].conditions[0].secret

    def test_the_dead_take_no_turns_healing_or_rests(self, table):
        table("damage party 24", "next")
        assert table("turns")["current"] == "Mira"
        assert "Remove that condition" in table.refusal("heal Brand 5")
        table("heal party 5", "turns end", "rest long")
        assert (table.sheet("Brand", "hp"), table.sheet("Mira", "hp")) == (0, 90)

    @pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (25, 12), (70, 30)])
    def test_damage_offers_a_save_to_keep_concentrating(self, table, damage, dc):
        table("mark Mira concentrating on Bless", f"damage Mira {damage}")
        assert offered(table) == [f"Mira is concentrating: Con save, DC {dc}"]

    @pytest.mark.parametrize(
        ("line", "kept", "offers"),
        [
            ("Mira save con vs 12 @ 9", False, 0),
            ("Mira save con @ 9", False, 0),
            ("Mira save con @ 10", True, 0),
            ("Mira save con vs 15 @ 2", True, 1),
            ("Mira save dex vs 12 @ 2", True, 1),
            ("damage Mira 65", False, 0),
        ],
    )
    def test_failing_that_save_or_falling_ends_concentration(self, table, line, kept, offers):
        table("mark Mira concentrating for 1 hour", "damage Mira 25", line)
        assert (bool(borne(table, "Mira")), len(offered(table))) == (kept, offers)

    def test_each_hit_calls_for_a_save_and_a_reroll_restores_concentration(self, table):
        table("mark Mira concentrating for 1 hour", "damage Mira 25", "damage Mira 3")
        table.act(reminders(table.campaign)[0].action, 20)
        assert offered(table) == ["Mira is concentrating: Con save, DC 10"]
        table("Mira gain inspiration", "Mira save con @ 1", "Mira reroll @ 18")
        assert table.campaign.state.characters[table.id("Mira")].conditions[0].seconds == 3_600

    def test_a_foe_concentrates_too_and_never_makes_death_saves(self, table):
        table("set ogre con=+3", "mark ogre concentrating", "damage ogre 4")
        assert table("ogre save con @ 6")["total"] == 9
        table("damage ogre 200", "damage ogre 1")
        assert (table("show ogre")["conditions"], offered(table)) == ([], [])

    def test_temporary_hit_points_keep_the_higher_and_end_with_a_long_rest(self, table):
        assert "keeps the higher" in table("Mira gain temp 8", "Mira gain temp 5")["text"]
        assert table.sheet("Mira", "temp") == 8
        table("Mira gain temp 9", "rest short")
        assert table.sheet("Mira", "temp") == 9
        table("rest long")
        assert table.sheet("Mira", "temp") == 0

    def test_a_rest_needs_1_hit_point(self, table):
        table("damage Brand 12", "turns end", "rest long")
        assert (table.sheet("Brand", "hp"), offered(table)) == (0, ["Brand is dying: Death save"])

    def test_a_short_rest_asks_what_each_hurt_pc_healed(self, table):
        table("turns end", "damage party 5", "rest short")
        assert [offer.split()[0] for offer in offered(table)] == ["Brand", "Mira"]
        table("heal Brand 2")
        assert offered(table) == ["Mira may spend Hit Point Dice: Heal"]

    def test_a_wound_after_a_short_rest_is_not_healed_by_it(self, table):
        table("turns end", "rest short", "damage Brand 5")
        assert offered(table) == []

    def test_foes_save_with_their_own_bonuses_and_take_half(self, table):
        table("fight wolf x3 hp=30 dex=+2", "set wolf 3 save.dex=+5")
        assert table("all wolf save dex vs 14 @ 3 18 9")["totals"] == [5, 20, 14]
        table("damage all wolf 9 half")
        assert [table(f"show wolf {n}")["hp"] for n in (1, 2, 3)] == [21, 26, 26]
        assert table("damage wolf 1 30", "all wolf save dex vs 14 @ 1 1")["totals"] == [3, 6]


class TestPathfinder:
    @pytest.fixture
    def table(self):
        return Table(
            "game:pf2e",
            "add Kyra hp=40 ac=15 level=5 con=+2 perception=+7 reflex=+6 hero=2",
            "fight ogre hp=50 perception=+5 club=+12/1d10+7 claw=+30/1d4/agile",
            "turns roll @ 10 12",
            "next",
        )

    @pytest.mark.parametrize(("faces", "damage"), [("16 6 4", 2 * 13 + 4), ("12 6", 13)])
    @pytest.mark.parametrize(
        "foe", ["fight troll", "fight troll block=none hp=9 hook=+12/1d10+7/agile/deadly-d10"]
    )
    def test_deadly_dice_are_added_after_the_doubling(self, table, foe, faces, damage):
        block = "AC 17, HP 50\n\nMelee hook +12 (deadly d10, trip), Damage 1d10+7 piercing"
        table.act(AddPages((("Troll", block),)))
        table(foe)
        line = fight_line(table.campaign.state)
        table("turns end")
        table(line)
        table(f"troll hook Kyra @ {faces}")
        assert table.sheet("Kyra", "hp") == 40 - damage

    @staticmethod
    def state(table):
        return (*numbers(table, "Kyra", "dying", "wounded"), borne(table, "Kyra") == ["dead"])

    @pytest.mark.parametrize(
        ("ac", "attack", "damage"),
        [
            (15, "club Kyra @ 15 5", 24),
            (15, "club Kyra @ 12 5", 12),
            (45, "club Kyra @ 20", 0),
            (40, "club Kyra @ 20 5", 12),
            (15, "claw Kyra @ 1 3", 3),
        ],
    )
    def test_an_attack_has_four_degrees(self, table, ac, attack, damage):
        reply = table(f"set Kyra ac={ac}", f"ogre {attack}")
        assert (reply["success"], reply["damage"]) == (damage > 0, damage)

    def test_later_attacks_in_a_turn_are_offered_at_a_penalty(self, table):
        ((who, ogre),) = table.campaign.state.foes.items()
        penalties = []
        for line in (*["ogre club Kyra @ 1"] * 3, "next", "next"):
            table(line)
            penalties.append([repeat_penalty(table.campaign, who, a) for a in ogre.attacks])
        assert penalties == [[-5, -4], [-10, -8], [-10, -8], [0, 0], [0, 0]]

    def test_a_line_is_told_of_the_penalty_and_may_give_it_itself(self, table):
        assert table("ogre club Kyra @ 1")["offers"] == ["Another in this turn: −5"]
        assert table("ogre club Kyra -5 @ 2")["total"] == 9

    def test_initiative_is_perception_and_a_foe_wins_a_tie(self, table):
        order = [(f["name"], f["initiative"]) for f in table("turns")["fighters"]]
        assert order == [("Ogre", 17), ("Kyra", 17)]

    @pytest.mark.parametrize(("face", "taken"), [(20, 0), (14, 4), (13, 9), (4, 18)])
    def test_a_basic_save_takes_none_half_all_or_double(self, table, face, taken):
        table(f"Kyra save reflex vs 20 @ {face}")
        assert table("damage Kyra 9 half")["damage"] == taken

    @pytest.mark.parametrize(
        ("lines", "state"),
        [
            (["damage Kyra 40"], (1, 0, False)),
            (["set Kyra hp=5", "ogre club Kyra @ 15 1"], (2, 0, False)),
            (["set Kyra wounded=2", "damage Kyra 40"], (3, 2, False)),
            (["set Kyra wounded=1", "damage Kyra 40", "damage Kyra 1"], (3, 1, False)),
            (["damage Kyra 40", "ogre club Kyra @ 15 1"], (3, 0, False)),
            (["damage Kyra 40", *["damage Kyra 1"] * 3], (4, 0, True)),
            (["Kyra save reflex vs 30 @ 2", "damage Kyra 20 half"], (2, 0, False)),
            (["damage Kyra 80"], (0, 0, True)),
            (["damage Kyra 40", "heal Kyra 1"], (0, 1, False)),
            (["damage Kyra 40", "halve"], (0, 0, False)),
            (["damage Kyra 40", "Kyra recovery @ 11"], (0, 1, False)),
            (["damage Kyra 40", "Kyra recovery @ 20"], (0, 1, False)),
            (["damage Kyra 40", "Kyra recovery @ 10"], (2, 0, False)),
            (["damage Kyra 40", "Kyra recovery @ 1"], (3, 0, False)),
            (["damage Kyra 40 critical", "Kyra recovery @ 11"], (3, 0, False)),
            (["damage Kyra 40 critical", "Kyra recovery @ 20"], (0, 1, False)),
            (["damage Kyra 40 critical", "Kyra recovery @ 2"], (4, 0, True)),
            (["damage Kyra 40 critical", "Kyra recovery @ 2", "Kyra reroll @ 12"], (1, 0, False)),
        ],
    )
    def test_dying_and_wounded(self, table, lines, state):
        table(*lines)
        assert self.state(table) == state

    def test_all_of_ones_hero_points_end_dying_without_a_wound(self, table):
        table("damage Kyra 40 critical", "next")
        assert [offer.split(": ")[1] for offer in offered(table)] == [
            "Recovery check",
            "Heroic recovery",
        ]
        table("Kyra recovery @ 1", "Kyra heroic-recovery")
        assert (self.state(table), numbers(table, "Kyra", "hero")) == ((0, 0, False), (0,))
        assert "has a Hero Point" in table.refusal("Kyra heroic-recovery")

    @pytest.mark.parametrize(("con", "healed"), [("+2", 10), ("-1", 5)])
    def test_a_night_heals_level_times_con(self, table, con, healed):
        table(f"set Kyra hp=1 con={con}", "turns end", "rest long")
        assert table.sheet("Kyra", "hp") == 1 + healed


class TestArgosa:
    @pytest.fixture
    def table(self):
        return Table(
            "game:argosa",
            "add Kruncor hp=26 ac=12 level=4 con=-1 score.will=15",
            "fight ogre hp=30 club=+4/2d8 flail=+4/1d6!+2",
        )

    @pytest.mark.parametrize(("attack", "damage"), [("club", 16), ("flail", 8)])
    def test_a_natural_20_deals_the_maximum_with_no_faces_asked(self, table, attack, damage):
        assert table(f"ogre {attack} Kruncor @ 20")["damage"] == damage

    def test_a_short_rest_offers_two_will_tests_that_buy_hit_points(self, table):
        table("damage Kruncor 20", "turns end", "rest short")
        assert offered(table) == ["Kruncor has rested: Will test (2 due)"]
        table("Kruncor test will @ 3", "Kruncor test will @ 19", "Kruncor reroll @ 4")
        assert offered(table) == [
            "Kruncor can recover: 10 hit points",
            "Kruncor can recover: A reroll",
        ]
        table("Kruncor test will @ 3", "Kruncor recover hp", "Kruncor recover hp")
        assert (table.sheet("Kruncor", "hp"), offered(table)) == (21, [])
        assert "no success left" in table.refusal("Kruncor recover reroll")

    def test_a_success_can_buy_a_reroll(self, table):
        table("Kruncor spend reroll", "rest short", "Kruncor test will @ 3")
        table("Kruncor recover reroll")
        assert table.sheet("Kruncor", "rerolls") == 4

    def test_a_short_rest_takes_minutes_and_a_long_one_seven_days(self, table):
        table("damage Kruncor 20", "turns end", "time 9:00", "rest short", "rest long")
        assert (table.campaign.state.day, table("time")["time"]) == (8, "09:05")
        assert table.sheet("Kruncor", "hp") == 26

    def test_the_fights_end_offers_a_death_save_that_can_be_rerolled(self, table):
        table("damage Kruncor 26", "next")
        assert offered(table) == []
        table("turns end", "rest long")
        assert offered(table) == ["Kruncor has fallen: Death save"]
        table("Kruncor death-save @ 13")
        assert (borne(table, "Kruncor"), offered(table)) == (["dead"], [])
        table("Kruncor reroll @ 12")
        assert (borne(table, "Kruncor"), table.sheet("Kruncor")) == (["dying"], 12)
        table("heal Kruncor 1")
        assert borne(table, "Kruncor") == []

    def test_low_fantasy_gaming_has_none_of_this(self, table):
        table("rules game=lfg", "turns end", "time 9:00", "damage Kruncor 26", "rest long")
        assert (offered(table), table("time")["time"]) == ([], "17:00")


class TestChosenOrder:
    @pytest.fixture(params=["game:troika", "game:fate", "game:5e"])
    def table(self, request):
        table = Table(request.param, "add Ash hp=20 ac=9", "add Bo", "fight rat x2 hp=4 bite=+1/1")
        if request.param == "game:5e":
            table("rules order=chosen")
        return table

    @staticmethod
    def turn(table):
        turns = table("turns")
        return turns["round"], turns["current"], turns["acted"]

    def test_the_gm_chooses_and_those_who_have_acted_are_ticked(self, table):
        assert "you choose who goes next" in table.refusal("turns roll")
        table("next rat 2", "next Bo")
        assert self.turn(table) == (1, "Bo", ["Rat 2", "Bo"])
        table("next", "next")
        assert self.turn(table) == (1, "Rat 1", ["Rat 2", "Bo", "Ash", "Rat 1"])
        table("next Bo")
        assert self.turn(table) == (2, "Bo", ["Bo"])
        table("back", "back")
        assert self.turn(table) == (1, "Ash", ["Rat 2", "Bo", "Ash"])

    def test_foes_who_attack_together_have_acted(self, table):
        table("next rat 1", "all rat bite Ash @ 2 2", "next")
        assert self.turn(table) == (1, "Ash", ["Rat 1", "Rat 2", "Ash"])

    def test_a_round_counts_against_one_who_had_no_turn_in_it(self, table):
        table("next Bo", "mark Ash dazed for 1 round", "next round")
        assert borne(table, "Ash") == []


def test_the_order_follows_the_game_unless_the_gm_has_set_it():
    table = Table("game:5e", "add Ash", "fight", "rules game=troika")
    assert "choose" in table.refusal("turns roll")
    table("rules game=5e", "turns roll")
    assert "by initiative" in table.refusal("next Ash")


def test_a_long_rest_in_troika_also_heals_2d6():
    table = Table("game:troika", "add Ash hp=20 luck=9", "damage Ash 15", "rest long @ 1 1 3 4")
    assert table.sheet("Ash", "hp") == 12


def test_foes_save_on_a_d20_where_the_game_has_no_save_for_them():
    table = Table("game:lfg", "fight wolf x2 hp=9 dex=+2")
    assert table("all wolf save dex +1 vs 14 @ 10 11")["totals"] == [13, 14]
    assert table("damage all wolf 6 half")["damage"] == 9
    assert "Str, Dex" in table.refusal("all wolf save luck vs 14")


def test_a_miss_takes_back_the_latest_hit():
    table = Table("game:dice", "add Ash hp=20 ac=9", "fight rat x2 bite=+1/1d4")
    assert "no hit" in table.refusal("miss")
    assert table("all rat bite Ash @ 15 3 16 4", "miss")["damage"] == 3
    assert table("halve")["damage"] == 1
    assert (table("miss")["success"], table.sheet("Ash", "hp")) == (False, 20)


def _four_degrees(face, bonus, ac):
    margin = face + bonus - ac
    return (margin >= 10) + (margin >= 0) + (margin > -10) + (face == 20) - (face == 1) >= 2


@pytest.mark.parametrize("game", ["dice", "5e", "argosa", "pf2e"])
@pytest.mark.parametrize("edge", ["", "adv", "dis", "adv dis"])
def test_the_odds_of_attacks_agree_with_icepool(game, edge):
    die = {"adv": icepool.d20.highest(2), "dis": icepool.d20.lowest(2)}.get(edge, icepool.d20)
    table = Table(f"game:{game}", "add Ash hp=20", "fight ogre club=+12/1d10")
    for ac in (1, 3, 4, 13, 15, 22, 32, 33, 41, 42, 45):
        if game == "pf2e":
            hits = die.map(lambda face, ac=ac: _four_degrees(face, 12, ac))
        else:
            hits = die.map(lambda face, ac=ac: face == 20 or (face > 1 and face + 12 >= ac))
        chance = table(f"set Ash ac={ac}", f"odds ogre club Ash {edge}")["chance"]
        assert Fraction(chance) == hits.probability(True)
