"""What the players get may say less than the GM's own, but never something else."""

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.engine.seat_feed import SeatFeed
from gmscreen.play.fights.saves import saving
from gmscreen.play.handlers.damage_rerolls import damage_rerolls
from gmscreen.players.record import record_for
from gmscreen.report.party_sheet import party_cards
from gmscreen.wording import row_words
from tests.table import Table


def phone(table, name):
    engine, who = Engine(table.campaign, table.dice, lambda: table.now), table.id(name)
    return SeatFeed(engine, PlayersFeed(engine)).offers([who], True)[who].view


def test_a_reroll_of_damage_is_not_told_as_a_soak():
    table = Table("game:5e", "add Ana hp=50 inspiration=1", "fight ogre hp=50")
    table("damage Ana and ogre 2d6")
    ((_, reroll),) = damage_rerolls(table.campaign, table.campaign.log.rows[-1])
    table.act(reroll)
    record = record_for(table.campaign, 1, players=True)
    assert row_words(record.closing, record.rows[-1]).what == "Damage to Ana and Ogre"
    assert "soak" not in str(phone(table, "Ana").centre)


def test_a_wound_is_not_offered_for_soaking_behind_one_that_came_with_its_soak():
    table = Table("none", "add Ana hp=30 red=3", "damage Ana 4")
    assert [choice.label for choice in phone(table, "Ana").choices] == ["Soak"]
    table("Ana soak 9 red")
    assert not phone(table, "Ana").choices


def test_the_party_sheet_does_not_name_the_secret_foe_whose_turn_ends_a_condition():
    table = Table("game:5e", "add Ana hp=9", "fight lurker hidden hp=9", "turns roll", "next")
    table("mark Ana poisoned until end of lurker's next turn")
    (card,) = party_cards(table.campaign)
    assert "Poisoned" in card.facts and "lurker" not in str(card).lower()


def test_a_count_of_pcs_is_not_taken_for_the_foes_too():
    table = Table("game:5e", "add Ana", "add Bo", "add Cy", "add Di", "fight wolf x2 hp=9")
    state = table.campaign.state
    table.act(saving(state, [*state.order[:3], *state.foes], "Dex save", 15, ""))
    assert table.sentences()[-1].startswith("3 PCs and 2 foes")


@pytest.mark.parametrize(
    ("game", "roll", "winning"),
    [
        ("5e", "death-save", range(10, 21)),
        ("pf2e", "recovery", range(11, 21)),
        ("argosa", "death-save", range(1, 11)),
    ],
)
def test_a_death_saves_winning_faces_are_marked_though_hit_points_are_hidden(game, roll, winning):
    table = Table(f"game:{game}", "add Ana hp=9", "damage Ana 9")
    engine, who = Engine(table.campaign, table.dice, lambda: table.now, True), table.id("Ana")
    engine.desk.set_mode("players")
    engine.run(engine.read(f"Ana {roll}"))
    view = SeatFeed(engine, PlayersFeed(engine)).offers([who], True)[who].view
    assert [key.value for key in view.prompt.keys if key.succeeds] == [*winning]
    assert view.card.health == "down"
