"""This module offers to lower a hit point maximum after the hit or the save that does so."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entry import Cause, Entry
from gmscreen.campaign.fights.entries import Blow, Blows, BlowsMended, Drain, Healed, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.engine.abilities import NAMED_SAVE, words_of_attack
from gmscreen.engine.save_words import sentences_of
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Strike
from gmscreen.play.fights.actions import Damage, MendBlows
from gmscreen.play.fights.offers import Reminder
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import MAX_HP, hit_points

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_DRAINS = re.compile(
    r"(?i)\bhit point maximum (?:is reduced|(?:be )?reduced|decreases) by an amount equal to the"
    r" (?:(\w+) )?damage taken"
)
_FEEDS = re.compile(
    r", and [\w ]{1,30} regains hit points equal to (?:that amount|the damage dealt)"
)
_ON_A_FAILURE = re.compile(r"(?i)\bsaving throw or (?:have )?its hit|^on a fail")
_UNTIL_A_LONG_REST = re.compile(r"(?i)\blasts until [^.]{0,30}finishes a long rest")


class PrintedDrain(NamedTuple):
    drain: Drain
    save: tuple[str, int] | None
    """Whoever makes a save of this attribute and DC is spared."""
    feeds: bool = False
    """The attacker heals by as much."""


def drain_in(text: str) -> PrintedDrain | None:
    if not (found := _DRAINS.search(text)):
        return None
    drain = Drain("long rest" if _UNTIL_A_LONG_REST.search(text) else "", (found[1] or "").lower())
    lead = text[: found.end()]
    if not _ON_A_FAILURE.search(sentences_of(lead)[-1]):
        return PrintedDrain(drain, None, _FEEDS.match(text, found.end()) is not None)
    saves = NAMED_SAVE.findall(lead)
    return PrintedDrain(drain, (saves[-1][1].lower(), int(saves[-1][0]))) if saves else None


def drains_after_blows(
    campaign: Campaign,
    rows: Sequence[Row],
    foes: dict[str, Foe],
    monster_of: Callable[[Foe | None], "Monster | None"],
) -> Iterator[Reminder]:
    """Each save that follows answers one hit, in the order of the hits."""
    state, kind = campaign.state, rulebook(campaign.state).fights.save
    saves = [(row, roll) for row in rows for roll in row.rolls if roll.request.kind == kind]
    fed: set[int] = set()
    struck = (r for r in campaign.log.rows if r.struck and rows and r.entries[-1].id > rows[0].id)
    for row in (*(row for row in rows if campaign.log.row(row.id)), *struck):
        for place, blow in enumerate(blows_of(row)):
            foe, name = _source(campaign, row, blow)
            monster = monster_of(foes.get(foe)) if blow.landed or row.later else None
            if not (monster and (printed := drain_in(_words_of(monster, name)))):
                continue
            if printed.feeds:
                yield from _feeding(campaign, rows, row, place, printed.drain, fed)
            if row.struck or not blow.landed:
                continue
            is_due, is_spared = True, False
            if printed.save:
                save = next((s for s in saves if _answers(*s, row, blow, name, printed)), None)
                saves = [other for other in saves if other is not save]
                is_due, is_spared = (
                    bool(save and not save[1].success),
                    bool(save and save[1].success),
                )
            mending, who = MendBlows(row.id, (place,)), blow.target
            if blow.drain and is_spared:
                offer = FightOffer(name, "Give back the max HP", "made the save after all")
                yield Reminder(who, offer, replace(mending, undrained=True))
            # A type that wasn't dealt as such leaves the amount to the GM.
            amount = replace(blow, drain=printed.drain).drained
            is_alive = MAX_HP.key in state.numbers(who) and not state.is_dead(who)
            if is_due and amount and is_alive and not blow.drain:
                offer = FightOffer(name, f"Lower max HP by {amount}", f"is drained by {name}")
                drain = replace(printed.drain, at_first=amount)
                yield Reminder(who, offer, replace(mending, drain=drain))


def _feeding(
    campaign: Campaign, rows: Sequence[Row], hit: Row, place: int, drain: Drain, fed: set[int]
) -> Iterator[Reminder]:
    """Offer the attacker's healing until they are next hurt, and mend it if the hit is corrected.

    `fed` has the healings that other hits account for.
    """
    who, name = _source(campaign, hit, blows_of(hit)[place])
    versions = (e.blows[place] for e in hit.entries if isinstance(e, Blows | BlowsMended))
    amounts = [replace(blow, drain=drain).drained * blow.landed for blow in versions]
    due = 0 if hit.struck else amounts[-1]
    since = [r for r in rows if r.id > hit.id and any(b.target == who for b in blows_of(r))]
    unhurt = list(takewhile(lambda row: isinstance(row.entry, Healed), since))
    own = [row for row in unhurt if row.entry.cause == Cause(name) and row.id not in fed]
    left, most = hit_points(campaign.state.foes.get(who)) or (0, 0)
    if healing := next((row for row in own if _amount_of(row.entry) in amounts), None):
        fed.add(healing.id)
        healed = blows_of(healing)[0].taken
        if most and healed != due and healed in amounts:
            label = f"Heal {due}, not {healed}" if due else f"Take back {healed} healing"
            mending = MendBlows(healing.id, amount=due) if due else Strike(about=healing.id)
            yield Reminder(who, FightOffer(name, label, f"fed by a corrected {name}"), mending)
    elif due and 0 < left < most and unhurt == since:
        offer = FightOffer(name, f"Heal {due}", f"feeds by {name}")
        yield Reminder(who, offer, Damage((who,), due, heals=True, cause=Cause(name)))


def _amount_of(healing: Entry) -> int | None:
    return healing.blows[0].rolled if isinstance(healing, Healed) else None


def _source(campaign: Campaign, row: Row, blow: Blow) -> tuple[str, str]:
    """Return the foe and the attack or ability that dealt this blow, where they are known."""
    if blow.swing:
        return blow.swing.attacker, blow.swing.name
    save = campaign.log.row(row.entry.save) if isinstance(row.entry, Wounded) else None
    cause = save.entry.cause if save else None
    return (cause.foe, cause.name) if cause else ("", "")


def _words_of(monster: "Monster", name: str) -> str:
    own = (one.text for one in monster.passages if one.bare_name == name and not one.attacks)
    return words_of_attack(monster, name) or next(own, "")


def _answers(save: Row, roll: Roll, hit: Row, blow: Blow, name: str, printed: PrintedDrain) -> bool:
    cause, request = save.entry.cause, roll.request
    is_theirs = roll.who == blow.target and not request.choice(OFFER)
    if isinstance(hit.entry, Wounded):
        return is_theirs and save.id == hit.entry.save
    is_asked = (request.choice("attribute"), request.target) == printed.save
    return is_theirs and is_asked and save.id > hit.id and (not cause or cause.name == name)
