"""This module offers the saves that come with a foe's hits, as its stat block words them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Swing
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Foe, bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.abilities import words_of_attack
from gmscreen.engine.affliction_saves import afflictions_of
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from gmscreen.engine.save_words import sentences_of
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.attacks import changed_by_conditions
from gmscreen.play.fights.harm import BlowEffect, effects_of
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import is_down
from gmscreen.rules.roll_conditions import conditions_in

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_ON_CRITICAL = re.compile(r"(?i)\b(?:on a critical hit|critically hits?)\b[^.]*$")
_ONLY_TRIPS = re.compile(r" or (?:be knocked|fall) prone(?:\.?\s*$|\. Additionally)")
_BESIDES = re.compile(r"(?:Additionally|In addition),")
_LATER = re.compile(r"At the (?:start|end) of ")
_NOT_NOW = re.compile(r" at the (?:start|end) of ")
_OUTLASTS_A_FIGHT = re.compile(r"(?i)\b(?:stage 1|diseased?|cursed?)\b")


def saves_after_hits(
    engine: Engine,
    rows: list[Row],
    foes: dict[str, Foe],
    monster_of: Callable[[Foe | None], "Monster | None"],
) -> Iterator[Reminder]:
    """Each hit asks once. The same save answers it, however that was called for."""
    due: defaultdict[object, list[Reminder]] = defaultdict(list)
    for row in rows:
        for roll in row.rolls:
            del due[_what_is_rolled(roll.who, roll.request)][:1]
        for effect in effects_of(blows_of(row)):
            swing, who = effect.blow.swing, effect.blow.target
            if not (swing and swing.hit and who in engine.state.characters):
                continue
            if monster := monster_of(foes.get(swing.attacker)):
                text = words_of_attack(monster, swing.name)
                for reminder, request in _saves_after(engine, foes, effect, swing, text):
                    due[_what_is_rolled(who, request)].append(reminder)
    return (hits[0]._replace(times=len(hits)) for hits in due.values() if hits)


def _saves_after(
    engine: Engine, foes: dict[str, Foe], effect: BlowEffect, swing: Swing, text: str
) -> Iterator[tuple[Reminder, RollRequest]]:
    state, who = replace(engine.state, foes=foes), effect.blow.target
    is_moot = rulebook(state).fights.is_out(state.sheet(who)) or not (
        engine.state.foes or _OUTLASTS_A_FIGHT.search(text)
    )
    if is_moot or _has_it_already(engine.campaign, who, foes[swing.attacker], swing.name):
        return
    is_at_0 = is_down(state.numbers(who))
    is_lying = is_at_0 or bears(state.characters[who].conditions, "Prone")
    has_fallen_since = is_at_0 and not (effect.harm.fell or effect.harm.was_down)
    for request, dc, words_after in _called_for(engine, text, effect.blow.critical):
        if is_lying and _ONLY_TRIPS.match(words_after):
            continue
        request = replace(request, target=dc + changed_by_conditions(state, swing.attacker, "dc"))
        action = MakeRoll(request, who, cause=Cause(swing.name, swing.attacker))
        roll = _aimed(engine.state, action)
        if has_fallen_since and roll and conditions_in(roll).fails:
            continue  # They took it on their feet, and a later blow has overtaken it.
        name, title = f"{state.name(swing.attacker)}: {swing.name}", roll.title if roll else "Save"
        offer = FightOffer(name, title, f"was hit by {swing.name}", request)
        yield Reminder(who, offer, action), request


def _called_for(
    engine: Engine, text: str, is_critical: bool
) -> Iterator[tuple[RollRequest, int, str]]:
    """Yield each save that an attack's words ask for at once, its DC and the words after it."""
    phrases, is_first = BookPhrases(engine), True
    for phrase in phrases.within(text):
        request, lead = phrases.request(phrase), sentences_of(text[: phrase.start])[-1]
        if _LATER.match(lead) or _NOT_NOW.match(text, phrase.end):
            continue
        if not (is_first or _BESIDES.match(lead)):
            return  # A later one is usually the same save, made again each turn.
        if not is_critical and _ON_CRITICAL.search(text, 0, phrase.start):
            continue
        if request.kind == rulebook(engine.state).fights.save and request.target is not None:
            is_first = False
            yield request, request.target, text[phrase.end :]


def _has_it_already(campaign: Campaign, who: str, foe: Foe, attack: str) -> bool:
    """A second exposure to the same curse or disease has no effect."""
    borne = campaign.state.characters[who].conditions
    caught = list(afflictions_of(campaign, foe, attack)) if borne else []
    return bool(caught) and all(one.is_caught_once() and one.borne_in(borne) for one in caught)


def _aimed(state: State, action: MakeRoll) -> Roll | None:
    try:
        return aimed_rolls(state, action)[0]
    except Refusal:
        return None  # A click asks for the number that is missing.


def _what_is_rolled(who: str, request: RollRequest) -> object:
    return who, request.kind, request.choice("attribute"), request.target, request.choice(OFFER)
