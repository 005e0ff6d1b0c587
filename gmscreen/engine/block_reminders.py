"""This module works out what the foes' stat blocks would have the GM remember just now: the save
that comes with a hit, regeneration, what a foe does at 0 hit points, the casting of a spell, an
immunity to a condition, and the end of an ambush.
"""

import re
from collections.abc import Iterator
from copy import copy
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, Marked, TurnPassed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import DEAD, STOPPED, Foe, bears, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.engine.affliction_saves import foes_since
from gmscreen.engine.block_controls import Paragraph
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.casting import (
    lapsed_conditions,
    left_by_characters,
    shaken_off,
    undealt_spell_hits,
    unrecorded_spells,
)
from gmscreen.engine.drains import drains_after_blows
from gmscreen.engine.engine import Engine
from gmscreen.engine.given_away import given_away
from gmscreen.engine.hit_saves import saves_after_hits
from gmscreen.engine.last_stands import last_stands
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Damage, MakeAttack, Mark, Unmark
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.defence_words import IMMUNE, read_defences
from gmscreen.play.fights.last_strikes import last_strike
from gmscreen.play.fights.offers import Reminder, lately, rows_of_last_turn, turn_takers
from gmscreen.play.fights.regeneration import regeneration, stopped_by
from gmscreen.play.fights.this_turn import MOST_ENTRIES
from gmscreen.rules.fights import FightOffer
from gmscreen.rules.health import hit_points, is_down
from gmscreen.text import folded

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster


class BlockReminders:
    """It keeps the blocks that it has found, until the binder changes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._binder: object = None
        self._monsters: dict[str, Monster | None] = {}
        self._blocks: dict[str, list[Paragraph]] = {}

    def due(self) -> list[Reminder]:
        campaign = self._engine.campaign
        opening, rows = lately(campaign)
        if not campaign.state.foes:
            if not isinstance(opening, FightEnded):
                return []
            last_rows = [*_rows_before(campaign, opening), *rows]
            foes = foes_since(campaign, opening.id - 1)
            return [
                *saves_after_hits(self._engine, last_rows, foes, self._monster_of),
                *drains_after_blows(campaign, last_rows, foes, self._monster_of),
                *_lapsed_after_the_fight(campaign, foes),
                *left_by_characters(campaign, last_rows),
            ]
        takers = turn_takers(campaign, campaign.state.turns)
        healing = (
            *(one for who in takers for one in self._regeneration(who)),
            *last_stands(campaign, rows, self._monster),
        )
        spells = (
            *unrecorded_spells(campaign, rows, self._block),
            *lapsed_conditions(campaign),
            *shaken_off(campaign, rows),
            *left_by_characters(campaign, rows),
        )
        hits = [*rows_of_last_turn(campaign), *rows]
        saves = saves_after_hits(self._engine, hits, campaign.state.foes, self._monster_of)
        return [
            *self._immunities(rows),
            *self._broken_hazards(hits),
            *undealt_spell_hits(campaign, hits),
            *saves,
            *drains_after_blows(campaign, hits, campaign.state.foes, self._monster_of),
            *_last_strikes(campaign),
            *healing,
            *spells,
            *given_away(campaign.state, rows),
        ]

    def _monster(self, who: str) -> "Monster | None":
        return self._monster_of(self._engine.campaign.state.foes.get(who))

    def _monster_of(self, foe: Foe | None) -> "Monster | None":
        campaign = self._engine.campaign
        if campaign.binder != self._binder:
            self._binder, self._monsters, self._blocks = campaign.binder, {}, {}
        if foe is None:
            return None
        if foe.block not in self._monsters:
            found = block_of(campaign, foe)
            self._monsters[foe.block] = found.monster if found else None
        return self._monsters[foe.block]

    def _block(self, who: str) -> list[Paragraph]:
        from gmscreen.engine.block_sheet import block_paragraphs

        campaign, monster = self._engine.campaign, self._monster(who)
        if (foe := campaign.state.foes[who]).block not in self._blocks:
            phrases, pages = BookPhrases(self._engine), campaign.binder.pages
            self._blocks[foe.block] = block_paragraphs(phrases, foe, monster, pages)
        return self._blocks[foe.block]

    def _regeneration(self, who: str) -> Iterator[Reminder]:
        campaign = self._engine.campaign
        state, monster = campaign.state, self._monster(who)
        if not (power := monster and regeneration(state, who, monster)):
            return
        (name, amount, _), is_at_0 = power, is_down(state.numbers(who))
        if _has_healed(campaign, who, name):
            return
        if not (kind := stopped_by(campaign, who, power)):
            reason = "is at 0, but " * is_at_0 + f"has {name}"
            offer = FightOffer(name, f"Heal {amount}", reason, proviso=power.proviso)
            healing = Damage((who,), amount, heals=True, cause=Cause(name))
            yield Reminder(who, offer, healing)
        if is_at_0:  # Until it is dead, the turn stops at it in every round.
            reason = f"took {kind}, so can't heal" if kind else "dies if it can't heal"
            yield Reminder(who, FightOffer(DEAD, f"Mark {DEAD}", reason), Mark((who,), DEAD))

    def _immunities(self, rows: list[Row]) -> Iterator[Reminder]:
        """Offer to remove a condition that these rows gave to a foe who is immune to it."""
        state = self._engine.campaign.state
        marks = (entry for row in rows for entry in row.entries if isinstance(entry, Marked))
        for who, words in dict.fromkeys((w, m.condition.words) for m in marks for w in m.bearers):
            if who in state.foes and bears(state.foes[who].conditions, words):
                listed = _immune_to(state.foes[who], self._monster(who))
                for name in rulebook(state).fights.conditions:
                    if is_called(words, name) and folded(name) in listed:
                        offer = FightOffer(words, f"Remove {words}", f"is immune to {name}")
                        yield Reminder(who, offer, Unmark((who,), words))

    def _broken_hazards(self, rows: list[Row]) -> Iterator[Reminder]:
        """Only its own words say which parts a hazard needs, so the GM decides whether it stops."""
        state = self._engine.campaign.state
        hurt = (state.foes.get(b.target) for row in rows for b in blows_of(row) if b.taken)
        reasons: dict[str, str] = {}
        for part in (foe for foe in hurt if foe and foe.part_of in state.foes):
            left, most = hit_points(part) or (1, 0)
            if 2 * left <= most and not state.is_dead(part.part_of):
                reasons[part.part_of] = f"has its {part.name} {'broken' if left else 'destroyed'}"
        for who, reason in reasons.items():
            offer = FightOffer(DEAD, f"Mark {STOPPED}", reason, proviso="if that stops it")
            yield Reminder(who, offer, Mark((who,), DEAD))


def _immune_to(foe: Foe, monster: "Monster | None") -> set[str]:
    """Return each item of its immunities whole, so that one with a proviso matches nothing."""
    lists = [words for how, words in read_defences(foe.defences).listings if how == IMMUNE]
    fields = monster.fields if monster else ()
    lists += (one.value for one in fields if folded(one.label) == "condition immunities")
    return {folded(item.strip(" .")) for one in lists for item in re.split(r"[,;]| and ", one)}


def _lapsed_after_the_fight(campaign: Campaign, foes: dict[str, Foe]) -> Iterator[Reminder]:
    """The casters have left with the fight, so their spells are read as if they were there."""
    with_foes = copy(campaign)
    with_foes.state = replace(campaign.state, foes=foes)
    return (one for one in lapsed_conditions(with_foes) if one.who in campaign.state.characters)


def _rows_before(campaign: Campaign, end: FightEnded) -> list[Row]:
    """Return the rows of the fight's last two turns, oldest first."""
    rows, steps = list[Row](), 0
    earlier = (step for step in campaign.with_rows() if step[0].id < end.id)
    for entry, row in islice(earlier, MOST_ENTRIES):
        if isinstance(entry, TurnPassed):
            steps += -1 if entry.backwards else 1
        if steps > 1 or isinstance(entry, FightBegan):
            break
        rows += [row] if row else []
    return rows[::-1]


def _last_strikes(campaign: Campaign) -> Iterator[Reminder]:
    """Aim each at whoever has the turn, as they have most likely dealt the blow."""
    state = campaign.state
    target = state.turns.current
    for who in state.foes if target in state.characters else ():
        if target and (last := last_strike(campaign, who)):
            label, reason = f"{last.attack} at {state.name(target)}", f"has {last.ability}"
            proviso = "if chance picks them" if last.is_random else "if in reach"
            offer = FightOffer(last.ability, label, reason, proviso=proviso)
            yield Reminder(who, offer, MakeAttack((who,), (target,), last.attack))


def _has_healed(campaign: Campaign, who: str, power: str) -> bool:
    """Look past any step back, so that coming back to a turn doesn't heal twice."""
    since = takewhile(
        lambda step: not isinstance(step[0], TurnPassed) or step[0].backwards, campaign.with_rows()
    )
    rows = (row for entry, row in since if row and entry.cause == Cause(power))
    return any(blow.target == who for row in rows for blow in blows_of(row))
