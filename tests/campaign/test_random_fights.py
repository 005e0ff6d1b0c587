"""Whatever happens in a fight, these hold."""

from random import Random

import msgspec
import pytest

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import Rolled
from gmscreen.campaign.fights.entries import Blows
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.play import gate
from gmscreen.play.actions import SetSecret, Strike
from gmscreen.play.cast import cast_of
from gmscreen.play.fights.actions import Mark, MendBlows
from gmscreen.play.fights.offers import reminders
from gmscreen.play.fights.records import fights_in
from gmscreen.players.record import record_for, view_of
from gmscreen.players.view import needs_new_view
from gmscreen.refusal import Refusal
from gmscreen.report.ledger import ledger_of
from gmscreen.rules.health import HP, hit_points
from gmscreen.storage import campaign_file, layout
from gmscreen.wording import row_words
from gmscreen.wording.fights.summary import fight_summary
from tests.table import Table

GAMES = ("none", "none", "game:5e", "game:pf2e", "game:argosa", "game:troika")
SEEDS = range(len(GAMES))
PCS = ("Brand", "Mira", "Wren")
# All that is a foe's own lies from 60 up, or is a d59. Nothing of the party's comes near.
FOES = "ogre hp=d59+200 ac=87 bonus=61 club=+73/d59/12 and skorn x3 hp=160 ac=88 spear=+64/d4"
LURKER = "Zzyzx hp=150 ac=89 hidden fang=+66/d4 remark=Xyzzy"
LINES = {
    f"fight {FOES}": 1.5,
    f"fight {LURKER}": 1,
    "turns roll": 1,
    "turns end": 0.6,
    "turns remove {any}": 0.5,
    "turns move {any} to {n}": 0.5,
    "next": 6,
    "next round": 1,
    "back": 1.5,
    "{foe} attack {pc}": 4,
    "{foe} attack {any} -70": 2,
    "all skorn attack {pc} and {pc}": 2,
    "damage {any} {n}": 3,
    "damage {foe} 1{n}0": 3,
    "damage {any} and {any} 2d4": 2,
    "secret damage {any} {n}": 1,
    "heal {any} d8": 3,
    "halve": 1,
    "miss": 1,
    "next {any}": 2,
    "damage {pc} 1{n}": 2,
    "all skorn save vs 1{n}": 1,
    "damage all skorn 2d4 half": 1,
    "mark {any} concentrating until end of {pc}'s next turn": 1,
    "mark {any} shy until start of ogre's next turn": 0.5,
    "set skorn 1 alias=Nan": 0.3,
    "rest short": 0.4,
    "an offer": 6,
    "double": 1,
    "{foe} fix @ 20 {n}": 0.5,
    "fix damage at {any}": 1,
    "{pc} soak red": 1.5,
    "{pc} soak 9 red": 0.5,
    "mark {any} prone for {n} rounds": 2,
    "mark {any} dazed for {n} hours": 1,
    "secret mark {pc} Plugh for {n} rounds": 1,
    "unmark {any} prone": 1,
    "away {pc}": 0.3,
    "here {pc}": 1,
    "rest long": 0.4,
    "pass 2 hours": 0.4,
    "rules players-see-hp=on": 0.2,
    "rules players-see-hp=off": 0.2,
    "session": 0.3,
    "undo": 2,
    "redo": 1,
    "a click": 5,
}


def a_click(table, rng):
    row = rng.choice(table.campaign.log.rows[-8:] or [None])
    if row is None or "Plugh" in str(row):
        raise Refusal("Nothing to click.")
    targets = tuple(blow.target for blow in blows_of(row))[:1]
    clicks = [Strike(None, row.id), SetSecret(row.id, not row.secret)]
    if targets:
        mend = MendBlows(row.id, (0,), rng.choice(("whole", "half", "double")))
        clicks += [mend, Mark(targets, "bleeding", 2, about=row.id)]
    table.act(rng.choice(clicks))


def an_offer(table, rng):
    actions = [reminder.action for reminder in reminders(table.campaign) if reminder.action]
    if not actions:
        raise Refusal("Nothing is offered.")
    table.act(rng.choice(actions))


def fighting(seed, steps=80, lines=LINES):
    """Yields the table after each step that was accepted."""
    rng = Random(seed)
    sheets = (f"add {name} hp={20 + seed} temp=3 ac=13 red=9 score.will=12" for name in PCS)
    game = GAMES[seed % len(GAMES)]
    table = Table(game, *sheets, "rules long-rest-heals=4 round-seconds=6", "session", seed=seed)
    foes = ("ogre", "skorn 1", "skorn 3", "Zzyzx")
    while steps:
        (line,) = rng.choices(list(lines), list(lines.values()))
        line = line.replace("{n}", str(rng.randint(1, 4)))
        for blank, names in (("{pc}", PCS), ("{foe}", foes), ("{any}", PCS + foes)):
            while blank in line:
                line = line.replace(blank, rng.choice(names), 1)
        try:
            if line != "undo" or table.campaign.last_entry().id > len(PCS) + 2:
                by_mouse = {"a click": a_click, "an offer": an_offer}.get(line)
                by_mouse(table, rng) if by_mouse else table(line)
        except Refusal:
            continue
        steps -= 1
        yield table


def fought(seed, **options):
    *_, table = fighting(seed, **options)
    return table


def records(campaign, players=False):
    return [record_for(campaign, n + 1, players) for n in range(campaign.session_number)]


def sentences(record):
    told = [row_words(record.closing, row).sentence() for row in record.rows]
    return told + [str(fight_summary(record, fight)) for fight in fights_in(record)]


@pytest.mark.parametrize("seed", SEEDS)
def test_numbers_keep_their_bounds_and_the_file_reopens_after_each_step(seed):
    for table in fighting(seed):
        state, snapshot = table.campaign.state, table.campaign.snapshot()
        for who in (*state.characters, *state.foes):
            now, most = hit_points(state.sheet(who))
            assert 0 <= now <= most
        assert set(state.foes) <= set(state.turns.order)
        loaded = campaign_file.load(b"".join(layout.chunks(snapshot)), "fight.json")
        assert (loaded.snapshot, list(loaded.notices)) == (snapshot, [])
    reopened = Campaign(loaded.snapshot)
    assert list(map(sentences, records(reopened))) == list(map(sentences, records(table.campaign)))
    assert "Someone" not in str(list(map(sentences, records(reopened))))


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_pass_through_the_same_states(seed):
    states = {}
    for table in fighting(seed):
        states[table.campaign.last_entry().id] = table.campaign.state
    campaign = table.campaign
    end = campaign.snapshot()
    while campaign.last_entry().id in states:
        assert campaign.state == states[campaign.last_entry().id]
        table("undo")
    while len(campaign.undone) > len(end.redo):
        table("redo")
    assert campaign.snapshot() == end


@pytest.mark.parametrize("seed", SEEDS)
def test_striking_the_latest_blow_or_roll_takes_back_all_that_the_game_made_of_it(seed):
    def standing(state):
        sheets = {**state.characters, **state.foes}.items()
        return {
            who: ({k: n for k, n in sheet.numbers.items() if n}, set(sheet.conditions))
            for who, sheet in sheets
        }

    struck = 0
    for table in fighting(seed):
        campaign, entry = table.campaign, table.campaign.last_entry()
        if isinstance(entry, Blows | Rolled) and not campaign.undone:
            before = applied(campaign.state, entry.changes, undoing=True)
            strike = gate.decide(campaign, Strike(None, entry.id), table.dice, table.now)
            assert standing(applied(campaign.state, strike.changes)) == standing(before)
            struck += 1
    assert struck > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_accounts_for_every_hit_point(seed):
    """A strike that meets a bound shows as `other`, so these fights have none."""
    lines = {line: weight for line, weight in LINES.items() if line != "a click"}
    for record in records(fought(seed, lines=lines).campaign)[1:]:
        accounts = ledger_of(record, cast_of(record)).accounts
        assert [account.name for account in accounts if account.who] == list(PCS)
        for account in (account for account in accounts if account.who):
            start, end = (s.numbers(account.who)[HP.key] for s in (record.opening, record.closing))
            lines = [line for line in account.lines if line.key == HP.key]
            assert all(line.start == start for line in lines)
            assert start + sum(line.gained - line.spent for line in lines) == end


def numbers_in(plain, key=""):
    if isinstance(plain, dict) and key != "house":
        # A blow that was meant for a foe may be passed on to a PC, who is then told of it.
        is_on_a_pc = str(plain.get("target")).startswith("c")
        for name, value in (
            item for item in plain.items() if not (is_on_a_pc and "rolled" in item)
        ):
            yield from numbers_in(value, name)
    elif isinstance(plain, list | tuple) and plain[:1] not in (["clock"], ("clock",)):
        for value in plain:
            yield from numbers_in(value, key)
    elif isinstance(plain, int) and key not in ("id", "about", "clock", "seconds"):
        yield plain


@pytest.mark.parametrize("seed", SEEDS)
def test_the_players_get_nothing_of_a_foes_numbers_nor_of_the_hidden(seed):
    campaign = fought(seed, steps=200).campaign
    whole, seen = records(campaign), records(campaign, players=True)
    assert max(numbers_in(msgspec.to_builtins(whole))) > 59 and "Zzyzx" in str(whole)
    assert "Ogre" in str(seen) and max(numbers_in(msgspec.to_builtins(seen))) < 59
    told = str([seen, *map(sentences, seen)])
    assert [w for w in ("Zzyzx", "Xyzzy", "Fang", "Plugh", "d59", "Someone") if w in told] == []
    for record, own in zip(seen, whole, strict=True):
        if not own.closing.settings.players_see_hit_points:
            assert "health.hp" not in str(record)
            told = [b for row in record.rows for b in blows_of(row) if b.rolled is not None]
            # They know when a chip of their own has soaked all of it.
            assert all(b.rolled == 0 and b.target.startswith("c") for b in told)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_the_players_screen_keeps_up_with_their_copy(seed):
    def anew():
        return view_of(campaign, campaign.session_number)

    view, known = None, []
    for table in fighting(seed):
        campaign = table.campaign
        if view and campaign.entries[:-1] == known and not needs_new_view(campaign.entries[-1]):
            view.add(campaign.entries[-1])
            assert (view.state, view.entries) == (anew().state, anew().entries)
        else:
            view = anew()
        known = list(campaign.entries)
