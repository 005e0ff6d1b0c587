"""This module plays an entry again by the game's rules, on a copy of what the players know."""

from collections.abc import Sequence, Set
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import applied, number_changes
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Blow, Blows, BlowsMended, Healed
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Dice, ExtremeDice, TypedDice
from gmscreen.games.registry import rulebook
from gmscreen.play import actions as a
from gmscreen.play import gate
from gmscreen.play.fights.harm import effects_of, land, meeting
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft
from gmscreen.rules.health import HP, TEMP


def health_keys(state: State) -> list[str]:
    return [HP.key, TEMP.key, *(tally.field.key for tally in rulebook(state).fights.tallies)]


def dealt(
    known: State, entry: Blows | BlowsMended, targets: Set[str], first: Entry
) -> tuple[State, tuple[Blow, ...]]:
    """Deal the entry's blows to these targets. Return the state, and all the blows as they fell.

    `first` began its row. Nobody can be seen to fall who doesn't, or the reverse, so then the
    true hit points count.
    """
    draft, blows = Draft(known, ExtremeDice(min)), list(entry.blows)
    heals, in_full = isinstance(first, Healed), isinstance(first, Healed) and first.in_full
    for who in sorted(targets):
        places = [n for n, blow in enumerate(blows) if blow.target == who and blow.had]
        true = [blows[n] for n in places]
        if not true or not (had := true[0].had) or HP.key not in known.numbers(who):
            continue
        theirs = [meeting(known, blow) for blow in true]
        if in_full and true[0].taken == had[2] - had[0]:
            # Healing in full is as large as the wounds, so it must be as large as those they know.
            points, _, most = theirs[0].had or had
            theirs[0] = replace(theirs[0], rolled=most - points)
        (was_down, is_down), (seemed_down, seems_down) = _down(true, heals), _down(theirs, heals)
        if is_down != seems_down and (was_down != is_down or seemed_down != seems_down):
            theirs = true
            draft.put(who, HP, had[0])
            draft.put(who, TEMP, had[1])
        with suppress(Refusal):
            for place, blow in zip(places, land(draft, theirs, heals), strict=True):
                blows[place] = replace(blow, killed=blows[place].killed)
    return draft.state, tuple(blow for blow in blows if blow.whole or not in_full)


def _down(blows: Sequence[Blow], heals: bool) -> tuple[bool, bool]:
    """Say whether the target of these blows is at 0 hit points before them, and after them."""
    points = blows[0].had[0] if blows[0].had else 0
    return not points, not points + sum(each.hit_points for each in effects_of(blows, heals))


def would_die(known: State, who: str) -> bool:
    draft = Draft(known, ExtremeDice(min))
    if known.sheet(who) and not known.is_dead(who):
        with suppress(Refusal):
            rulebook(known).fights.on_mark(draft, who)
    return draft.state.is_dead(who) and not known.is_dead(who)


def performed(known: State, entry: Entry, truth: State) -> State | None:
    """Return the state after the entry's action, or None if it can't be made with the same dice."""
    if (action := _action_of(entry, truth)) is None:
        return None
    try:
        spare = Campaign.beginning(known, entry.time)
        return applied(known, gate.decide(spare, action, _dice_of(entry), entry.time).changes)
    except Refusal:
        return None


def _dice_of(entry: Entry) -> Dice:
    faces: list[object] = []
    for thrown in entry.thrown:
        faces += [die.face for die in thrown.dice] or ["total", thrown.total]
    return TypedDice(map(str, faces))


def _action_of(entry: Entry, truth: State) -> a.Action | None:
    """Return the action of an entry that may fill, empty or set a number, and not only move it."""
    match entry:
        case e.Rested():
            return a.Rest(entry.length)
        case e.SunRose():
            return a.Sunrise()
        case e.AdventureBegan():
            return a.NewAdventure()
        case e.DaysPassed():
            return a.PassTime(days=entry.days, long_rests=entry.long_rests, seconds=entry.seconds)
        case e.ClockMoved():
            return a.PassTime(seconds=entry.seconds)
        case e.DeedDone():
            return a.DoDeed(who=entry.who, rule=entry.rule, deed=entry.deed)
        case e.Adjusted(party=False):
            return a.Adjust(who=entry.who, key=entry.key, amount=entry.amount)
        case e.Adjusted() if field := rulebook(truth).field(entry.key):
            given = {change.who for change in number_changes(entry.changes)}
            sheets = ((who, truth.numbers(who)) for who in truth.party() if who not in given)
            left_out = (
                w for w, n in sheets if entry.amount < 0 or field.value(n) < field.limits(n)[1]
            )
            return a.AdjustParty(entry.key, entry.amount, leave_out=tuple(left_out))
    return None
