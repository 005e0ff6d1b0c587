"""This module builds the roll that is called for and the latest result, from the
players' view alone.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entries import ClockMoved, DeedDone, Fixed, TableRolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Attacked, Blows, FightBegan, FightEnded
from gmscreen.campaign.fights.rows import deaths_in
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import FaceNeeded
from gmscreen.games.registry import rulebook
from gmscreen.players.party import person, thresholds
from gmscreen.players.rolls import has_secret_target, without_secret_target
from gmscreen.players.scene import Called, Drawn, Person, Result, Roller
from gmscreen.players.view import PlayersView
from gmscreen.rules.free import FOE
from gmscreen.rules.judging import bumped_die
from gmscreen.rules.rerolls import is_of_every_die
from gmscreen.text import capitalised, plus, written
from gmscreen.wording import row_words
from gmscreen.wording.fights.fighters import group_label
from gmscreen.wording.rolls import needs, roll_title

_KEPT_OF_TWO = re.compile(r"\b(2d[0-9]+)k([hl])1\b")
_RESULTS = (TableRolled, Attacked)
"""Like rolls, these entries are shown as the latest result."""
_NEW_SCENES = (ClockMoved, FightBegan, FightEnded)
"""Like rests and new days, these entries clear the latest result away."""


class OpenCall(NamedTuple):
    """An open call is a roll that the GM has asked for aloud."""

    rolls: Mapping[str, Roll | None]
    """Each who has yet to roll maps to their aimed roll, or None if it reads a secret number."""
    is_group: bool
    row: int | None
    """This row of the log holds a group's answers so far."""


def called(view: PlayersView, state: State, call: OpenCall) -> Called | None:
    row = view.log.row(call.row)
    rolls = [roll for roll in call.rolls.values() if roll and roll.who in state.characters]
    if not rolls:
        return None
    first, is_told = rolls[0], state.settings.players_see_targets or not has_secret_target(rolls[0])

    def needed(roll: Roll) -> str:
        return _needs(roll) if is_told else ""

    if not call.is_group:
        title = roll_title(first if is_told else without_secret_target(first))
        if (foe := first.request.choice(FOE)) in state.foes:
            title = roll_title(replace(first, title=f"{first.title} on {state.name(foe)}"))
        marks = thresholds(state, first) if is_told else ()
        told = (title, _dice(state, first), needed(first), marks)
        return Called(person(state, first.who), *told)
    dice = {_dice(state, roll) for roll in rolls}
    alike = dice.pop() if len(dice) == 1 else ""
    rollers = {roll.who: _answered(state, roll) for roll in (row.rolls if row else ())}
    for roll in rolls:
        demand = ": ".join(filter(None, ("" if alike else _dice(state, roll), needed(roll))))
        rollers[roll.who] = Roller(person(state, roll.who), None, demand, is_due=True)
    in_order = tuple(rollers[who] for who in state.order if who in rollers)
    group = group_label(state, [who for who in state.order if who in rollers])
    return Called(Person(group), first.title, alike, "", rollers=in_order)


def die_called(state: State, who: str, title: str, sides: int) -> Called | None:
    """Describe a call for one die with no target of its own, such as initiative."""
    if who not in state.characters:
        return None
    return Called(person(state, who), title, die_name(sides), "")


def damage_called(state: State, who: str, needed: FaceNeeded) -> Called | None:
    """Describe a hit's damage by the dice whose total may be given, with their bonus."""
    call = die_called(state, who, "Damage", needed.sides)
    return replace(call, dice=needed.total_of.text) if call and needed.total_of else call


def follow_up_called(
    state: State, who: str, roll: Roll, follow_up: str, sides: int
) -> Called | None:
    """Describe a follow-up's dice. A reroll needs what its roll needed, as far as they know."""
    book = rulebook(state)
    if not (reroll := book.follow_up(roll.request, follow_up)[1].reroll):
        return die_called(state, who, capitalised(follow_up.replace("-", " ")), sides)
    if who not in state.characters:
        return None
    # After advantage, only the die that counted may be thrown again.
    dice = _dice(state, roll) if is_of_every_die(book, roll, reroll) else ""
    return Called(person(state, who), "Reroll", dice or die_name(sides), _needs(roll))


def latest_row(
    view: PlayersView, revealed: Mapping[int | None, int], as_headline: bool = False
) -> Row | None:
    """Return the latest result of this scene. A revealed row counts from its revealing.

    A headline gives way to a wound, and outlasts its turn by only one. A phone keeps its roll.
    """
    since, found = view.last_turn_began if as_headline else 0, {}
    for entry in reversed(view.entries):
        if entry.id < since:
            break
        row = view.log.row(entry.row_id)
        if entry.closes_rolls() or (
            isinstance(entry, _NEW_SCENES) and not view.is_unannounced(entry)
        ):
            since = entry.id
            break
        # Fixing an older roll doesn't make it the latest.
        is_news = _is_shown(entry) or (entry.all_rolls() and not isinstance(entry, Fixed))
        is_wound = as_headline and isinstance(entry, Blows) and len(entry.blows) == 1
        if row and ((_is_result(row) and is_news) or (is_wound and not row.struck)):
            found[entry.id] = row
            break
    for row_id, when in revealed.items():
        if when > since and (row := view.log.row(row_id)) and _is_result(row):
            found[when] = row
    latest = found[max(found)] if found else None
    # A death that has been taken back is no longer the news. A roll says how it now stands.
    dead = deaths_in(latest) if latest and not latest.rolls else ()
    return latest if all(map(view.known.is_dead, dead)) else None


def result(state: State, row: Row, waiting: Sequence[str]) -> Result | Drawn:
    if drawn := row.drawn:
        return Drawn(drawn.table, drawn.result)
    words = row_words(state, row, waiting)
    told = (words.title, words.marked_outcome, words.success, words.tone)
    if isinstance(row.entry, DeedDone):
        return Result(Person(words.who), words.title, "Lives", None, "", "", words.cost)
    if not row.rolls:
        return Result(Person(words.who), *told, words.remark, words.cost)
    roll = row.rolls[0]
    if row.is_told_as_group(bool(waiting)):
        rollers = tuple(_answered(state, each) for each in row.rolls)
        return Result(Person(words.who), *told, "", "", rollers=rollers)
    roller, dice = person(state, roll.who)._replace(name=words.who), roll.all_dice()
    if words.is_bare_total or roll.face is None or not dice:
        # The total is the whole result, and one die would only say it again.
        return Result(
            roller, *told, "" if words.working == words.outcome else words.working, words.cost
        )
    face = written(roll.face - roll.request.number("added"))
    return Result(roller, *told, words.working, words.cost, face, dice[0].sides)


def _is_result(row: Row) -> bool:
    return not row.struck and (bool(row.rolls) or _is_shown(row.entry))


def _is_shown(entry: Entry) -> bool:
    revives = isinstance(entry, DeedDone) and any(end.name == DEAD for end in entry.ended)
    return revives or isinstance(entry, _RESULTS)


def _answered(state: State, roll: Roll) -> Roller:
    degree = roll.outcome if roll.tone in ("great", "dire", "fumble") else ""
    says = written(roll.total or 0) if roll.success is None else degree
    return Roller(person(state, roll.who), roll.success, says)


def _in_words(dice: re.Match[str]) -> str:
    return f"the {'higher' if dice[2] == 'h' else 'lower'} of {dice[1]}"


def _dice(state: State, roll: Roll) -> str:
    book = rulebook(state)
    aim = book.kind(roll.request).aim(roll)
    pools = [_KEPT_OF_TWO.sub(_in_words, pool.dice) for pool in aim.pools]
    if len(pools) == 1 and (sides := bumped_die(book, roll)):
        pools = [f"{pools[0]} bumped to {die_name(sides)}"]
    added = sum(term.points for term in roll.terms)
    return " and ".join(pools) + (plus(added) if added and pools else "")


def _needs(roll: Roll) -> str:
    words = needs(roll, basis=False)
    return words if roll.under or not words else f"{words} or more"
