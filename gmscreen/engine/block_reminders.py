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

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import FightBegan, Marked, TurnPassed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import DEAD, Condition, bears, is_called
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
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.play.fights.regeneration import regeneration
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import is_down

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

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
        rows = lately(self._engine.campaign)[1]
        healing = (*self._regeneration(), *self._last_stands(rows))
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

    def _regeneration(self) -> Iterator[Reminder]:
        campaign = self._engine.campaign
        state, who = campaign.state, campaign.state.turns.current or ""
        monster = self._monster(who)
        if not (power := monster and regeneration(state, who, monster)):
            return
        (name, amount), is_at_0 = power, is_down(state.numbers(who))
        if not _has_healed(campaign, who, name):
            offer = FightOffer(name, f"Heal {amount}", "is at 0, but " * is_at_0 + f"has {name}")
            yield Reminder(who, offer, Damage((who,), amount, heals=True, cause=Cause(name)))
            if is_at_0:  # Until it is dead, the turn stops at it in every round.
                offer = FightOffer(DEAD, f"Mark {DEAD}", "can't heal")
                yield Reminder(who, offer, Mark((who,), DEAD))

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
    """Look past any step back, so that coming back to a turn doesn't heal twice."""
    since = takewhile(
        lambda e: not isinstance(e, TurnPassed) or e.backwards, campaign.newest_first()
    )
    rows = filter(None, (campaign.log.row(e.id) for e in since if e.cause == Cause(power)))
    return any(blow.target == who for row in rows if not row.struck for blow in blows_of(row))


def _has_let_go(state: State, who: str, since: Sequence[Row]) -> bool:
    """Say whether the foe is down, or has lost its concentration in these rows."""
    changes = (c for row in since for c in row.changes() if c.path == f"foes/{who}/conditions")
    had = (msgspec.convert(change.before or (), tuple[Condition, ...]) for change in changes)
    return is_down(state.numbers(who)) or (
        not bears(state.foes[who].conditions, CONCENTRATING)
        and any(bears(conditions, CONCENTRATING) for conditions in had)
    )
