"""This module works out the XP of a fight: what its foes are worth, and what the party has earned
by its end.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen.binder.pages import BinderPage
from gmscreen.campaign.entries import Adjusted, Rested
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnsChanged
from gmscreen.campaign.fights.rows import deaths_in
from gmscreen.campaign.fights.state import DEAD, Foe, bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import AdjustParty
from gmscreen.play.fights.actions import JoinFight, Traits
from gmscreen.play.fights.blocks import bestiary_of, block_of, with_block, worth_of
from gmscreen.play.handlers.setup import counter_presets
from gmscreen.refusal import Refusal
from gmscreen.rules.health import is_down
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import capitalised

_ROWS_SEARCHED, _SESSIONS_SEARCHED = 500, 2
_USUAL_PARTY = 4


class Award(NamedTuple):
    total: int | None
    """This is what is shared out, unless the game gives its XP to each PC."""
    action: AdjustParty
    for_all: int
    """The total, or else each PC's XP, if the foes who didn't fall count too."""
    worth: dict[str, int]
    """This is the XP of each foe who didn't fall, by its name."""


class XpSum(NamedTuple):
    total: int = 0
    uncounted: tuple[str, ...] = ()
    """It leaves out the foes with these names."""


def xp_sum(groups: Iterable[tuple[str, int | None, int | str]]) -> XpSum:
    """Add up each name's XP and count. There is no sum while a count is yet to be rolled."""
    total, uncounted = 0, []
    for name, xp, count in groups:
        if xp is None:
            uncounted.append(name)
        elif isinstance(count, str):
            return XpSum()
        else:
            total += xp * count
    return XpSum(total, tuple(dict.fromkeys(uncounted)))


def prepared_xp(campaign: Campaign, fight: JoinFight) -> XpSum:
    if not bestiary_of(campaign).is_ready():
        return XpSum()
    try:
        foes = [with_block(campaign, g, fight.page) for g in fight.newcomers if not g.character]
    except Refusal:
        return XpSum()
    return xp_sum((capitalised(foe.kind), xp_in(foe.traits), foe.count) for foe in foes)


def xp_in(traits: Traits) -> int | None:
    xp = dict(traits.details).get("xp")
    return xp if isinstance(xp, int) else None


def award_for(campaign: Campaign, row: Row) -> Award | None:
    """Return the party's equal shares for a fight's end, until they have been given XP since."""
    party, book = campaign.state.party(), rulebook(campaign.state)
    earned = row.entry.xp if isinstance(row.entry, FightEnded) else 0
    # XP that goes by level is what each of four PCs earns.
    times = _USUAL_PARTY if book.fights.xp_by_level else 1
    total = earned * times
    # Foes who gave up earn nothing by themselves, but the GM is asked about them.
    is_open = isinstance(row.entry, FightEnded) and row.entry.uncounted
    shares = len({*party, *(_died_in(campaign, row) if book.fights.xp_by_level else ())})
    if not party or (total < shares and not is_open):
        return None
    field = book.words.get("xp")
    since = takewhile(lambda later: later.id > row.id, _recent_rows(campaign))
    gains = (r.entry for r in since if isinstance(r.entry, Adjusted))
    if field and any(gain.key == field.key and gain.party for gain in gains):
        return None
    action = _giving(book, total // shares)
    foes = (*_removed(row.entry), *_taken_out(campaign, before=row.id))
    standing = [(foe.name, foe.xp) for foe in foes if foe.xp and not _is_beaten(foe)]
    whole = earned + sum(xp for _, xp in standing)
    if book.fights.xp_by_level:
        return Award(None, action, whole * times // shares, dict(standing))
    return Award(total, action, whole, dict(standing))


def hazard_awards(state: State, page: BinderPage) -> Iterator[tuple[str, AdjustParty]]:
    """Yield the name of each hazard on the page, and each PC's XP for getting past it."""
    book = rulebook(state)
    for part in page.stretches if book.fights.xp_by_level else ():
        for monster in part.monsters if "hazard" in part.folded_text else ():
            if monster.rank.startswith("Hazard") and (xp := worth_of(monster, state)):
                each = xp * _USUAL_PARTY // (len(state.party()) or _USUAL_PARTY)
                yield monster.name, replace(_giving(book, each), aside=monster.name)


def was_awarded(campaign: Campaign, hazard: str) -> bool:
    """Say whether the party has lately had XP for it, by itself or with the rest of a fight."""
    key, is_paid = _giving(rulebook(campaign.state), 0).number, False
    for row in _recent_rows(campaign):
        if isinstance(gain := row.entry, Adjusted) and gain.party and gain.key == key:
            if gain.aside == hazard:
                return True
            is_paid = True
        elif is_paid and isinstance(row.entry, FightEnded):
            foes = (*_removed(row.entry), *_taken_out(campaign, before=row.id))
            blocks = (block_of(campaign, foe) for foe in foes if foe.xp and _is_beaten(foe))
            if any(block and block.monster.name == hazard for block in blocks):
                return True
            is_paid = False
    return False


def _giving(book: Rulebook, each: int) -> AdjustParty:
    field = book.words.get("xp")
    return AdjustParty(field.key if field else counter_presets(book)[0], each)


def _died_in(campaign: Campaign, ending: Row) -> Iterator[str]:
    """Yield the PCs who have died since this fight began. The fight was no harder for that."""
    for row in _recent_rows(campaign):
        yield from deaths_in(row)
        if row.id < ending.id and isinstance(row.entry, FightBegan | FightEnded):
            return


def latest_ending(campaign: Campaign) -> Row | None:
    """Return the end of the last fight, unless a rest or another fight has come since."""
    for row in _recent_rows(campaign):
        if isinstance(row.entry, FightBegan | FightEnded | Rested):
            return row if isinstance(row.entry, FightEnded) else None
    return None


def _recent_rows(campaign: Campaign) -> Iterator[Row]:
    """Yield the standing rows, newest first. An evening often ends before its XP is shared."""
    numbers = range(campaign.session_number, 0, -1)[:_SESSIONS_SEARCHED]
    rows = (row for number in numbers for row in reversed(campaign.log_of(number).rows))
    return (row for row in islice(rows, _ROWS_SEARCHED) if not row.struck)


def earned_xp(campaign: Campaign) -> XpSum:
    """Return the sum for the foes who are down, with those who were taken out while down."""
    foes = (*campaign.state.foes.values(), *_taken_out(campaign))
    wholes = (foe for foe in foes if foe.xp or not foe.part_of)
    earned = xp_sum((foe.name, foe.xp if _is_beaten(foe) else None, 1) for foe in wholes)
    fights = rulebook(campaign.state).fights
    return earned if earned.total or fights.xp_by_level or fights.xp_by_challenge else XpSum()


def _is_beaten(foe: Foe) -> bool:
    """A hazard with no hit points of its own can only be marked."""
    return is_down(foe.numbers) or bears(foe.conditions, DEAD)


def _taken_out(campaign: Campaign, before: float = inf) -> Iterator[Foe]:
    """Yield the foes who left the fight in hand, or the one that ended in the row `before`."""
    for entry in (entry for entry in campaign.newest_first() if entry.id < before):
        if isinstance(entry, FightBegan | FightEnded):
            return
        if isinstance(entry, TurnsChanged) and entry.about is None:
            yield from _removed(entry)


def _removed(entry: Entry) -> Iterator[Foe]:
    for change in entry.changes:
        if change.after is None and change.path.rpartition("/")[0] == "foes":
            yield msgspec.convert(change.before, Foe)
