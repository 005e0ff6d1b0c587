"""This module handles rerolling the dice of damage, with a follow-up that its game
allows for that.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import BlowsMended, Wounded
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import AppliedFollowUp, Roll
from gmscreen.campaign.rows import Row
from gmscreen.dice import notation
from gmscreen.dice.sources import Answer, KeptDice, SaidTotal
from gmscreen.games.registry import rulebook
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import MendBlows, RerollDamage
from gmscreen.play.handlers.mended_blows import mend_blows
from gmscreen.refusal import Refusal
from gmscreen.rules import free, rolling
from gmscreen.rules.draft import Draft
from gmscreen.rules.judging import judged
from gmscreen.rules.rerolls import rerolled
from gmscreen.rules.rule_set import FollowUpKind, Step
from gmscreen.rules.rulebook import Rulebook


def reroll_damage(draft: CampaignDraft, action: RerollDamage) -> Entry:
    book, row = draft.book, _damage_row(draft.campaign, action.about)
    kind = next((kind for kind in _kinds(book) if kind.name == action.follow_up), None)
    if kind is None or kind.reroll is None:
        raise Refusal(f"This campaign's rules have no “{action.follow_up}” for damage.")
    roll = _as_a_roll(book, draft, row, action.who, kind)
    taken = kind.take(draft, roll, Step(kind.name))
    taken = rerolled(book, roll, taken, kind.reroll, draft.dice)
    after = judged(book, replace(roll, follow_ups_taken=(taken,)))
    if after.total == roll.total:
        kept = BlowsMended(*draft.stamp, about=row.id, blows=blows_of(row), moved=moves_in(row))
        return replace(kept, who=action.who, how="reroll")
    # The new dice are then put to the row as a change of its faces would be.
    draft.dice = KeptDice(_answers(roll, taken) or [SaidTotal(after.total or 0)])
    mended = mend_blows(draft, MendBlows(row.id, new_faces=True))
    return replace(mended, who=action.who, how="reroll")


def damage_rerolls(campaign: Campaign, row: Row) -> Iterator[tuple[str, RerollDamage]]:
    """Yield each reroll of this row's damage that a PC can pay for, with its name.

    Damage that only the party took was rolled by someone else, so it has none.
    """
    book, party = rulebook(campaign.state), campaign.state.party()
    may_be_theirs = _has_dice(row) and not all(_is_pc(campaign, b.target) for b in blows_of(row))
    for kind in _kinds(book) if may_be_theirs else ():
        for who in party:
            with suppress(Refusal):
                draft = Draft(campaign.state, KeptDice(()))
                taken = kind.take(draft, _as_a_roll(book, draft, row, who, kind), Step(kind.name))
                yield taken.name, RerollDamage(who, kind.name, row.id)


def _is_pc(campaign: Campaign, who: str) -> bool:
    character = campaign.state.characters.get(who)
    return character is not None and not character.npc


def _answers(roll: Roll, taken: AppliedFollowUp) -> list[Answer]:
    """Return the faces as they now stand, in the order that the dice are thrown."""
    if len(taken.replaces) == len(taken.dice) == 1:
        return [taken.dice[0] if n in taken.replaces else die for n, die in enumerate(roll.dice)]
    return [*taken.dice]


def _kinds(book: Rulebook) -> list[FollowUpKind]:
    return [kind for rule in book.games for kind in rule.follow_ups if "damage" in kind.also]


def _has_dice(row: Row) -> bool:
    is_damage = isinstance(row.entry, Wounded) and not row.struck
    return is_damage and not blows_of(row)[0].notation.isdecimal()


def _damage_row(campaign: Campaign, about: int | None) -> Row:
    rows = (row for row in reversed(campaign.log.rows) if about in (None, row.id))
    row = next((row for row in rows if isinstance(row.entry, Wounded) and not row.struck), None)
    if row is None or not _has_dice(row):
        raise Refusal("Only damage that was rolled in this session can be rerolled.")
    return row


def _as_a_roll(book: Rulebook, draft: Draft, row: Row, who: str, kind: FollowUpKind) -> Roll:
    """Return the damage as the free roll that it is, with the rerolls that they have paid for."""
    blow = blows_of(row)[0]
    roll = rolling.aim(book, draft.state, who, free.free_request(notation.parse(blow.notation)))
    theirs = (
        e for e in row.later if isinstance(e, BlowsMended) and (e.who, e.how) == (who, "reroll")
    )
    roll = replace(
        roll,
        dice=blow.dice,
        said_total=None if blow.dice else SaidTotal(blow.rolled or 0),
        follow_ups_taken=tuple(AppliedFollowUp(kind.name, "") for _ in theirs),
    )
    return judged(book, roll)
