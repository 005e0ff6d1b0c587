"""What a roll would need and its chance, for one character or the party, as a button shows them."""

from itertools import islice
from typing import NamedTuple

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Ask
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules import odds
from gmscreen.rules.odds import percent
from gmscreen.rules.rule_set import RollKind
from gmscreen.text import signed

RECENT_TARGETS = 4
_ENTRIES_SEARCHED = 500


class Prospect(NamedTuple):
    title: str = ""
    """The roll's name in the log."""
    number: str = ""
    """Its target or, where it has none, what is added to the dice."""
    chance: str = ""
    refusal: str = ""


def prospect(state: State, action: MakeRoll | PartyRoll) -> Prospect:
    book = rulebook(state)
    try:
        rolls = aimed_rolls(state, action)
    except Refusal as refusal:
        return Prospect(refusal=str(refusal))
    first = rolls[0]
    if isinstance(action, PartyRoll) and book.kind(action.ask).party == "each":
        together = percent(odds.party_chance(book, rolls))
        each = sorted(c for roll in rolls if (c := odds.chance(book, roll)) is not None)
        ends = "–".join(dict.fromkeys(map(percent, each[:1] + each[-1:])))
        named = "" if action.ask.target is None else str(action.ask.target)
        return Prospect(first.title, named, together or ends.replace("%–", "–"))
    added = signed(sum(term.points for term in first.terms)) if first.terms else ""
    roller = f", rolled by {state.name(first.who)}" if isinstance(action, PartyRoll) else ""
    # Where every attribute meets one target, what tells their buttons apart is what each adds.
    adds = first.ask.choice("attribute") and first.ask.target is None and not first.under
    number = added if first.target is None or adds else str(first.target)
    return Prospect(first.title + roller, number, percent(odds.chance(book, first)))


def is_complete(kind: RollKind, ask: Ask) -> bool:
    """Whether it can be rolled without asking the GM anything."""
    chosen = all(ask.choice(c.name) or c.default for c in kind.choices if c.required)
    return chosen and not (kind.needs_target and ask.target is None)


def has_options(kind: RollKind, ask: Ask, for_party: bool) -> bool:
    is_open = any(not ask.choice(choice.name) for choice in kind.choices)
    return bool(kind.takes) or is_open or (for_party and kind.party == "each")


def recent_targets(campaign: Campaign, who: str | None, ask: Ask) -> list[int]:
    """Theirs, or anyone's. In order of size, so that using one doesn't move it."""
    targets: set[int] = set()
    for entry in islice(campaign.newest_first(), _ENTRIES_SEARCHED):
        for roll in entry.all_rolls():
            theirs = roll.ask
            same = (theirs.rule, theirs.kind) == (ask.rule, ask.kind) and who in (None, roll.who)
            if same and theirs.target is not None:
                targets.add(theirs.target)
            if len(targets) == RECENT_TARGETS:
                return sorted(targets)
    return sorted(targets)
