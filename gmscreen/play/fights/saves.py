"""Which rolls are saves, and how much of some damage each who rolled one takes."""

from gmscreen.campaign.fights.entries import Scale
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Damage
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP

SAVE = "save"


def can_be_hurt(state: State, row: Row) -> list[str]:
    """Return those in this row's save who have hit points. Any group's roll may serve as one."""
    rolls = (r for r in row.rolls if _is_for_each(row) or _is_save(state, row, r))
    return [r.who for r in rolls if r.success is not None and HP.key in state.numbers(r.who)]


def share_after(save: Roll | None, saved: Scale) -> Scale:
    """Return what one takes after this save, where those who make it take `saved`."""
    return saved if save and save.success else "whole"


def shares_after_saves(campaign: Campaign, damage: Damage) -> tuple[dict[str, Scale], int | None]:
    """Return each target's share of the damage, and the row of the latest save that counted."""
    if damage.saved == "whole":
        return dict.fromkeys(damage.targets, "whole"), None
    if damage.heals:
        raise Refusal("A save halves only damage.")
    rows = {
        who: _latest_save(campaign, who) if damage.save is None else campaign.log.row(damage.save)
        for who in damage.targets
    }
    saves = {who: row.roll_of(who) if row else None for who, row in rows.items()}
    if not any(saves.values()):
        nobody = "none of them has" if rows.keys() - {damage.targets[0]} else "they haven't"
        raise Refusal(f"Half is for those who made their save, and {nobody} rolled one.")
    shares = {who: share_after(save, damage.saved) for who, save in saves.items()}
    return shares, max(row.id for row in rows.values() if row)


def _latest_save(campaign: Campaign, who: str) -> Row | None:
    for row in reversed(campaign.log.rows):
        roll = None if row.struck else row.roll_of(who)
        if roll and roll.success is not None and _is_save(campaign.state, row, roll):
            return row
    return None


def _is_save(state: State, row: Row, roll: Roll) -> bool:
    """Under a rule that has no roll called a save, a roll that each of the party made is one."""
    rule = rulebook(state).known.get(roll.request.rule)
    has_saves = rule is not None and any(kind.name == SAVE for kind in rule.rolls)
    return roll.request.kind == SAVE if has_saves else _is_for_each(row)


def _is_for_each(row: Row) -> bool:
    return row.is_group and row.verdict() is None
