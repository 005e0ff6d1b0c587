"""This module offers the steps from what the bearer of a poison or a disease has, to what their
saves say that they should have.
"""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import FightEnded, Marked, Unmarked, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition, is_called, stage_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.engine.affliction_saves import (
    Save,
    Sickness,
    affliction_in,
    affliction_of,
    borne_without,
    course_of,
    saves_against,
)
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Strike
from gmscreen.play.fights.actions import Damage, Mark, Unmark
from gmscreen.play.fights.damage_types import typed_amount
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.fights.saves import as_repeated
from gmscreen.play.fights.stages import Affliction, stage_of
from gmscreen.play.fights.strengths import is_stronger, rivals_of
from gmscreen.play.fights.this_turn import recent_entries
from gmscreen.rules.fights import FightOffer
from gmscreen.text import capitalised, dotted, folded

_OUTLASTING = ("Dead", "Doomed", "Drained", "Fatigued", "Frightened", "Prone")
"""These have their own ways of ending, so leaving the stage doesn't end them."""
_CRITICAL_FAILURE = 2
_QUOTED = 60
"""A stage that does more than the app can mark is quoted, up to this many characters."""


class _Step(NamedTuple):
    words: str
    action: Mark | Unmark | Strike


def is_followed_up(campaign: Campaign, save: Row) -> bool:
    """Say whether `next_stages` offers what comes of this save. An onset is left to the GM."""
    found = affliction_in(campaign, save, save.rolls[0]) if save.rolls else None
    return bool(found and found.stages and "Onset" not in found.opening)


def next_stages(campaign: Campaign) -> Iterator[Reminder]:
    """Yield one offer for each bearer and affliction: first its stage, and then its damage."""
    state, recent = campaign.state, list(recent_entries(campaign))
    since = recent[-1].id if recent else campaign.next_entry_id()
    found: dict[tuple[str, str], Affliction] = {}
    for who, sheet in (state.characters | state.foes).items():
        for one in (c for c in sheet.conditions if c.affliction or stage_in(c.words)):
            affliction = affliction_of(campaign, one)
            if stage_in(one.words) or (who, affliction.title) not in found:
                found[who, affliction.title] = affliction
    rows = (campaign.log.row(row_id) for row_id in sorted({entry.row_id for entry in recent}))
    for row in filter(None, rows):
        for roll in (roll for entry in row.entries for roll in entry.all_rolls()):
            if state.sheet(roll.who) and (saved := affliction_in(campaign, row, roll)):
                found[roll.who, saved.title] = saved
    for (who, _), affliction in found.items():
        if offer := _Case(campaign, who, affliction, since).offer():
            yield offer


class _Case:
    """This compares what one bearer has of one affliction with the course of their saves."""

    def __init__(self, campaign: Campaign, who: str, affliction: Affliction, since: int) -> None:
        sheet = campaign.state.sheet(who)
        self._campaign, self._who, self._affliction = campaign, who, affliction
        self._fights = rulebook(campaign.state).fights
        self._borne = sheet.conditions if sheet else ()
        self._is_out = self._fights.is_out(sheet)
        self._old = affliction.borne_in(self._borne)
        self._saves = saves_against(campaign, who, affliction)
        self._course: Sickness = course_of(campaign, who, affliction, self._saves, since)
        reached = self._course.reached
        # What the GM has passed over for two turns isn't offered again.
        first = next((n for n, (save, _) in enumerate(reached) if save.settled >= since), None)
        self._owed = [] if first is None or self._is_out else reached[first:]
        known = self._old or self._course.earlier
        self._secret = known.secret if known else any(save.row.secret for save, _ in reached)
        self._name = known.words.rpartition(" ")[0] if self._old and known else self._free_name()
        self._cause = Cause("", save=reached[0][0].row.id) if reached else None

    def offer(self) -> Reminder | None:
        marks, wounds = list(self._taking_back(Marked)), list(self._taking_back(Wounded))
        # Damage goes back last, since a later row may stand in the way of that alone.
        steps = [*self._from(self._borne, marks), *wounds[::-1]]
        if not steps:
            return next(self._damage(), None) or self._running_out()
        first, *others = steps
        reason = f"has {self._old.true_words}" if self._old else "has left the stage that gives it"
        if self._course.stage and not self._old:
            reason = "failed the save"
        elif self._old and not self._course.stage:
            reason = f"has overcome {self._old.true_words}"
        label, saves = capitalised(first.words), [save for save, _ in self._course.reached]
        if any(step.id < save.settled for save in saves for step in self._steps_since(save)):
            label, reason = f"⚠ {label}", "has a changed save"
        proviso = f"and {', '.join(step.words for step in others)}" if others else ""
        if self._course.stage > stage_of(self._old) and not self._affliction.stages:
            proviso = "if it has one"
        elif self._course.stage != stage_of(self._old):
            words = self._affliction.at(self._course.stage).left_to_the_gm(self._fights)
            proviso = dotted(proviso, words and f"“{shorten(words, _QUOTED, placeholder='…')}”")
        offer = FightOffer(self._name, label, reason, proviso=proviso)
        # The words tell of the card as it is, but the log must lose a stage that was never reached.
        strikes, borne = self._cancelled()
        actions = (step.action for step in (*self._from(borne, marks), *wounds[::-1]))
        return Reminder(self._who, offer, None, steps=(*strikes, *actions))

    def _from(self, borne: tuple[Condition, ...], marks: list[_Step]) -> list[_Step]:
        old = self._affliction.borne_in(borne)
        return [*self._to_the_stage(old), *marks, *self._to_its_conditions(old, borne)]

    def _cancelled(self) -> tuple[list[Strike], tuple[Condition, ...]]:
        """Return the striking out of what a changed save had marked, and what that would leave."""
        strikes, borne = list[Strike](), self._borne
        if self._course.stage == stage_of(self._old) or not self._course.reached:
            return strikes, borne
        save = self._course.reached[-1][0]
        for row in (row for row in reversed(self._steps_since(save)) if not row.struck):
            entry = row.entry
            if isinstance(entry, Unmarked) or (
                isinstance(entry, Marked) and not _outlasts(entry.condition.words)
            ):
                if row.id > save.settled or (left := borne_without(row, self._who, borne)) is None:
                    break
                strikes.append(Strike(about=row.id))
                borne = left
        # Whatever has marked a stage since then would be left beside the one that came back.
        stages = [one for one in borne if self._affliction.borne_in((one,))]
        return ([], self._borne) if stages[1:] else (strikes, borne)

    def _steps_since(self, save: Save) -> list[Row]:
        """A stage names the first of the saves that led to it, so look among all of their steps."""
        so_far = (one for one in self._saves if one.row.id <= save.row.id)
        steps = (row for one in so_far for row in one.steps if row.id > save.row.id)
        return sorted(steps, key=lambda row: row.id)

    def _free_name(self) -> str:
        """Two venoms run side by side, so they can't share a name."""
        taken = {folded(one.words.rpartition(" ")[0]) for one in self._borne}
        name = self._affliction.name
        while folded(name) in taken:
            name = f"Other {name.lower()}"
        return name

    def _to_the_stage(self, old: Condition | None) -> Iterator[_Step]:
        stage, earlier = self._course.stage, self._course.earlier
        if old and not stage:
            yield _Step("end it", self._removal(old))
        elif stage != stage_of(old):
            words, save = f"{self._name} {stage}", earlier.save if earlier else None
            length = (earlier.rounds, earlier.seconds) if earlier else self._affliction.longest()
            for roll in (one.roll for one, _ in self._course.reached if one.roll):
                save = save or as_repeated(self._campaign.state, roll)
            mark = Mark(
                (self._who,),
                words,
                *((None, None) if old else length),
                save=None if old and old.save else save,
                affliction=self._affliction.text,
                secret=self._secret,
                cause=self._cause,
            )
            yield _Step(f"go to stage {stage}" if old else f"add {words}", mark)

    def _to_its_conditions(
        self, old: Condition | None, borne: tuple[Condition, ...]
    ) -> Iterator[_Step]:
        affliction, fights = self._affliction, self._fights
        due = [w for w in affliction.conditions_at(fights, self._course.stage) if not _outlasts(w)]
        kept = list(due)
        for other in (c for c in borne if stage_in(c.words) and c != old):
            kept += affliction_of(self._campaign, other).conditions_at(fights, stage_of(other))
        had, left = affliction.conditions_at(fights, stage_of(old)), list(borne)
        for one in (c for c in borne if c.affliction and not stage_in(c.words)):
            if one.words not in kept and (affliction.owns(one) or one.words in had):
                left.remove(one)
                yield _Step(f"remove {one.words}", self._removal(one))
        for words in due:
            if all(one.words != words for one in left):
                yield from self._adding(words, left, affliction.text, self._cause)
        for save, stage in self._owed:
            marks = (row.entry for row in _standing(save) if isinstance(row.entry, Marked))
            done = [mark.condition.words for mark in marks]
            for words in filter(_outlasts, affliction.conditions_at(fights, stage)):
                if words not in done:
                    yield from self._adding(words, left, "", Cause("", save=save.row.id))

    def _adding(
        self, words: str, borne: list[Condition], text: str, cause: Cause | None
    ) -> Iterator[_Step]:
        """Yield the mark unless they have worse. One that the players see can't become secret."""
        secret = self._secret and all(one.secret for one in borne if one.words == words)
        new = Condition(words, secret=secret)
        if not any(
            is_stronger(self._fights, old, new) for old in rivals_of(self._fights, new, borne)
        ):
            mark = Mark((self._who,), words, affliction=text, secret=secret, cause=cause)
            yield _Step(f"add {words}", mark)

    def _removal(self, old: Condition) -> Unmark:
        return Unmark((self._who,), old.words, secret=old.secret, cause=self._cause)

    def _taking_back(self, kind: type[Marked | Wounded]) -> Iterator[_Step]:
        """Yield the striking out of each row that gave what its save no longer brings."""
        for save, stage in self._course.reached:
            for row in (row for row in _standing(save) if isinstance(row.entry, kind)):
                if isinstance(entry := row.entry, Marked):
                    words = entry.condition.words
                    due = self._affliction.conditions_at(self._fights, stage)
                    if _outlasts(words) and words not in due:
                        yield _Step(f"take back {words}", Strike(about=row.id))
                elif not self._fits(row, save, stage):
                    taken = sum(blow.taken for blow in blows_of(row))
                    yield _Step(f"take back {taken} damage", Strike(about=row.id))

    def _fits(self, wound: Row, save: Save, stage: int) -> bool:
        """Dice that the GM picked from the stat block stand until their own save changes."""
        blows = wound.entry.blows if isinstance(wound.entry, Wounded) else ()
        is_picked = not (wound.entry.cause and wound.entry.cause.save)
        if blows[1:] or (is_picked and wound.id > save.settled):
            return True
        damage = self._affliction.at(stage).damage()
        is_dying = blows[0].fell or (blows[0].had is not None and not blows[0].had[0])
        if is_dying and blows[0].critical != (save.degree == _CRITICAL_FAILURE):
            return False  # That decides how near to death it left them.
        return bool(damage) and str(typed_amount(damage).amount) == blows[0].notation

    def _damage(self) -> Iterator[Reminder]:
        for save, stage in self._owed:
            damage = self._affliction.at(stage).damage()
            if damage and not any(isinstance(row.entry, Wounded) for row in _standing(save)):
                (amount, kind, extra), words = typed_amount(damage), f"{self._name} {stage}"
                harm = Damage(
                    (self._who,),
                    amount,
                    damage_type=kind,
                    extra=extra,
                    cause=Cause(words, save=save.row.id),
                    secret=self._secret or save.row.secret,
                )
                verb = "has" if stage == self._course.stage else "had"
                proviso = shorten(self._affliction.at(stage).exception, _QUOTED, placeholder="…")
                reason = f"{verb} {Condition(words, affliction=self._affliction.text).true_words}"
                offer = FightOffer(words, f"Deal {damage}", reason, proviso=proviso)
                yield Reminder(self._who, offer, harm)

    def _running_out(self) -> Reminder | None:
        """Nobody counts rounds after a fight, but each save that is made then stands for one."""
        campaign, old = self._campaign, self._old
        if campaign.state.turns.order or not (old and old.rounds):
            return None
        ends = (r.id for r in reversed(campaign.log.rows) if isinstance(r.entry, FightEnded))
        end = next(ends, 0)
        made = sum(one.is_repeated and one.row.id > end for one in self._saves if one.roll)
        if made + 1 < old.rounds:
            return None
        offer = FightOffer(self._name, "End it", f"has outlasted {old.true_words}")
        return Reminder(self._who, offer, Unmark((self._who,), old.words, secret=old.secret))


def _standing(save: Save) -> list[Row]:
    return [row for row in save.steps if not row.struck]


def _outlasts(words: str) -> bool:
    return any(is_called(words, name) for name in _OUTLASTING)
