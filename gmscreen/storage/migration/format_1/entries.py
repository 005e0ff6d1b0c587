"""This module gives its own kind to each entry of format 1, whose `what` and `amount`
meant many things.
"""

from datetime import datetime

import msgspec
from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import foe_changed, number_changes
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.fights.entries import Soaked, TurnsChanged
from gmscreen.campaign.rolls import Thrown
from gmscreen.campaign.saved import GM, Time
from gmscreen.dice.sources import Die
from gmscreen.games import chips
from gmscreen.storage.migration.format_1.rolls import new_roll, old_rules
from gmscreen.storage.migration.format_1.states import Plain

NOTES_TITLE = "Notes"
_WITHOUT_FIELDS: dict[str, type[Entry]] = {
    "note": e.Noted,
    "hide": e.Hidden,
    "reveal": e.Revealed,
    "adventure": e.AdventureBegan,
    "party": e.SheetsEdited,
    "rules": e.RulesChanged,
    "settings": e.SetUp,
}


def new_entry(
    old: Plain, changes: tuple[Change, ...], foes: dict[str, str], natural_20_fails: bool
) -> Entry:
    """`foes` are the names of those in the fight, before the entry or after it."""
    stamp = (old["id"], msgspec.convert(old["time"], Time))
    entry = _of_its_kind(stamp, old, changes, natural_20_fails)
    return replace(
        entry,
        who=entry.who or old.get("who", GM),
        about=old.get("about"),
        note=old.get("note", ""),
        secret=old.get("secret", False),
        thrown=tuple(map(_thrown, old.get("thrown", ()))),
        foes=tuple({who: foes[who] for who in map(foe_changed, changes) if who}.items()),
        changes=changes,
    )


def _of_its_kind(
    stamp: tuple[int, datetime], old: Plain, changes: tuple[Change, ...], natural_20_fails: bool
) -> Entry:
    what, amount, who = old.get("what", ""), old.get("amount", 0), old.get("who", GM)
    rolls = tuple(new_roll(roll, natural_20_fails) for roll in old.get("rolls", ()))
    match old["kind"]:
        case "roll":
            kind = old_rules(False).kind(rolls[0].request)
            group = rolls[0].request.party and kind.party == "each"
            return e.Rolled(*stamp, rolls=rolls, group=group, verdict=kind.verdict)
        case "follow-up":
            return e.FollowedUp(*stamp, roll=rolls[0])
        case "fix":
            return e.Fixed(*stamp, roll=rolls[0], given_back=amount, reread=rolls[0].who != who)
        case "strike":
            return e.Struck(*stamp, whole_row=what == "all")
        case "spend":
            return e.Spent(*stamp, key=what, amount=amount)
        case "adjust":
            return e.Adjusted(*stamp, key=what, amount=amount)
        case "deed":
            rule, _, word = what.partition(".")
            return _deed(stamp, rule, word, "")
        case "draw":
            return _deed(stamp, chips.NAME, "draw", chips.draw_title(who))
        case "advance":
            return _deed(stamp, chips.NAME, "advance", f"Advancement, {chips.HELD[what].label}")
        case "soak":
            return Soaked(*stamp, key=chips.HELD[what].key, damage=amount)
        case "chips":
            ends = {(n.after or 0) > (n.before or 0): n.who for n in number_changes(changes)}
            giver, taker = ends.get(False, GM), ends.get(True, GM if ends else who)
            return e.Passed(
                *stamp, key=chips.HELD[what].key, amount=amount, giver=giver, taker=taker
            )
        case "rest":
            return e.Rested(*stamp, length=what)
        case "sunrise":
            return e.SunRose(*stamp, day=amount)
        case "downtime":
            return e.DaysPassed(*stamp, days=amount, long_rests=old.get("rests", 0))
        case "session":
            return e.SessionBegan(*stamp, number=amount, title=what)
        case "rename":
            return e.SessionRenamed(*stamp, number=amount, title=what)
        case "join":
            return e.SessionJoined(*stamp, number=amount, title=what)
        case "notes":
            return e.PagesEdited(*stamp, title=NOTES_TITLE)
        case "turns":
            paths = (change[0].split("/") for change in old.get("changes", ()))
            fighters = {path[2] for path in paths if path[1] == "places"}
            return TurnsChanged(*stamp, fighters.pop() if len(fighters) == 1 else GM, change=what)
    return _WITHOUT_FIELDS[old["kind"]](*stamp)


def _deed(stamp: tuple[int, datetime], rule: str, word: str, title: str) -> Entry:
    label = {deed.name: deed.label for deed in old_rules(False).rule(rule).deeds}[word]
    return e.DeedDone(*stamp, rule=rule, deed=word, name=label, title=title or label)


def _thrown(old: Plain) -> Thrown:
    dice = msgspec.convert(old["dice"], tuple[Die, ...])
    dealt = tuple(chips.HELD[colour].key for colour in old.get("chips", ()))
    return Thrown(old["who"], dice, None if dealt else sum(die.face for die in dice), dealt)
