"""Wounds and soaks, and the handlers of all that fights do."""

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fight_entries import Soaked, TurnsChanged
from gmscreen.play import fight_actions as a
from gmscreen.play.draft import CampaignDraft, Handlers
from gmscreen.play.handlers import turns
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP


def damage(draft: CampaignDraft, action: a.Damage) -> Entry:
    if HP.key not in draft.state.numbers(action.id):
        raise Refusal(f"{draft.state.name(action.id)} has no hit points yet.")
    if not action.amount:
        raise Refusal("0 hit points change nothing.")
    draft.shift(action.id, HP, -action.amount)
    return TurnsChanged(
        *draft.stamp, action.id, change="damage" if action.amount > 0 else "healing"
    )


def soak(draft: CampaignDraft, action: a.Soak) -> Entry:
    require_between("Damage", action.damage, 1, MAX_AMOUNT)
    armour = draft.book.soak(action.choice)
    draft.pay(action.who, armour.field, 1)
    taken = max(0, action.damage - draft.roll(action.who, armour.dice))
    draft.shift(action.who, HP, -taken)
    return Soaked(*draft.stamp, action.who, key=armour.field.key, damage=action.damage)


HANDLERS: Handlers = {
    a.JoinFight: turns.join_fight,
    a.RollInitiative: turns.roll_initiative,
    a.EditFighter: turns.edit_fighter,
    a.LeaveFight: turns.leave_fight,
    a.StepTurn: turns.step_turn,
    a.Damage: damage,
    a.Soak: soak,
}
