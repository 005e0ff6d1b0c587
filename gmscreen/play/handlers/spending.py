"""Gaining and spending outside a roll: corrections, unseen rolls, deeds and chips."""

from gmscreen.campaign.state import GM
from gmscreen.games import CHIPS, DEEDS, RULES, fields_in_use, require_in_use
from gmscreen.games.chips import HELD
from gmscreen.play.actions import Adjust, Advance, DoDeed, MoveChips, Soak, Spend
from gmscreen.play.handlers.turns import take_damage, win_tie
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import chips
from gmscreen.rules.draft import Draft, Facts
from gmscreen.rules.fields import Field

MAX_AMOUNT = 1_000_000


def spend(draft: Draft, action: Spend) -> Facts:
    field, who = _resource(draft, action.key, action.who)
    if not field.spendable:
        raise Refusal(f"{field.label} isn't spent that way under this rule.")
    draft.pay(who, field, require_between("An amount to spend", action.amount, 1, MAX_AMOUNT))
    return Facts("spend", who, what=field.key, amount=action.amount)


def adjust(draft: Draft, action: Adjust) -> Facts:
    field, who = _resource(draft, action.key, action.who)
    wanted = draft.value(who, field) + action.amount
    if not action.amount:
        raise Refusal("A correction of 0 changes nothing.")
    if draft.shift(who, field, action.amount) != action.amount:
        low, high = field.limits(draft.numbers(who, field), draft.house)
        raise Refusal(f"{field.label} runs from {low} to {high} here, so it can't be {wanted}.")
    return Facts("adjust", who, what=field.key, amount=action.amount)


def do_deed(draft: Draft, action: DoDeed) -> Facts:
    require_in_use(draft.state.settings, RULES[action.deed.partition(".")[0]])
    deed = DEEDS[action.deed]
    deed.do(draft, action.who)
    if deed.wins_tie:
        win_tie(draft, action.who)
    return Facts("deed", action.who, what=action.deed)


def soak(draft: Draft, action: Soak) -> Facts:
    require_between("Damage", action.damage, 1, MAX_AMOUNT)
    _pay_chips(draft, action.who, action.colour, 1)
    thrown = draft.throw(action.who, chips.CHIPS[action.colour].soak)
    soaked = sum(die.face for die in thrown.dice)
    take_damage(draft, action.who, chips.damage_taken(action.damage, soaked))
    return Facts("soak", action.who, what=action.colour, amount=action.damage, thrown=(thrown,))


def move_chips(draft: Draft, action: MoveChips) -> Facts:
    require_in_use(draft.state.settings, CHIPS)
    require_between("A number of chips", action.count, 1, 999)
    if action.giver == action.taker:
        raise Refusal("A chip must move to someone else.")
    if action.giver != GM:
        _pay_chips(draft, action.giver, action.colour, action.count)
    if action.taker != GM:
        draft.shift(action.taker, HELD[action.colour], action.count)
    return Facts("chips", action.giver or action.taker, what=action.colour, amount=action.count)


def advance(draft: Draft, action: Advance) -> Facts:
    if not chips.CHIPS[action.colour].high:
        raise Refusal("Only Green and higher chips buy advancement.")
    _pay_chips(draft, action.who, action.colour, 1)
    if not action.note.strip():
        raise Refusal("Advancement needs a note of what was bought.")
    return Facts("advance", action.who, what=action.colour)


def _pay_chips(draft: Draft, who: str, colour: str, count: int) -> None:
    require_in_use(draft.state.settings, CHIPS)
    draft.pay(who, HELD[colour], count)


def _resource(draft: Draft, key: str, who: str) -> tuple[Field, str]:
    for field in fields_in_use(draft.state):
        if field.key == key and field.resource:
            return field, GM if field.for_table else who
    raise Refusal("This campaign's rules don't count that.")
