"""This module finds the saves against poisons and diseases in the log, and works out the stage
that they add up to, as they now stand.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.entries import Struck
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEnded, Marked, Unmarked, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition, Foe, stage_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.engine.abilities import caller_of, words_of_attack
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.stages import Affliction, stage_of
from gmscreen.rules.fights import OFFER
from gmscreen.text import capitalised, folded

_SORT = re.compile(r"(?i)\b(?:venom|poison|disease|fever|curse)\b")
_DEGREES = {"critical success": -2, "critical failure": 2}


class Save(NamedTuple):
    row: Row
    roll: Roll | None
    """It is None once the save has been struck out, or has become someone else's."""
    is_repeated: bool
    steps: list[Row]
    """These rows have applied it so far."""

    @property
    def degree(self) -> int:
        if self.roll is None or self.roll.success is None:
            return 0
        return _DEGREES.get(self.roll.reached or "", -1 if self.roll.success else 1)

    @property
    def settled(self) -> int:
        """Return the id of the entry that last decided its result."""
        return max(e.id for e in self.row.entries if e.all_rolls() or isinstance(e, Struck))


class Sickness(NamedTuple):
    """This is where some saves leave their roller."""

    stage: int
    reached: list[tuple[Save, int]]
    """Each save comes with the stage whose effects it brings, or with 0."""
    earlier: Condition | None = None
    """If the stage has to be marked again, it goes on from this."""


class _Change(NamedTuple):
    entry: Entry
    before: tuple[Condition, ...]
    after: tuple[Condition, ...]


def affliction_in(campaign: Campaign, row: Row, roll: Roll) -> Affliction | None:
    """Return what this roll of the row is a save against."""
    if roll.request.kind != rulebook(campaign.state).fights.save:
        return None
    if words := _repeated_against(roll):
        sheet, later = campaign.state.sheet(roll.who), _changes_since(campaign, roll.who, row.id)
        borne = later[0].before if later else sheet.conditions if sheet else ()
        return affliction_of(
            campaign, next((c for c in borne if c.words == words), Condition(words))
        )
    if not (source := row if row.entry.cause else _hit_before(campaign, row, roll.who)):
        return None
    if not (caller := caller_of(state := campaign.state, source)):
        state = replace(state, foes=foes_since(campaign, source.id))
        caller = caller_of(state, source)
    if not caller and source.entry.cause and source.entry.cause.foe:
        # The save was still due when the fight ended.
        ends = (e.id for e in campaign.newest_first() if isinstance(e, FightEnded))
        end = next((one for one in ends if one < source.id), source.id)
        state = replace(state, foes=foes_since(campaign, end - 1))
        caller = caller_of(state, source)
    found = list(afflictions_of(campaign, state.foes[caller[0]], caller[1])) if caller else []
    if len(found) != 1:
        return None
    # A save that was typed names no cause, so it must be the very one that the hit calls for.
    wanted = folded(f"DC {roll.target} {roll.request.choice('attribute')}")
    return found[0] if source is row or wanted in folded(found[0].opening) else None


def affliction_of(campaign: Campaign, stage: Condition) -> Affliction:
    """One that was marked by hand is the foes', if they have just one of that name."""
    name = capitalised(folded(stage.words.rpartition(" ")[0]))
    if stage.affliction:
        return Affliction(name, stage.affliction)
    foes = {foe.block: foe for foe in (campaign.state.foes or foes_since(campaign, 0)).values()}
    theirs = (one for foe in foes.values() for one in afflictions_of(campaign, foe))
    found = {one for one in theirs if one.answers_to(name)}
    return found.pop() if len(found) == 1 else Affliction(name)


def _repeated_against(roll: Roll) -> str:
    words = roll.request.choice(OFFER).partition(":")[2]
    return words if stage_in(words) else ""


def _hit_before(campaign: Campaign, save: Row, who: str) -> Row | None:
    """Return the last attack that hit them, unless they have rolled anything else since."""
    for row in reversed(campaign.log.rows[: campaign.log.position(save.id)]):
        if not row.struck and row.roll_of(who):
            return None
        if not row.struck and any(b.target == who and b.swing and b.landed for b in blows_of(row)):
            return row
    return None


def afflictions_of(campaign: Campaign, foe: Foe, ability: str = "") -> Iterator[Affliction]:
    """Yield the foe's afflictions, or only those that come of this attack or ability."""
    if not (found := block_of(campaign, foe)):
        return
    attack = words_of_attack(found.monster, ability)
    for one in (p for p in found.monster.passages if p.name and "Stage 1" in p.text):
        if ability in ("", one.bare_name) or (one.text in attack and not one.attacks):
            text = f"{one.name}\n{one.text}"
            # The players see the name, which mustn't give away a foe that they don't know.
            is_named_for_it = folded(foe.kind or foe.name) == folded(found.monster.name)
            is_known = not foe.hidden and (
                folded(foe.known_kind) == folded(found.monster.name)
                or (is_named_for_it and not foe.is_disguised)
            )
            name = one.bare_name if is_known else next(iter(_SORT.findall(text)), "affliction")
            yield Affliction(f"{capitalised(name.lower())} stage", text)


def _entries_since(campaign: Campaign, first: int) -> Iterable[Entry]:
    return takewhile(lambda entry: entry.id > first, reversed(campaign.entries))


def foes_since(campaign: Campaign, first: int) -> dict[str, Foe]:
    """Return the foes, with those who have left since that entry."""
    changes = (change for entry in _entries_since(campaign, first) for change in entry.changes)
    return campaign.state.foes | {
        change.path.removeprefix("foes/"): msgspec.convert(change.before, Foe)
        for change in changes
        if change.after is None and change.path.rpartition("/")[0] == "foes"
    }


def _changes_since(campaign: Campaign, who: str, first: int) -> list[_Change]:
    """Return the changes to their conditions since that entry, oldest first."""
    return _changes_in(_entries_since(campaign, first), who)[::-1]


def _changes_in(entries: Iterable[Entry], who: str) -> list[_Change]:
    paths, kind = (f"characters/{who}/conditions", f"foes/{who}/conditions"), tuple[Condition, ...]
    return [
        _Change(entry, msgspec.convert(c.before or (), kind), msgspec.convert(c.after or (), kind))
        for entry in entries
        for c in entry.changes
        if c.path in paths
    ]


def borne_without(row: Row, who: str, borne: tuple[Condition, ...]) -> tuple[Condition, ...] | None:
    """Return their conditions with this row struck out, or None if what it did has changed since.

    Striking it out would then give back time that has run, or a stage that has been left.
    """
    for _, before, after in reversed(_changes_in(row.entries, who)):
        added, removed = {*after} - {*before}, [one for one in before if one not in after]
        kept = [one for one in borne if one not in added]
        if not added <= {*borne} or {one.words for one in kept} & {one.words for one in removed}:
            return None
        borne = (*kept, *removed)
    return borne


def saves_against(campaign: Campaign, who: str, affliction: Affliction) -> list[Save]:
    """Return this session's saves against it, oldest first."""
    saves: dict[int | None, Save] = {}
    for row in campaign.log.rows:
        rolls = (roll for entry in row.entries for roll in entry.all_rolls() if roll.who == who)
        if first := next(rolls, None):
            if (found := affliction_in(campaign, row, first)) and found.title == affliction.title:
                roll = None if row.struck else row.roll_of(who)
                saves[row.id] = Save(row, roll, bool(_repeated_against(first)), [])
        elif save := saves.get(_save_applied_by(row, who)):
            save.steps.append(row)
    return list(saves.values())


def _save_applied_by(row: Row, who: str) -> int | None:
    entry, save = row.entry, row.entry.cause.save if row.entry.cause else None
    if isinstance(entry, Wounded) and any(blow.target == who for blow in blows_of(row)):
        return save or entry.save
    return save if isinstance(entry, Marked | Unmarked) and who in entry.bearers else None


def course_of(
    campaign: Campaign, who: str, affliction: Affliction, saves: list[Save], since: int
) -> Sickness:
    """Replay the saves that were made, changed or applied since that entry, and all that followed.

    Whatever else has changed the stage, such as an antidote or its time running out, stands.
    """
    for save in reversed(saves):
        if max((save.settled, *(step.id for step in save.steps))) >= since:
            since = min(since, save.row.id)
    changes, sheet = _changes_since(campaign, who, since), campaign.state.sheet(who)
    earlier = affliction.borne_in(
        changes[0].before if changes else sheet.conditions if sheet else ()
    )
    stage, reached, seconds = stage_of(earlier), [], _second_successes(saves)
    steps, unapplied_until = {step.id for save in saves for step in save.steps}, 0
    events: dict[int, Save | _Change] = {change.entry.id: change for change in changes}
    events |= {save.row.id: save for save in saves if save.row.id >= since}
    for place, event in sorted(events.items()):
        if isinstance(event, Save):
            if not event.degree:
                new = None
            elif event.is_repeated:
                new = affliction.after_interval(stage, event.degree, place in seconds)
            else:
                new, earlier = (
                    affliction.after_dose(stage, event.degree),
                    earlier if stage else None,
                )
            reached.append((event, new or 0))
            stage = stage if new is None else new
            unapplied_until = 0 if event.steps else event.settled
            continue
        was, now = affliction.borne_in(event.before), affliction.borne_in(event.after)
        earlier = now or was or earlier
        # A stage that was marked by hand for a save gives way to that save's later correction.
        is_overtaken = isinstance(event.entry, Marked | Unmarked) and place < unapplied_until
        if stage_of(was) != stage_of(now) and event.entry.row_id not in steps and not is_overtaken:
            stage = stage_of(now)
    return Sickness(stage, reached, earlier)


def _second_successes(saves: list[Save]) -> set[int]:
    """Return the rows of the repeated saves that complete a pair of plain successes."""
    seconds, has_one = set(), False
    for save in (save for save in saves if save.is_repeated and save.degree):
        if has_one and save.degree == -1:
            seconds.add(save.row.id)
        has_one = save.degree == -1 and not has_one
    return seconds
