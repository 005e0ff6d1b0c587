"""This module offers what a Pathfinder strike lists beside its damage: the Athletics check of a
Grab, a Knockdown or a Push, or the condition of an ability such as a web trap.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Wounded
from gmscreen.campaign.fights.rows import blows_of, conditions_given
from gmscreen.campaign.fights.state import bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.save_words import sentences_of
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll, Strike
from gmscreen.play.fights.actions import Damage, Mark, Unmark
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import is_down
from gmscreen.rules.named_rolls import find_named_roll
from gmscreen.rules.roll_conditions import counts_a_secret
from gmscreen.text import folded

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster, Passage


class _Manoeuvre(NamedTuple):
    save: str
    """The check is against this save's DC."""
    success: str = ""
    critical: str = ""


_MANOEUVRES = {
    "Grab": _Manoeuvre("Fortitude", "Grabbed", "Restrained"),
    "Knockdown": _Manoeuvre("Reflex", "Prone", "Prone"),
    "Push": _Manoeuvre("Fortitude"),
}
_MANOEUVRE = re.compile(rf"(?i)(?:improved )?({'|'.join(_MANOEUVRES)})(?: [0-9]+ feet)?")
_NEEDS_NO_CHECK = re.compile(r"automatically Grabs|knocks the target")
"""Older books word a Grab, a Knockdown or a Push so."""
_EFFECTS = re.compile(r"\b(?:Damage|Effect) (.*)")
_ON_ANY_HIT = re.compile(
    r"(?:(?:A|Any) (?:creature|target) (?:that(?: is|['’]s) )?hit by [\w'’ -]+?"
    r"|(?:If|When) the [\w -]+? hits a creature with [\w'’ -]+, (?:that|the) (?:creature|target))"
    r" (?:is|becomes) (?P<condition>[a-z]+)\b(?! [0-9])(?P<rest>.*)"
)
_DOUBTS = re.compile(r"(?i)\b(?:sav(?:e|ing)|critical\w*|if|unless|smaller|larger|for [0-9])")
_ESCAPE = re.compile(r"\bEscape[^.]{0,40}?\bDC (?:is )?([0-9]+)")


def riders_after_hits(campaign: Campaign) -> Iterator[Reminder]:
    """Only a foe's latest strike of this turn can be followed up."""
    state = campaign.state
    rows = lately(campaign)[1] if state.foes else []
    latest = {b.swing.attacker: (row, b) for row in rows for b in blows_of(row) if b.swing}
    for foe, (row, blow) in latest.items():
        if not (blow.swing and blow.swing.hit and foe in state.foes):
            continue
        sheet = state.characters.get(blow.target)
        if not sheet or rulebook(state).fights.is_out(sheet) or is_down(state.numbers(foe)):
            continue
        if found := block_of(campaign, state.foes[foe]):
            hit = _HitWithRiders(
                campaign, row, [one for one in rows if one.id > row.id], foe, blow.target
            )
            for effect in effects_of_strike(found.monster, blow.swing.name):
                yield from hit.offers(found.monster, effect)


def effects_of_strike(monster: "Monster", name: str) -> list[str]:
    own = (p for p in monster.passages if p.is_strike and any(a.name == name for a in p.attacks))
    listed = _EFFECTS.search(next((passage.text for passage in own), ""))
    return re.split(r",? (?:plus|and|or) |, ", listed[1].rstrip(". ")) if listed else []


def is_offered(state: State, monster: "Monster", foe: str, target: str, effect: str) -> bool:
    """Say whether this effect of a strike gets an offer of its own after a hit."""
    if target not in state.characters:
        return False
    if name := _manoeuvre_in(monster, effect):
        return _athletics_against(state, foe, target, name) is not None
    own = _ability(monster, effect)
    return own is not None and condition_on_a_hit(own.text) in rulebook(state).fights.conditions


def manoeuvre_key(name: str, hit: Row, target: str) -> str:
    """Return what ties the check of a Grab, a Knockdown or a Push to its hit."""
    return f"{name} {hit.id} {target}"


def _ability(monster: "Monster", effect: str) -> "Passage | None":
    return next((p for p in monster.passages if folded(p.bare_name) == folded(effect)), None)


def _manoeuvre_in(monster: "Monster", effect: str) -> str:
    """Return Grab, Knockdown or Push, if this effect is one that takes a check."""
    named, own = _MANOEUVRE.fullmatch(effect), _ability(monster, effect)
    return named[1].capitalize() if named and not (own and _NEEDS_NO_CHECK.search(own.text)) else ""


def _athletics_against(
    state: State, foe: str, target: str, manoeuvre: str
) -> tuple[RollRequest, bool] | None:
    """Return the check, and whether its DC counts a secret, unless a number for it is missing."""
    book = rulebook(state)
    athletics = find_named_roll(book, "Athletics")
    save = find_named_roll(book, _MANOEUVRES[manoeuvre].save, True)
    if not (athletics and save and "athletics" in dict(state.foes[foe].bonuses)):
        return None
    try:
        defence = rolling.aim(book, state, target, save.request)
    except Refusal:
        return None
    dc = 10 + sum(term.points for term in defence.terms)
    return replace(athletics.request, target=dc), counts_a_secret(defence)


def condition_on_a_hit(text: str) -> str:
    """Return the condition that an ability gives with every hit, with no save and no set length."""
    found = _ON_ANY_HIT.fullmatch(first := sentences_of(text)[0].strip())
    return found["condition"].capitalize() if found and not _DOUBTS.search(first, 2) else ""


class _HitWithRiders(NamedTuple):
    campaign: Campaign
    row: Row
    later: list[Row]
    foe: str
    target: str

    def offers(self, monster: "Monster", effect: str) -> Iterator[Reminder]:
        if name := _manoeuvre_in(monster, effect):
            yield from self._manoeuvre(name)
        elif own := _ability(monster, effect):
            yield from self._condition_of(own.bare_name, own.text)

    def _condition_of(self, ability: str, text: str) -> Iterator[Reminder]:
        """The DC goes in an aside, since the players see a condition's words."""
        words = condition_on_a_hit(text)
        if words in rulebook(self.campaign.state).fights.conditions and self._lacks(words):
            escape = f"Escape DC {found[1]}" if (found := _ESCAPE.search(text)) else ""
            proviso = escape or "as its block describes"
            offer = FightOffer(words, f"Add {words}", f"was hit by {ability}", proviso=proviso)
            yield Reminder(self.target, offer, replace(self._mark(words), aside=escape))

    def _manoeuvre(self, name: str) -> Iterator[Reminder]:
        key, rules = manoeuvre_key(name, self.row, self.target), _MANOEUVRES[name]
        rolls = ((row, row.roll_of(self.foe)) for row in self.later)
        made = [(row, roll) for row, roll in rolls if roll and roll.request.choice(OFFER) == key]
        if not made:
            is_lying = is_down(self.campaign.state.numbers(self.target))
            if self._lacks(rules.success) and not (is_lying and name == "Knockdown"):
                yield from self._check(name, key)
            return
        row, roll = made[-1]
        is_critical = roll.reached == "critical success"
        due = rules.critical if is_critical else rules.success if roll.success else ""
        yield from self._conditions(name, due)
        if name == "Knockdown":
            yield from self._fall(row, is_critical)
            state = self.campaign.state
            is_up = not bears(state.foes[self.foe].conditions, "Prone")
            if roll.reached == "critical failure" and is_up and row is self.later[-1]:
                offer = FightOffer("Prone", "Add Prone", "critically failed its Knockdown")
                yield Reminder(self.foe, offer, Mark((self.foe,), "Prone", secret=row.secret))

    def _check(self, name: str, key: str) -> Iterator[Reminder]:
        state, against = self.campaign.state, _MANOEUVRES[name].save
        if not (found := _athletics_against(state, self.foe, self.target, name)):
            return
        athletics, has_secret_dc = found
        request, is_secret = athletics.having(**{OFFER: key}), self.row.secret or has_secret_dc
        check = MakeRoll(request, self.foe, cause=Cause(name, self.foe), secret=is_secret)
        reason = f"can use {name} on {state.name(self.target)}"
        offer = FightOffer(key, "Athletics", reason, request, proviso=f"their {against} DC")
        yield Reminder(self.foe, offer, check)

    def _conditions(self, name: str, due: str) -> Iterator[Reminder]:
        """Offer what the check gives, once whatever it gave before a correction has gone."""
        state, rules = self.campaign.state, _MANOEUVRES[name]
        for words in {rules.success, rules.critical} - {due}:
            if self._has_marked(words) and bears(state.characters[self.target].conditions, words):
                offer = FightOffer(words, f"⚠ Remove {words}", f"has a changed {name}")
                yield Reminder(self.target, offer, Unmark((self.target,), words))
                return
        if due and self._lacks(due):
            mark = self._mark(due)
            if name == "Grab" and self.foe in state.turns.places:
                mark = replace(mark, until="turn end", whose=self.foe)
            offer = FightOffer(due, f"Add {due}", f"is caught by {name}")
            yield Reminder(self.target, offer, mark)

    def _fall(self, check: Row, is_critical: bool) -> Iterator[Reminder]:
        cause = Cause("Knockdown", self.foe)
        wounds = (r for r in self.later if isinstance(r.entry, Wounded) and r.id > check.id)
        dealt = next((row for row in wounds if row.entry.cause == cause), None)
        if is_critical and not dealt:
            harm = Damage((self.target,), "1d6", damage_type="bludgeoning", cause=cause)
            offer = FightOffer("Knockdown", "Deal 1d6 bludgeoning", "falls hard")
            yield Reminder(self.target, offer, replace(harm, secret=self.row.secret))
        elif dealt and not is_critical:
            offer = FightOffer("Knockdown", "⚠ Take back its damage", "has a changed Knockdown")
            yield Reminder(self.target, offer, Strike(about=dealt.id))

    def _mark(self, words: str) -> Mark:
        """It belongs to the hit, unless that was in an earlier session."""
        about = self.row.id if self.campaign.log.row(self.row.id) else None
        return Mark((self.target,), words, about=about, secret=self.row.secret)

    def _has_marked(self, words: str) -> bool:
        return any(one.words == words for one in conditions_given(self.row, self.target))

    def _lacks(self, words: str) -> bool:
        """What was marked and then removed, as by an Escape, isn't offered again."""
        borne = self.campaign.state.characters[self.target].conditions
        return not (words and (bears(borne, words) or self._has_marked(words)))
