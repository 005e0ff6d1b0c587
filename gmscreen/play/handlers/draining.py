"""This module handles a game's conditions that cost hit points by level, as Drained does."""

from msgspec.structs import replace

from gmscreen.campaign.fights.state import LOWERED, Condition, lowered_by
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.blocks import level_of
from gmscreen.rules.fights import Harm
from gmscreen.rules.health import HP


def sized_for(draft: CampaignDraft, who: str, condition: Condition) -> Condition:
    """Return the condition with what it takes from this bearer's maximum."""
    fights = draft.book.fights
    name, value = fights.value_in(condition.words) or ("", 0)
    if not (field := fights.draining.get(name)):
        return condition
    foe = draft.state.foes.get(who)
    level = level_of(draft.campaign, foe) if foe else draft.value(who, field)
    return condition if level is None else replace(condition, lowers=max(1, level) * value)


def lose_hit_points(
    draft: CampaignDraft, who: str, had: list[Condition], now: list[Condition]
) -> None:
    """Take what the condition has just grown by. It is no damage, so nothing shields from it."""
    before, after = (
        lowered_by([c for c in each if not c.words.startswith(LOWERED)]) for each in (had, now)
    )
    if after > before and draft.state.numbers(who).get(HP.key):
        lost = -draft.shift(who, HP, before - after)
        if not draft.value(who, HP):
            draft.book.fights.on_damage(draft, who, Harm(lost, 0, False, True, False))


def follow_levels(draft: CampaignDraft) -> None:
    for who, sheet in draft.state.characters.items():
        if any(c.lowers for c in sheet.conditions):
            draft.edit(who, conditions=tuple(sized_for(draft, who, c) for c in sheet.conditions))
