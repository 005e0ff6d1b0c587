"""This module works out how damage dice can follow the hit or the save that came before them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gmscreen.binder.die_names import without_ones
from gmscreen.campaign.fights.entries import Blow, Scale, SpellCast, TurnPassed, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.play.fights.actions import Damage, Mark, MendBlows
from gmscreen.play.fights.damage_types import type_named
from gmscreen.play.fights.saves import can_be_hurt
from gmscreen.rules import free
from gmscreen.text import folded

_ROWS_BACK = 10


def save_before(campaign: Campaign, row: Row) -> Row | None:
    """Return the save that came just before these plain dice, whose damage they may be."""
    roll = row.rolls[0] if len(row.rolls) == 1 and not row.struck else None
    if roll is None or roll.request.rule != free.NAME or roll.success is not None:
        return None
    if row.entry.cause and not row.entry.cause.damage:
        return None  # Its stat block says that they are something else, such as rounds.
    earlier = (r for r in campaign.log.rows[:-_ROWS_BACK:-1] if r.id < row.id and not r.struck)
    before = next(earlier, None)
    savers = can_be_hurt(campaign.state, before) if before else []
    if roll.request.choice("bump"):  # A player doesn't spend a chip to hurt the party.
        savers = [who for who in savers if who not in campaign.state.party()]
    return before if savers else None


def amount_to_deal(row: Row) -> str:
    """Return `4 force` for dice from a stat block that were rolled without a target."""
    cause, roll = row.entry.cause, row.rolls[0] if len(row.rolls) == 1 else None
    if not (cause and cause.damage and roll) or row.struck or roll.request.rule != free.NAME:
        return ""
    total = max(0, roll.total or 0) if roll.success is None else 0
    return f"{total} {type_named(cause.damage)}".strip() if total else ""


def can_join(
    campaign: Campaign, row: Row, who: str, ability: str = "", only_with: Sequence[str] = ()
) -> bool:
    """Say whether dice of this foe's ability can still be part of the row's hit or damage.

    They can't once the turn has passed or the foe has cast something else. `only_with` has the
    names of all that they can be part of, where that is known.
    """
    since = list(takewhile(lambda entry: entry.id > row.id, campaign.newest_first()))
    steps = sum(-1 if e.backwards else 1 for e in since if isinstance(e, TurnPassed))
    casts = (e for e in since if isinstance(e, SpellCast) and e.who == who)
    if steps > 0 or any(folded(cast.spell) != folded(ability) for cast in casts):
        return False
    names = [blow.swing.name for blow in blows_of(row) if blow.swing]
    names = names or ([row.entry.cause.name] if row.entry.cause else [])
    return not only_with or {*map(folded, names)} <= {*map(folded, only_with)}


def damage_offers(
    campaign: Campaign,
    shown: Row | None,
    who: str,
    dice: str,
    saved: Scale | None,
    ability: str = "",
    only_with: Sequence[str] = (),
) -> Iterator[Damage | MendBlows]:
    """Yield the ways in which a foe's damage dice can follow the row that is on the stage.

    They can join its own hit. If they come of a save, they can be dealt to those who rolled it, or
    join the damage that those have just taken.
    """
    if shown is None or shown.struck:
        return
    is_after_save = isinstance(shown.entry, Wounded) and shown.entry.save is not None
    follows = (saved and is_after_save) or (_hits_by(shown, who) and len(blows_of(shown)) == 1)
    if follows and can_join(campaign, shown, who, ability, only_with):
        yield MendBlows(shown.id, more=dice)
    # A foe can be caught by a save that it calls for, as in its own fireball.
    is_own = shown.entry.cause is not None and shown.entry.cause.foe == who
    savers = tuple(w for w in can_be_hurt(campaign.state, shown) if w != who or is_own)
    if saved and savers:
        yield Damage(savers, dice, saved=saved, save=shown.id, secret=shown.secret)


def other_damage(shown: Row | None, who: str, usual: str, dice: str) -> Iterator[MendBlows]:
    """Yield the change of this foe's hits to the dice that its block gives after an `or`."""
    blows = blows_of(shown) if shown and not shown.struck else ()
    hits = _hits_by(shown, who) if shown and blows else []
    places = [n for n, b in enumerate(blows) if b in hits and swapped(b.notation, usual, dice)]
    if shown and places:
        yield MendBlows(shown.id, tuple(places), instead=(usual, dice))


def swapped(damage: str, old: str, new: str) -> str:
    """Return the damage with a new part for its old one, or nothing if it has no such part."""
    old, new = without_ones(old), without_ones(new)
    changed, count = re.subn(rf"(?<![^+])(?:1(?=d))?{re.escape(old)}(?![^+])", new, damage, count=1)
    return changed if count else ""


def lasting_damage(shown: Row | None, who: str, kind: str, dice: str) -> Iterator[Mark]:
    """Yield the condition that persistent damage marks on each whom this foe has just hit."""
    if shown is None or shown.struck:
        return
    words = f"{kind} {dice}", f"{kind} {_doubled(dice)}"
    for blow in _hits_by(shown, who):
        yield Mark((blow.target,), words[blow.critical], about=shown.id, by_degree=words)


def _doubled(dice: str) -> str:
    """Return `1d4×2+2` for `1d4+1`, since a critical hit doubles the result and not the dice."""
    return re.sub(
        r"[0-9]*d[0-9]+|([0-9]+)",
        lambda term: str(2 * int(term[1])) if term[1] else f"{term[0]}×2",
        dice,
    )


def _hits_by(row: Row, who: str) -> list[Blow]:
    return [b for b in blows_of(row) if b.swing and b.swing.attacker == who and b.landed]
