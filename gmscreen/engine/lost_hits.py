"""This module offers to strike out the rows that came of a hit, once a correction has changed it.

Those are its save with what that brought, a Knockdown's fall, and its persistent damage so far.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Attacked, Marked, Wounded
from gmscreen.campaign.fights.rows import blows_of, conditions_given
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.engine.riders import manoeuvre_key
from gmscreen.play.actions import Strike
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.fights.this_turn import recent_entries
from gmscreen.rules.fights import OFFER, FightOffer


def after_lost_hits(campaign: Campaign) -> Iterator[Reminder]:
    log = campaign.log
    for row_id in sorted({entry.about for entry in recent_entries(campaign) if entry.about}):
        row, place = log.row(row_id), log.position(row_id)
        if not (row and place is not None and isinstance(row.entry, Attacked)):
            continue
        before = [*takewhile(lambda r: isinstance(r.entry, Attacked), log.rows[place::-1])]
        later = [one for one in log.rows[place + 1 :] if not one.struck]
        swings = ((b.target, b.swing) for b in row.entry.blows if b.swing and b.landed)
        for who, attack in dict.fromkeys((w, Cause(s.name, s.attacker)) for w, s in swings):
            sheet, rows = campaign.state.sheet(who), list[Row]()
            borne = {one.words for one in sheet.conditions} if sheet else set()
            if not _hits([row], attack, who):
                rows += _needless_save(before, later, attack, who)
                rows += _fall(row, later, attack.foe, who)
            rows += _persistent_damage(row, later, who, borne)
            if sheet and rows:
                label = f"⚠ Take back what followed {attack.name}"
                offer = FightOffer(f"{row.id} {attack.name}", label, "has a changed hit")
                ids = sorted({one.id for one in rows}, reverse=True)
                yield Reminder(who, offer, None, steps=tuple(Strike(about=one) for one in ids))


def _hits(rows: list[Row], attack: Cause, who: str) -> int:
    blows = (b for row in rows if not row.struck for b in blows_of(row) if b.target == who)
    swings = (blow.swing for blow in blows if blow.swing and blow.landed)
    return sum(Cause(swing.name, swing.attacker) == attack for swing in swings)


def _needless_save(before: list[Row], later: list[Row], attack: Cause, who: str) -> list[Row]:
    """Return the first save that no hit is left to account for, with the rows that applied it."""
    saves = [r for r in later if r.entry.cause == attack and [one.who for one in r.rolls] == [who]]
    for number, save in enumerate(saves, 1):
        if number > _hits([*before, *(r for r in later if r.id < save.id)], attack, who):
            return [save, *(r for r in later if _follows_from(r, save) and _is_only_for(r, who))]
    return []


def _follows_from(row: Row, save: Row) -> bool:
    entry = row.entry
    is_its_damage = isinstance(entry, Wounded) and entry.save == save.id
    return is_its_damage or (entry.cause is not None and entry.cause.save == save.id)


def _is_only_for(row: Row, who: str) -> bool:
    if isinstance(row.entry, Marked):
        return row.entry.bearers == (who,)
    return [blow.target for blow in blows_of(row)] == [who]


def _fall(hit: Row, later: list[Row], foe: str, who: str) -> list[Row]:
    key, cause = manoeuvre_key("Knockdown", hit, who), Cause("Knockdown", foe)
    own = [row for row in later if row.entry.cause == cause]
    return [
        fall
        for check, fall in pairwise(own)
        if any(roll.request.choice(OFFER) == key for roll in check.rolls)
        and _is_only_for(fall, who)
    ]


def _persistent_damage(hit: Row, later: list[Row], who: str, borne: set[str]) -> list[Row]:
    """Return the damage that was dealt for a condition which the hit no longer gives."""
    marks = (one for one in hit.later if isinstance(one, Marked) and who in one.bearers)
    once = {words for mark in marks for words in mark.by_degree or ()}
    kept = set() if hit.struck else {one.words for one in conditions_given(hit, who)}
    causes = {Cause(words) for words in once - kept - borne}
    return [row for row in later if row.entry.cause in causes and _is_only_for(row, who)]
