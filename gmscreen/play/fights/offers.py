"""This module works out what the game would have the GM remember just now.

Nothing of it is saved, or rolled unasked.

Offers are worked out from the log since the turn, the rest or the fight's end, so undoing a
roll offers it again. A roll that a wound calls for is still offered in the next turn.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.changes import character_changed, number_changes
from gmscreen.campaign.entries import Rested, SessionBegan
from gmscreen.campaign.entry import Cause, Entry
from gmscreen.campaign.fights.entries import (
    FightBegan,
    FightEnded,
    Healed,
    Marked,
    SpellCast,
    TurnPassed,
    Wounded,
)
from gmscreen.campaign.fights.rows import blows_of, conditions_given
from gmscreen.campaign.fights.state import CONCENTRATING, Turns, is_called, stage_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action, DoDeed, MakeRoll
from gmscreen.play.fights.actions import Damage, EditFighters, Mark, Traits
from gmscreen.play.fights.damage_types import type_named
from gmscreen.play.fights.fighters import can_rest, is_passed_over, is_pc, order_is_chosen
from gmscreen.play.fights.harm import effects_of
from gmscreen.play.fights.regeneration import gets_turn
from gmscreen.play.fights.stage_time import timing_of_save
from gmscreen.play.fights.stages import wait_for_save
from gmscreen.play.fights.this_turn import MOST_ENTRIES, rows_of_this_turn, turns_before
from gmscreen.play.fights.waking import sleepers
from gmscreen.rules.fights import OFFER, FightOffer, Harm, Moment
from gmscreen.rules.health import HP, is_down

_HEALING, _ANY_DAMAGE = "", ":"
"""These stand for an offer's name where the GM types the amount."""


class Reminder(NamedTuple):
    who: str
    offer: FightOffer
    action: Action | None
    """Without one or any steps, the GM is asked how much they take, or else heal."""
    times: int = 1
    """This many such rolls are still due."""
    steps: tuple[Action, ...] = ()
    """In place of an action, one click does all of these."""


def reminders(campaign: Campaign, only: str | None = None) -> list[Reminder]:
    """Return the offers that nobody has taken up yet, each once: to everyone, or `only` to one."""
    book, state = rulebook(campaign.state), campaign.state
    if book.fighting is None:
        return []
    opening, rows = lately(campaign)
    made = [taken for row in rows for taken in _taken_in(row)]
    taken = Counter(made)
    # A turn that the GM has stepped back to doesn't begin a second time.
    is_back = isinstance(opening, TurnPassed) and opening.backwards
    earlier = (row for row in rows_of_this_turn(campaign) if row not in rows) if is_back else ()
    answered = {answer for row in earlier for answer in _taken_in(row)}
    found: dict[tuple[str, str], Reminder] = {}
    for owed in (*_still_owed(campaign, rows), *_passed_by(campaign, opening, rows)):
        taken[key := (owed.who, owed.offer.name)] -= 1
        if only in (None, owed.who) and taken[key] < 0:
            found.setdefault(key, owed)
    in_secret = list(_harms(row for row in rows if row.secret))
    for who, moment, harm in _moments(campaign, opening, rows):
        if only not in (None, who):
            continue
        games_own = book.fights.offers(state, who, moment, harm) if book.fights.offers else ()
        saves = _saves_again(campaign, who) if moment in ("turn_end", "out_of_fight") else ()
        for offer in (*games_own, *saves):
            if moment == "turn" and (who, offer.name) in answered:
                continue
            if moment == "turn" and offer.deed and _has_come_through(rows, who):
                continue
            if moment == "turn_end" and _has_come_since(rows, who, offer):
                continue
            if offer.moves:
                if move := _move_before_the_turn(state, who):
                    found[who, offer.name] = Reminder(who, offer, move)
                continue
            action, times = _action(book.fighting.name, who, offer), offer.times
            is_secret = (who, harm) in in_secret or _would_end_a_secret(state, who, offer)
            if action and action.can_be_secret and is_secret:
                action = replace(action, secret=True)
            key = (who, offer.name if action else _ANY_DAMAGE if offer.hurts else _HEALING)
            is_counted = offer.deed is None and (offer.hurts or moment != "out_of_fight")
            if offer.hurts and moment == "out_of_fight":  # Each failure to end it deals it again.
                times += sum(w == who and name.endswith(f":{offer.name}") for w, name in made)
            taken[key] -= times if is_counted else 0
            if taken[key] < 0 or not is_counted:
                found.setdefault(key, Reminder(who, offer, action))
    for who, condition, hours in () if state.turns.order else sleepers(state):
        if condition.seconds is None and only in (None, who):
            words = condition.words
            offer = FightOffer(words, f"Roll {hours} hours until 1 HP", f"is {words.lower()}")
            timing = Mark((who,), words, hours=hours, secret=condition.secret)
            found[who, words] = Reminder(who, offer, timing)
    due = [one._replace(times=max(1, -taken[key])) for key, one in found.items()]
    # Of the PCs who are down, whoever was hurt last is the one that the table is talking of.
    hurt = {who: row.id for row in rows for who, _ in _harms([row]) if _is_down_pc(state, who)}
    return sorted(due, key=lambda one: (_urgency(state, due, one), -hurt.get(one.who, 0)))


def _is_down_pc(state: State, who: str) -> bool:
    return is_pc(state, who) and is_down(state.numbers(who))


def _has_come_through(rows: list[Row], who: str) -> bool:
    """Say whether they have made an offered roll and succeeded, which leaves nothing to avert."""
    rolls = (row.roll_of(who) for row in rows)
    return any(roll and roll.success and roll.request.choice(OFFER) for roll in rolls)


def _would_end_a_secret(state: State, who: str, offer: FightOffer) -> bool:
    """An open roll against a secret condition would show that there is one."""
    sheet, words = state.sheet(who), offer.name.partition(":")[2]
    return sheet is not None and any(c.secret and c.words == words for c in sheet.conditions)


def _still_owed(campaign: Campaign, since: list[Row]) -> list[Reminder]:
    """Return the rolls that the last turn's wounds called for, and that weren't made in it."""
    state, owed = campaign.state, list[Reminder]()
    if not (offers := rulebook(state).fights.offers):
        return []
    for row in rows_of_last_turn(campaign):
        for answer in _taken_in(row):
            if first := next((one for one in owed if (one.who, one.offer.name) == answer), None):
                owed.remove(first)
        for who, harm in _harms([row]):
            for offer in (
                offers(state, who, "damage", harm) if harm.damage and state.sheet(who) else ()
            ):
                if offer.request:
                    roll = MakeRoll(
                        offer.request.having(**{OFFER: offer.name}), who, secret=row.secret
                    )
                    owed += [Reminder(who, offer, roll)] * offer.times
        owed = [one for one in owed if not _begins_to_concentrate(row, one.who)]
    return [one for one in owed if not any(_begins_to_concentrate(row, one.who) for row in since)]


def _passed_by(campaign: Campaign, opening: Entry | None, since: list[Row]) -> Iterator[Reminder]:
    """Yield the roll of a dying PC whose turn has just gone by without it."""
    state, offers = campaign.state, rulebook(campaign.state).fights.offers
    if not (offers and isinstance(opening, TurnPassed)) or opening.backwards:
        return
    who = turns_before(state.turns, opening).current
    if not (who and who != state.turns.current and _is_down_pc(state, who)):
        return
    # If anything has happened to them, they may not have been dying as their turn began.
    for row in (*rows_of_last_turn(campaign), *since):
        if row.roll_of(who) or any(character_changed(change) == who for change in row.changes()):
            return
    for offer in offers(state, who, "turn", None):
        if offer.request and ":" not in offer.name:  # A colon names a condition.
            late = offer._replace(reason="didn't roll in their turn")
            yield Reminder(who, late, MakeRoll(offer.request.having(**{OFFER: offer.name}), who))


def _begins_to_concentrate(row: Row, who: str) -> bool:
    """An earlier wound is no threat to a spell that is cast after it."""
    if isinstance(entry := row.entry, Marked):
        return who in entry.bearers and is_called(entry.condition.words, CONCENTRATING)
    paths = (change.path for change in entry.changes)
    return isinstance(entry, SpellCast) and f"foes/{who}/conditions" in paths


def _urgency(state: State, due: list[Reminder], reminder: Reminder) -> int:
    """A dying PC's own roll comes first, and then whatever else is offered to one who is down.

    Only the roll to end a harm whose damage they have just taken comes sooner.
    """
    who, offer, *_ = reminder
    if not _is_down_pc(state, who):
        return 2
    named = offer.name.partition(":")[2]  # A colon names a condition.
    is_harm = any(is_called(named, name) for name in rulebook(state).fights.harmful)
    if is_harm and not any((one.who, one.offer.name) == (who, named) for one in due):
        return -1
    return 0 if offer.request and not named else 1


def _has_come_since(rows: list[Row], who: str, offer: FightOffer) -> bool:
    """Say whether the offer is for a condition that they were given in these rows.

    An affliction that has only changed its stage is no new one, and takes one save at any stage.
    """
    if staged := stage_in(offer.name.partition(":")[2]):
        made = (name for row in rows for whose, name in _taken_in(row) if whose == who)
        paths = (f"characters/{who}/conditions", f"foes/{who}/conditions")
        had = (c.before or () for row in rows for c in row.changes() if c.path in paths)
        is_new = any(
            all(not c["words"].startswith(staged[0]) for c in one) for one in islice(had, 1)
        )
        return is_new or any(name.startswith(f":{staged[0]}") for name in made)
    new = (condition.words for row in rows for condition in conditions_given(row, who))
    return any(offer.name == words or offer.name.endswith(f":{words}") for words in new)


def _saves_again(campaign: Campaign, who: str) -> Iterator[FightOffer]:
    """Yield the saves that may end a condition."""
    state = campaign.state
    fights, sheet = rulebook(state).fights, state.sheet(who)
    for condition in sheet.conditions if sheet and not fights.is_out(sheet) else ():
        wait = wait_for_save(condition)
        if (save := condition.save) and not (wait and state.turns.order):
            words = condition.words
            request = RollRequest(save.rule, fights.save, save.options, target=save.target)
            reason = f"has {condition.true_words}" if stage_in(words) else f"may end {words}"
            proviso, is_early = timing_of_save(campaign, who, words, wait) if wait else ("", False)
            yield FightOffer(
                f":{words}", save.title, reason, request, is_early=is_early, proviso=proviso
            )


def _move_before_the_turn(state: State, who: str) -> EditFighters | None:
    """Return the move to just before whoever has the turn, unless they are there already."""
    order, current = state.turns.order, state.turns.current
    if who not in order or current is None or who in (current, order[order.index(current) - 1]):
        return None
    place = [other for other in order if other != who].index(current)
    return EditFighters((who,), Traits(initiative=state.turns.places[current].initiative), place)


def offered_by_rest(state: State, length: str) -> list[Reminder]:
    """Return what a rest would offer to the party as it now stands."""
    offers = rulebook(state).fights.offers
    moment: Moment = "short_rest" if length == "short" else "long_rest"
    return [
        Reminder(who, offer, None)
        for who in state.party()
        if offers and can_rest(state, who)
        for offer in offers(state, who, moment, None)
    ]


def as_offered(campaign: Campaign, who: str, request: RollRequest) -> RollRequest:
    """Return the request as the answer to an offer, if it is the roll that one asks for.

    So a Con save that is typed after a wound keeps concentration, as the offer's button would.
    """
    # Outside a fight these stay on offer, so a like save may well be against something else.
    standing = [] if campaign.state.turns.order else list(_saves_again(campaign, who))
    for reminder in () if request.choice(OFFER) else reminders(campaign, who):
        asked = reminder.offer.request
        if (
            asked
            and reminder.offer not in standing
            and (reminder.who, asked.rule, asked.kind) == (who, request.rule, request.kind)
            and set(asked.options) <= set(request.options)
            and request.target in (None, asked.target)
        ):
            return replace(request, target=asked.target).having(**{OFFER: reminder.offer.name})
    return request


def _action(rule: str, who: str, offer: FightOffer) -> MakeRoll | DoDeed | Damage | None:
    if offer.hurts:
        amount = re.search(rf"{DICE}|[0-9]+", offer.name)
        if not amount:
            return None
        kind = type_named(offer.name)
        return Damage((who,), tidy_dice(amount[0]), damage_type=kind, cause=Cause(offer.name))
    if offer.request:
        return MakeRoll(offer.request.having(**{OFFER: offer.name}), who)
    return DoDeed(rule, offer.deed[0], who, offer.deed[1]) if offer.deed else None


def lately(campaign: Campaign) -> tuple[Entry | None, list[Row]]:
    """Return the entry that last moved the story on, and the rows since, oldest first."""
    rows: list[Row] = []
    for entry, row in islice(campaign.with_rows(), MOST_ENTRIES):
        if isinstance(entry, TurnPassed) or _ends_a_scene(campaign, entry):
            return entry, rows[::-1]
        if row:
            rows.append(row)
    return None, rows[::-1]


def _ends_a_scene(campaign: Campaign, entry: Entry) -> bool:
    """A fight goes on from one session into the next, just as it was left."""
    if isinstance(entry, SessionBegan):
        return not campaign.state.turns.order
    return entry.passes_time or isinstance(entry, FightBegan | FightEnded)


def rows_of_last_turn(campaign: Campaign) -> list[Row]:
    """Return the rows of one turn before those of `lately`. A step back cancels a step on."""
    rows: list[Row] = []
    steps, is_earlier = 0, False
    for entry, row in islice(campaign.with_rows(), MOST_ENTRIES):
        if isinstance(entry, TurnPassed):
            steps, is_earlier = steps + (-1 if entry.backwards else 1), True
            if steps > 1:
                break
        elif _ends_a_scene(campaign, entry):
            break
        elif is_earlier and row:
            rows.append(row)
    return rows[::-1]


def turn_takers(campaign: Campaign, turns: Turns) -> list[str]:
    """Return whose turn this is, and then the foes who attacked with them and so lose their own."""
    if (current := turns.current) is None or current not in turns.order:
        return [current] if current else []
    groups = (
        {blow.swing.attacker for blow in blows_of(row) if blow.swing}
        for row in rows_of_this_turn(campaign, turns)
    )
    together = {who for group in groups if current in group for who in group} - {current}
    if order_is_chosen(campaign.state):
        return [current, *(w for w in turns.order if w in together and w not in turns.acted)]
    later = turns.order[turns.order.index(current) + 1 :] if together else ()
    able = (who for who in later if gets_turn(campaign, campaign.state, who))
    return [current, *takewhile(together.__contains__, able)]


def _taken_in(row: Row) -> Iterator[tuple[str, str]]:
    yield from ((roll.who, name) for roll in row.rolls if (name := roll.request.choice(OFFER)))
    if isinstance(row.entry, Healed):
        yield from ((blow.target, _HEALING) for blow in blows_of(row))
    elif isinstance(row.entry, Wounded):
        name = row.entry.cause.name if row.entry.cause else _ANY_DAMAGE
        yield from ((blow.target, name) for blow in blows_of(row))


def _harms(rows: Iterable[Row]) -> Iterator[tuple[str, Harm]]:
    for row in (row for row in rows if not isinstance(row.entry, Healed)):
        yield from ((effect.blow.target, effect.harm) for effect in effects_of(blows_of(row)))


def _moments(
    campaign: Campaign, opening: Entry | None, rows: list[Row]
) -> Iterator[tuple[str, Moment, Harm | None]]:
    state, fallen = campaign.state, set[str]()
    for who, harm in _harms(rows):
        if harm.damage and state.sheet(who):
            fallen |= {who} if harm.fell else set()
            yield who, "damage", harm
    if isinstance(opening, TurnPassed) and not opening.backwards:
        ended = turn_takers(campaign, turns_before(state.turns, opening))
        yield from ((who, "turn_end", None) for who in ended if state.sheet(who))
    # One who falls in their own turn didn't begin it that way.
    takers = (who for who in turn_takers(campaign, state.turns) if who not in fallen)
    yield from ((who, "turn", None) for who in takers if not state.is_secretly_dead(who))
    # One who has only just died may still have a way back.
    rollers = {roll.who for row in rows for roll in row.rolls}
    # A wound shows that the story has gone on from a rest.
    is_resting = not any(blows_of(row) for row in rows if not isinstance(row.entry, Healed))
    for who in state.present():
        is_playing = not (state.is_secretly_dead(who) or is_passed_over(state, who))
        if not state.turns.order and (who in rollers or is_playing):
            yield who, "out_of_fight", None
        if isinstance(opening, Rested) and is_resting and _has_rested(campaign, opening, who):
            yield who, "short_rest" if opening.length == "short" else "long_rest", None


def _has_rested(campaign: Campaign, rest: Rested, who: str) -> bool:
    """Say whether the rest did them good. Being healed since then doesn't make up for it."""
    state = campaign.state
    since = takewhile(lambda entry: entry.id >= rest.id, campaign.newest_first())
    changes = (change for entry in since for change in number_changes(entry.changes))
    had = [before for whose, key, before, _ in changes if (whose, key) == (who, HP.key)]
    was_too_hurt = had[-1:] == [0] and not rulebook(state).fights.rests_at_zero
    return can_rest(state, who) and not was_too_hurt
