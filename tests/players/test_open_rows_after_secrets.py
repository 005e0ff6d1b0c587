"""An open row moves the numbers that the players know, so it doesn't show what a secret did."""

from random import Random

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.engine.seat_feed import SeatFeed
from gmscreen.play.actions import SetSecret
from gmscreen.play.fights.actions import MendBlows
from gmscreen.play.fights.harm import full_healing
from gmscreen.players.parts import PARTS
from gmscreen.players.recap import last_time
from gmscreen.players.record import players_record, records_in_turn, view_of
from gmscreen.refusal import Refusal
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_markdown
from gmscreen.rules.health import is_down
from gmscreen.wording import row_words
from tests.table import EVENING, Table

BOTH = (
    *("damage {pc} {n}", "damage {pc} {n}", "heal {pc} {n}", "{pc} gain temp {n}"),
    *("damage ogre {n}", "damage Bo 1", "{pc} gain grit", "{pc} lose grit", "{pc} spend grit"),
)
LINES = {
    "5e": (
        *BOTH,
        *["Bo death-save @ {face}"] * 3,
        "{pc} gain inspiration",
        "{pc} lose inspiration",
    ),
    "pf2e": (*BOTH, "{pc} gain hero", "{pc} lose hero", "{pc} gain wounded", "Bo gain dying"),
}
ONLY_OPEN = ("rest short", "rest long", "sunrise", "party gain 1 grit", "set {pc} grit=4")
CORRECTIONS = ("halve {pc}", "double {pc}", "strike damage", "fix damage 2")


def party(game, *lines):
    sheets = ("add Ana hp=60 ac=10", "add Bo hp=20 ac=10", "rules players-see-hp=on")
    return Table(f"game:{game}", *sheets, *lines)


def all_that_they_see(table):
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    feed = PlayersFeed(engine)
    phones = SeatFeed(engine, feed).offers(table.campaign.state.order, may_act=True)
    paper = as_markdown(Document(table.campaign, [1], True, frozenset(ReportPart))).decode()
    recap = last_time(table.campaign, table.now, players=True).text()
    return paper, recap, feed.scene(PARTS), [offer.view for offer in phones.values()]


def what_they_know(table):
    return players_record(table.campaign, 1).closing.characters


def card(table, name):
    seats = PlayersFeed(Engine(table.campaign, table.dice, lambda: table.now)).scene(PARTS).seats
    seat = next(seat for seat in seats if seat.person.name == name)
    return seat.health, *(words for words, _ in seat.tallies), *seat.conditions


def their_last_row(table):
    record = players_record(table.campaign, 1)
    return row_words(record.closing, record.rows[-1]).sentence()


def standing(table):
    """Nobody can hide who is down, stable or dead."""
    sheets = (table.campaign.state.characters | table.campaign.state.foes).values()
    return [(is_down(s.numbers), [c.words for c in s.conditions]) for s in sheets]


def goes_alike(line, *tables):
    """Play the line at every table, or at none if one refuses it or it leaves them unalike."""
    played, before = [], standing(tables[0])
    for table in tables:
        table.now = EVENING
        try:
            table(line)
            played.append(table)
        except Refusal:
            break
    wanted = standing(tables[0]) if len(tables) > 1 else before
    if len(played) == len(tables) and standing(tables[-1]) == wanted:
        return True
    for table in played:
        table("undo")
    return False


@pytest.mark.parametrize("game", LINES)
@pytest.mark.parametrize("seed", range(4))
def test_an_open_story_looks_the_same_with_secrets_as_without(game, seed):
    random = Random(seed)
    opening = ("counter Grit start=2 max=4", "fight ogre hp=40", "damage Bo 20")
    plain, secretive = party(game, *opening), party(game, *opening)

    def one_of(lines):
        pc, n, face = random.choice(("Ana", "Bo")), random.randint(1, 12), random.randint(1, 19)
        return random.choice(lines).format(pc=pc, n=n, face=face)

    for _ in range(25):
        goes_alike(f"secret {one_of(LINES[game])}", secretive)
        line = one_of((*LINES[game], *ONLY_OPEN))
        if goes_alike(line, plain, secretive):
            assert what_they_know(secretive) == what_they_know(plain), line
            pc = next((name for name in ("Ana", "Bo") if name in line), None)
            if pc and line.startswith("damage"):
                goes_alike(random.choice(CORRECTIONS).format(pc=pc), plain, secretive)
    for one, other in zip(all_that_they_see(secretive), all_that_they_see(plain), strict=True):
        assert one == other
    assert sum(row.secret for row in secretive.campaign.log.rows) > 3


def test_a_wound_after_a_secret_death_save_shows_one_failure():
    table = party("5e", "damage Bo 20", "secret Bo death-save @ 7", "damage Bo 3")
    assert card(table, "Bo") == ("♥ 0/20", "✗")
    assert "Death failures 0 → 1" in their_last_row(table)


def test_a_death_shows_without_its_history_and_a_correction_hides_it_again():
    table = party("5e", "damage Bo 20", "secret Bo death-save @ 1", "damage Bo 3")
    assert card(table, "Bo") == ("♥ 0/20", "Dead")
    assert "Death failures 0 → 1" in their_last_row(table)
    table.act(MendBlows(table.campaign.log.rows[-1].id, target=table.id("Ana")))
    assert (card(table, "Bo"), card(table, "Ana")) == (("♥ 0/20",), ("♥ 57/60",))


@pytest.mark.parametrize(("game", "fallen"), [("5e", ()), ("pf2e", ("Dying 1",))])
def test_one_who_falls_is_seen_to_and_gets_up_as_they_were_if_it_is_struck_out(game, fallen):
    table = party(game, "secret damage Bo 15", "damage Bo 5")
    assert card(table, "Bo") == ("♥ 0/20", *fallen)
    table("strike damage")
    assert card(table, "Bo") == ("♥ 20/20",)


def test_one_who_was_healed_in_secret_is_not_seen_to_fall():
    table = party("pf2e", "damage Bo 15", "secret heal Bo 10", "damage Bo 6")
    assert card(table, "Bo") == ("♥ 9/20",) and "down" not in their_last_row(table)


def test_nobody_is_shown_with_three_failures_who_lives():
    table = party("5e", "damage Bo 20", "Bo death-save @ 1", "secret heal Bo 9", "damage Bo 2")
    assert card(table, "Bo") == ("♥ 7/20",)


def test_a_condition_that_a_secret_ended_goes_when_it_would_have():
    table = party("5e", "mark Bo dodging", "secret damage Bo 20", "secret heal Bo 1")
    assert "Dodging" in card(table, "Bo")
    table("rest short")
    assert "Dodging" not in card(table, "Bo")


def test_an_open_recovery_check_tells_the_dying_that_it_is_made_against():
    table = party("pf2e", "damage Bo 20", "secret Bo recovery @ 5")
    assert card(table, "Bo") == ("♥ 0/20", "Dying 1")
    table("Bo recovery @ 5")
    assert card(table, "Bo") == ("♥ 0/20", "Dying 3")


def test_a_heroic_recovery_takes_all_the_points_that_they_know_of():
    table = party("pf2e", "set Bo hero=3", "damage Bo 20", "secret Bo lose hero")
    table("Bo heroic-recovery")
    assert "Hero Points 3 → 0" in their_last_row(table)


@pytest.mark.parametrize("line", ["give Ana red", "Ana spend red", "sunrise @ 1 2 2"])
def test_a_chip_that_was_given_in_secret_stays_unknown(line):
    def played(*secrets):
        table = Table("none", "add Ana red=1", *secrets)
        table.now = EVENING
        table(line)
        return all_that_they_see(table)

    assert played("secret give Ana red") == played()


@pytest.mark.parametrize(
    "ambush", ["fight imp hp=9 hidden", "fight trap hp=9 hidden and imp hidden"]
)
def test_a_secret_ambush_changes_nothing_on_the_screen_until_initiative(ambush):
    table = party("pf2e", "Ana check vs 10 @ 12")
    before = all_that_they_see(table)
    table(ambush)
    assert all_that_they_see(table) == before
    table("turns end")
    assert all_that_they_see(table) == before
    table(ambush, "turns roll")
    assert len(all_that_they_see(table)[2].fight.fighters) == 2


def test_last_time_says_who_is_dying_with_the_saves_that_they_saw():
    table = Table("game:5e", "add Bo hp=9", "damage Bo 9", "Bo death-save @ 12")
    table("secret Bo death-save @ 3")

    def lines(players):
        return dict(last_time(table.campaign, table.now, players).sections)["The party"]

    assert lines(True) == ["Bo: dying, Death successes 1"]
    assert lines(False) == [
        "Bo: (Secret) 0 of 9 hit points, dying, Death successes 1, (Secret) Death failures 1"
    ]
    table("mark Bo stable")
    assert lines(True) == ["Bo: down, Stable"]


def test_last_time_never_gives_a_number_that_their_card_contradicts():
    table = Table("dwindling", "add Ana", "add Bo", "party save @ 1 1", "secret Ana save @ 1")
    table("session")
    recap = last_time(table.campaign, table.now, players=True)
    assert dict(recap.sections)["The party"] == ["Bo: Luck 10 of 11"]


@pytest.mark.parametrize("secret", ["damage Ana 5", "damage Bo 6", "heal Ana 2"])
def test_healing_in_full_is_as_large_as_the_wounds_that_they_know(secret):
    told = []
    for lines in ((), (f"secret {secret}",)):
        table = party("5e", "damage Ana 8", *lines)
        table.act(full_healing(table.campaign.state))
        record = players_record(table.campaign, 1)
        told.append(row_words(record.closing, record.rows[-1]).sentence())
    assert told == ["Ana: Heals 8. HP 52 → 60."] * 2


def test_a_secret_death_save_stays_secret_while_its_fight_goes_on():
    seen = []
    for lines in ((), ("secret Bo death-save @ 15",)):
        table = party("5e", "fight ogre hp=30", "next", "damage Bo 20", *lines, "session")
        table("damage Bo 1")
        seen.append(all_that_they_see(table)[1:3])
    assert seen[0] == seen[1] and "Death failures 1" in seen[1][0]


def test_a_fight_that_is_never_ended_keeps_last_weeks_secret_without_reading_every_session():
    table = Table("game:5e", "add Bo hp=9", "fight imp hp=9", "damage Bo 9")
    for _ in range(30):
        table("d6", "session")
    table("secret Bo death-save @ 3", "session", "d6", "session")
    campaign, read = table.campaign, list[int]()
    log_of = campaign.log_of
    campaign.log_of = lambda number: read.append(number) or log_of(number)

    seen = view_of(campaign, 33).state.characters[table.id("Bo")].numbers

    assert read == [29, 30, 31, 32, 33]
    assert [n for key, n in campaign.state.numbers(table.id("Bo")).items() if "fail" in key] == [1]
    assert not any(n for key, n in seen.items() if "fail" in key)


def test_the_book_keeps_a_long_fights_secret_for_as_long_as_the_screen_does():
    table = Table("game:5e", "add Bo hp=9", "fight imp hp=9", "damage Bo 9")
    table("secret Bo death-save @ 3", *("session", "d6") * 7)
    numbers = range(1, 9)

    in_book = [record.opening for record in records_in_turn(table.campaign, numbers)]

    assert in_book == [view_of(table.campaign, number).opening for number in numbers]
    assert in_book[4].numbers(table.id("Bo")) != in_book[5].numbers(table.id("Bo"))


@pytest.mark.parametrize(
    ("recovery", "failures_seen"),
    [
        (["Bo death-save @ 20"], [0, 1]),
        (["heal Bo 5"], [0, 0]),
        (["Bo death-save @ 15"] * 3, [1, 2]),
    ],
)
def test_an_open_wound_after_a_secret_recovery_neither_invents_nor_removes_a_failure(
    recovery, failures_seen
):
    table = Table("game:5e", "add Bo hp=9", "fight imp hp=9", "damage Bo 9")
    table(*["Bo death-save @ 5"] * 2, *(f"secret {line}" for line in recovery))

    for expected in failures_seen:
        table("damage Bo 1")
        view = view_of(table.campaign, 1)
        numbers = view.state.numbers(table.id("Bo"))
        moves = [c for c in view.entries[-1].changes if "fail" in c.path]
        assert sum(n for key, n in numbers.items() if "fail" in key) == expected
        assert all((c.after or 0) > (c.before or 0) for c in moves)


def test_a_pc_who_has_died_in_secret_keeps_their_turn_and_their_place_in_the_party():
    table = Table("game:5e", "add Ana hp=9", "add Bo hp=9", "fight imp hp=9 initiative=1")
    table("turns set Ana initiative=20", "turns set Bo initiative=10", "next", "damage Bo 9")
    table("Bo death-save @ 5", "secret Bo death-save @ 1")
    campaign, bo, death = table.campaign, table.id("Bo"), table.campaign.log.rows[-1].id
    assert campaign.state.is_dead(bo)

    table("next", "party save wis vs 10 @ 12 12")
    assert campaign.state.turns.current == bo and campaign.log.rows[-1].roll_of(bo)

    table.act(SetSecret(death, hidden=False))
    table("next", "next", "next")
    assert bo not in (campaign.state.turns.current, *campaign.state.party())


def test_a_blow_that_does_nothing_to_a_foe_is_not_told_as_damage():
    table = Table("game:5e", "add Ana", 'fight imp hp=9 defences="Immune to fire"')
    told = []
    for line in ("damage imp 3 fire", "damage imp 3 cold"):
        table(line)
        view = view_of(table.campaign, 1)
        told.append(row_words(view.state, view.log.rows[-1]).sentence())
    assert told == ["Imp: Takes no damage.", "Imp: Takes damage."]


def test_a_fatal_roll_that_is_revealed_tells_of_the_death():
    table = Table("game:5e", "add Bo hp=9", "damage Bo 9", "Bo death-save @ 4")
    table("secret Bo death-save @ 1")
    assert "dead" not in all_that_they_see(table)[0].lower()
    table("reveal")
    assert "Bo is dead." in all_that_they_see(table)[0]
