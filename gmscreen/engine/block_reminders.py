"""This module works out what the foes' stat blocks would have the GM remember just now: the save
that comes with a hit, regeneration, a way to survive 0 hit points, and concentration on a spell.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.entry import Cause, Entry
from gmscreen.campaign.fights.entries import FightBegan, Marked, TurnPassed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition, bears, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.abilities import CONCENTRATING, caller_of, consequence_of, words_of_attack
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.actions import Damage, Mark, Unmark
from gmscreen.play.fights.attacks import changed_by_conditions, is_spell
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.fighters import is_passed_over, order_is_chosen
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import hit_points, is_down
from gmscreen.text import capitalised

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_REGAINS = re.compile(r"regains ([1-9][0-9]{0,2}) hit points at the start", re.IGNORECASE)
_BESIDE_HP = re.compile(r"(regeneration|fast healing) ([1-9][0-9]{0,2})", re.IGNORECASE)
_NEEDS_HP = re.compile(r"at least (?:1|one) hit point", re.IGNORECASE)
_SURVIVES = re.compile(r"(?is)to 0 (?:hit points|hp)\b.*\b(?:to|at) 1 (?:hit point|hp)\b")


class BlockReminders:
    """It keeps the blocks that it has found, until the binder changes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._binder: object = None
        self._monsters: dict[str, Monster | None] = {}

    def due(self) -> list[Reminder]:
        if not self._engine.campaign.state.foes:
            return []
        opening, rows = lately(self._engine.campaign)
        healing = (*self._regeneration(opening), *self._last_stands(rows))
        return [*self._saves(rows), *healing, *self._concentration(rows), *self._lapsed_spells()]

    def _monster(self, who: str) -> "Monster | None":
        campaign = self._engine.campaign
        if campaign.binder != self._binder:
            self._binder, self._monsters = campaign.binder, {}
        if (foe := campaign.state.foes.get(who)) is None:
            return None
        if foe.block not in self._monsters:
            found = block_of(campaign, foe)
            self._monsters[foe.block] = found.monster if found else None
        return self._monsters[foe.block]

    def _saves(self, rows: list[Row]) -> Iterator[Reminder]:
        """Each hit asks once. The same save answers it, however that was called for."""
        due: defaultdict[object, list[Reminder]] = defaultdict(list)
        for row in rows:
            for roll in row.rolls:
                del due[_what_is_rolled(roll.who, roll.request)][:1]
            for reminder, request in self._saves_after(row):
                due[_what_is_rolled(reminder.who, request)].append(reminder)
        return (hits[0]._replace(times=len(hits)) for hits in due.values() if hits)

    def _saves_after(self, row: Row) -> Iterator[tuple[Reminder, RollRequest]]:
        state = self._engine.campaign.state
        fights = rulebook(state).fights
        for blow in blows_of(row):
            swing, who = blow.swing, blow.target
            if not (swing and swing.hit) or who not in state.characters:
                continue
            if fights.is_out(state.sheet(who)) or not (monster := self._monster(swing.attacker)):
                continue
            phrases, text = BookPhrases(self._engine), words_of_attack(monster, swing.name)
            for phrase in phrases.within(text):
                request = phrases.request(phrase)
                if request.kind == fights.save and request.target is not None:
                    change = changed_by_conditions(state, swing.attacker, "dc")
                    request = replace(request, target=request.target + change)
                    action = MakeRoll(request, who, cause=Cause(swing.name, swing.attacker))
                    name = f"{state.name(swing.attacker)}: {swing.name}"
                    reason = f"was hit by {swing.name}"
                    offer = FightOffer(name, self._title(action), reason, request)
                    yield Reminder(who, offer, action), request
                    break  # A later one is usually the same save, made again each turn.

    def _title(self, action: MakeRoll) -> str:
        try:
            return aimed_rolls(self._engine.campaign.state, action)[0].title
        except Refusal:
            return "Save"  # A click asks for the number that is missing.

    def _regeneration(self, opening: Entry | None) -> Iterator[Reminder]:
        """A foe at 0 gets no turn, so its offer comes as the turn passes it."""
        state = self._engine.campaign.state
        for who in (*_just_passed(state, opening), state.turns.current or ""):
            points = hit_points(state.numbers(who)) if who in state.foes else None
            if not points or points[0] >= points[1] or not (monster := self._monster(who)):
                continue
            passages = (p for p in monster.passages if points[0] or not _NEEDS_HP.search(p.text))
            in_traits = ((p.name, _REGAINS.search(p.text)) for p in passages)
            powers = [(name, found[1]) for name, found in in_traits if name and found]
            for name, amount in (powers or _BESIDE_HP.findall(monster.value("hp")))[:1]:
                name = capitalised(name)
                works = points[0] or not (state.is_dead(who) or name == "Fast healing")
                if works and not _has_healed(self._engine.campaign, who, name):
                    reason = f"has {name}" if points[0] else f"is at 0, but has {name}"
                    action = Damage((who,), int(amount), heals=True, cause=Cause(name))
                    yield Reminder(who, FightOffer(name, f"Heal {amount}", reason), action)

    def _last_stands(self, rows: list[Row]) -> Iterator[Reminder]:
        state = self._engine.campaign.state
        for who in dict.fromkeys(b.target for row in rows for b in blows_of(row) if b.fell):
            monster = self._monster(who)
            if not monster or not is_down(state.numbers(who)) or state.is_dead(who):
                continue
            for trait in monster.passages:
                if trait.name and not trait.attacks and _SURVIVES.search(trait.text):
                    name = trait.bare_name
                    offer = FightOffer(name, "If it works, leave 1 HP", f"has {name}")
                    yield Reminder(who, offer, Damage((who,), 1, heals=True, cause=Cause(name)))

    def _concentration(self, rows: list[Row]) -> Iterator[Reminder]:
        campaign, state = self._engine.campaign, self._engine.campaign.state
        if CONCENTRATING not in rulebook(state).fights.conditions:
            return
        cast = {
            caller[0]: (caller[1], place)
            for place, row in enumerate(rows)
            if (caller := caller_of(state, row))
            and not bears(state.foes[caller[0]].conditions, CONCENTRATING)
            and consequence_of(campaign, row).needs_concentration
        }
        for who, (spell, place) in cast.items():
            if not _has_let_go(state, who, rows[place:]):
                offer = FightOffer(spell, f"Mark {CONCENTRATING}", f"cast {spell}")
                yield Reminder(who, offer, Mark((who,), CONCENTRATING))

    def _lapsed_spells(self) -> Iterator[Reminder]:
        """A condition is a spell's if it followed the spell's save or hit, and is named in it."""
        campaign, state = self._engine.campaign, self._engine.campaign.state
        latest = takewhile(
            lambda r: not isinstance(r.entry, FightBegan), reversed(campaign.log.rows)
        )
        rows, saves = [row for row in latest if not row.struck][::-1], dict[str, Row]()
        given: dict[tuple[str, str], tuple[Row, int]] = {}
        for place, row in enumerate(rows):
            saves |= {roll.who: row for roll in row.rolls if row.entry.cause}
            saves |= {blow.target: row for blow in blows_of(row) if is_spell(state, blow.swing)}
            for mark in (entry for entry in row.entries if isinstance(entry, Marked)):
                given |= {
                    (w, mark.condition.words): (saves[w], place) for w in mark.bearers if w in saves
                }
        for (who, words), (save, place) in given.items():
            sheet, caller = state.sheet(who), caller_of(state, save)
            if not (sheet and caller and any(c.words == words for c in sheet.conditions)):
                continue
            if _has_let_go(state, caller[0], rows[place:]):
                spell = consequence_of(campaign, save)
                if spell.needs_concentration and any(is_called(words, n) for n in spell.may_give):
                    reason = f"is no longer under {caller[1]}"
                    offer = FightOffer(words, f"Remove {words}", reason)
                    yield Reminder(who, offer, Unmark((who,), words))


def _what_is_rolled(who: str, request: RollRequest) -> object:
    return who, request.kind, request.choice("attribute"), request.target, request.choice(OFFER)


def _has_healed(campaign: Campaign, who: str, power: str) -> bool:
    """Look past any step back, which is how a foe that rises from 0 gets its turn."""
    since = takewhile(
        lambda e: not isinstance(e, TurnPassed) or e.backwards, campaign.newest_first()
    )
    rows = filter(None, (campaign.log.row(e.id) for e in since if e.cause == Cause(power)))
    return any(blow.target == who for row in rows if not row.struck for blow in blows_of(row))


def _just_passed(state: State, opening: Entry | None) -> list[str]:
    """Return those whose turn would have come between the last one and this."""
    turns = state.turns
    if not isinstance(opening, TurnPassed) or opening.backwards or turns.current is None:
        return []
    if order_is_chosen(state):
        return [who for who in turns.order if who != turns.current and opening.opens_round]
    was = next((c.before for c in opening.changes if c.path == "turns/current"), turns.current)
    place = turns.order.index(turns.current)
    earlier = reversed((*turns.order[place + 1 :], *turns.order[:place]))
    return list(takewhile(lambda who: who != was and is_passed_over(state, who), earlier))


def _has_let_go(state: State, who: str, since: Sequence[Row]) -> bool:
    """Say whether the foe is down, or has lost its concentration in these rows."""
    changes = (c for row in since for c in row.changes() if c.path == f"foes/{who}/conditions")
    had = (msgspec.convert(change.before or (), tuple[Condition, ...]) for change in changes)
    return is_down(state.numbers(who)) or (
        not bears(state.foes[who].conditions, CONCENTRATING)
        and any(bears(conditions, CONCENTRATING) for conditions in had)
    )
