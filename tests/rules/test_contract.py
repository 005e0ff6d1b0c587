"""What every rule set keeps to. A game is tested here by being in the registry."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.commands.help import help_groups
from gmscreen.games.registry import GAMES, rulebook
from gmscreen.play import actions as a
from gmscreen.play.ways_out import ways_for, ways_out
from gmscreen.players.record import view_of
from gmscreen.refusal import Refusal
from gmscreen.rules import odds, rolling
from gmscreen.storage.campaign_file import decode, encode
from gmscreen.wording import row_words
from tests.table import Table

EVERY_GAME = pytest.mark.parametrize("game", GAMES)


def seated(game, seed=1):
    """Two characters, who have whatever scores their rolls may need."""
    table = Table(f"game:{game}", "add Ana", "add Bo", seed=seed)
    scores = [(f.key, 12) for f in book(table).fields if f.sets and f.low <= 12 <= f.high < 100]
    sheets = (a.SheetEdit(who, numbers=tuple(scores)) for who in table.campaign.state.order)
    table.act(a.EditParty(tuple(sheets)))
    return table


def fell(table):
    """Leave Ana newly at 0 hit points, which a death save needs and no other roll minds."""
    table("set Ana hp=9", "rest short", "damage Ana 9")


def book(table):
    return rulebook(table.campaign.state)


def actions(table, rng):
    """One for each kind of roll, with its options chosen at random."""
    for rule in book(table).games:
        for kind in rule.rolls:
            options = {
                choice.name: rng.choice(choice.values())
                for choice in kind.choices
                if choice.required or rng.random() < 0.5
            }
            target = rng.randint(2, 14) if "target" in kind.takes else None
            modifier = rng.randint(-1, 3) if "modifier" in kind.takes else 0
            request = RollRequest(rule.name, kind.name, modifier=modifier, target=target).having(
                **options
            )
            yield (
                a.PartyRoll(request)
                if kind.alone == "never"
                else a.MakeRoll(request, table.id("Ana"))
            )


@EVERY_GAME
def test_its_declarations_fit_together(game):
    table = seated(game)
    for rule in book(table).games:
        assert rule.title and rule.about.summary and rule.about.reference
        keys = [field.key for field in rule.fields]
        assert len(keys) == len(set(keys)) and not any("/" in key for key in keys)
        assert rule.luck is None or rule.luck in rule.fields
        assert all(house.key.startswith(f"{rule.name}.") for house in rule.house_rules)
        for field in rule.fields:
            assert not field.maximum or field.maximum in keys
            numbers = table.campaign.state.numbers(GM if field.for_table else table.id("Ana"))
            low, high = field.limits(numbers)
            assert field.optional or low <= field.value(numbers) <= high
        deeds = {deed.name for deed in rule.deeds}
        assert all(set(kind.question.deeds) <= deeds for kind in rule.rolls if kind.question)
        rows = (rule.card.face, rule.card.party, *(buttons for _, buttons in rule.card.tray))
        for button in (button for row in rows for button in row):
            if button.request:
                assert book(table).find_kind(button.request)
            else:
                assert button.deed in deeds or button.spends in keys


@EVERY_GAME
def test_help_names_only_its_own_rules(game):
    table = seated(game)
    titles = {rule.title for rule in book(table).off}
    assert titles.isdisjoint(help_groups(table.campaign.state))


@EVERY_GAME
@pytest.mark.parametrize("seed", range(4))
def test_its_rolls_are_worded_followed_up_struck_and_saved(game, seed):
    table, rng = seated(game, seed), Random(seed)
    for action in [*actions(table, rng), *actions(table, rng)]:
        fell(table)
        before = table("show")
        entry = table.act(action)
        row = table.campaign.log.row(entry.id)
        assert row_words(table.campaign.state, row).outcome
        for way in ways_out(table.campaign, row, row.rolls[0].who)[:1]:
            helped = table.act(way.action).roll
            assert helped.success or not way.gains
        table.act(a.Strike(None, entry.id))
        assert table("show") == before
        table("undo")
    for line in ("rest short", "rest long", "sunrise", "adventure", "session"):
        table(line)
    snapshot = table.campaign.snapshot()
    assert decode(encode(snapshot)) == snapshot


@EVERY_GAME
def test_fixing_a_roll_and_fixing_it_back_changes_nothing(game):
    table, rng = seated(game), Random(1)
    for action in actions(table, rng):
        fell(table)
        entry = table.act(action)
        roll, before = entry.rolls[0], table("show")
        faces = [die.face for die in roll.dice]
        with suppress(Refusal):
            table.act(a.Fix(roll.who, entry.id, new_faces=True))
        if faces:
            fixed = table.act(a.Fix(roll.who, entry.id, new_faces=True), *faces).roll
            assert (fixed.total, fixed.success, fixed.reached) == (
                roll.total,
                roll.success,
                roll.reached,
            )
        assert table("show") == before


@EVERY_GAME
def test_its_rolls_succeed_about_as_often_as_their_odds_say(game):
    table, tries = seated(game), 150
    for action in actions(table, Random(2)):
        fell(table)
        state = table.campaign.state
        chance = odds.chance(
            book(table), rolling.aim(book(table), state, table.id("Ana"), action.request)
        )
        made = 0
        for _ in range(0 if chance is None else tries):
            made += bool(table.act(action).rolls[0].success)
            table("undo")
        assert chance is None or abs(Fraction(made, tries) - chance) < Fraction(1, 6)


@EVERY_GAME
@pytest.mark.parametrize("seed", range(4))
def test_with_nothing_secret_the_players_are_offered_what_the_gm_is(game, seed):
    table, rng = seated(game, seed), Random(seed)
    table("rules players-see-targets=on players-see-hp=on chips=on", "give Ana 3 red")
    campaign, who = table.campaign, table.id("Ana")
    for action in [*actions(table, rng), *actions(table, rng)]:
        fell(table)
        table("give Ana white", "give Ana blue")
        row_id = table.act(action).id
        for _ in range(2):
            view, ways = view_of(campaign, 1), ways_out(campaign, campaign.log.row(row_id), who)
            if not ways or book(table).secret_keys:
                break
            seen = view.log.row(row_id)
            assert ways_for(view.state, seen, seen.roll_of(who)) == ways
            table.act(ways[-1].action)
