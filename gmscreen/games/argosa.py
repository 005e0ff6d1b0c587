"""This module implements the fights and rests of Tales of Argosa, which a house rule adds to
Dwindling Luck.
"""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.fights.state import bears
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import State
from gmscreen.refusal import Refusal
from gmscreen.rules import clock
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.rules.fights import OFFER, AttackRule, FightOffer, FightRules, Harm, Moment
from gmscreen.rules.health import HP, REST_HEALING, hit_points, is_down
from gmscreen.rules.rule_set import Aim, Deed, Doing, Pool, RollKind, RuleSet, Values
from gmscreen.text import plus

FIGHTS = HouseRule(
    "dwindling.argosa-fights",
    "Fights and rests as in Tales of Argosa",
    "Its critical hits, death saves, short rests and week-long rests.",
    False,
)
RECOVERIES = Field(
    "dwindling.recoveries", "Recoveries", 0, 2, optional=True, tallied=True, open=True
)
"""Each Will test that succeeds after a short rest earns one, which buys hit points or a reroll."""
_DEAD, _DYING, _WILL_TEST = "Dead", "Dying", "will-test"
_HOUSE = {
    clock.RESTS["short"].key: 5,
    clock.RESTS["long"].key: 7 * 24 * 60,
    REST_HEALING["long"][1].key: 100,
}
_CONDITIONS = {
    "Blind": "Direct attacks miss 66% of the time. Those who can see attack them with advantage.",
    "Near blind": "Attacks miss 33% of the time.",
    "Burning": "1d6 damage as each turn starts. Anything but putting it out takes a Will test.",
    "Dazed": "Acts last next time, and makes no free attacks until then.",
    "Encumbered": "Disadvantage on athletics, acrobatics, chases, retreats. No charge or Rescue.",
    "Fatigued": "Loses 1 Con, and counts as encumbered until they have slept six hours.",
    "Grabbed": "−2 to attack, and +2 to attack them. Moving away takes an opposed Str test.",
    "Helpless": "One melee action can kill them.",
    "Prone": "−2 to attack in melee, and +2 to attack them there. Standing takes their move.",
    "Stunned": "Loses their next action.",
    _DYING: "Help out of danger brings 1 hit point after 1d3 minutes, and a roll for an injury.",
    _DEAD: "Takes no turns, healing or rests until this is removed.",
}


def with_argosa_fights(rule: RuleSet, modifiers: Mapping[str, Field], rerolls: Field) -> RuleSet:
    """Return Dwindling Luck with a death save, recovery after a short rest, and their offers."""
    death_save = RollKind(
        ("death-save",),
        _aim_death_save,
        partial(_read, (modifiers["constitution"], modifiers["willpower"])),
        on_call=_require_fallen,
        on_result=_live_or_die,
        takes=("modifier",),
    )
    rolls = (replace(k, on_result=_earn_recovery) if k.name == "test" else k for k in rule.rolls)
    recover = Deed(("recover",), "Recover", partial(_recover, rerolls), choices=("hp", "reroll"))
    fights = FightRules(
        house=_HOUSE,
        attack=AttackRule(critical="maximum"),
        conditions=_CONDITIONS,
        rests_at_zero=False,
        final=(_DEAD,),
        on_healing=_wake,
        offers=partial(_offers, rule.name, rerolls),
    )
    return replace(
        rule,
        rolls=(*rolls, death_save),
        deeds=(*rule.deeds, recover),
        events={**rule.events, "short": _forget_recoveries},
        fights=fights,
    )


def _read(fields: tuple[Field, ...], state: State, roll: Roll) -> Numbers:
    return {field.key: field.value(state.numbers(roll.who)) for field in fields}


def _aim_death_save(roll: Roll) -> Aim:
    bonus = max(0, *(value for _, value in roll.had)) + roll.request.modifier
    basis = f"10{plus(bonus)}" if bonus else ""
    return Aim("Death save", (Pool("d20"),), 10 + bonus, under=True, basis=basis)


def _awaits_death_save(state: State, who: str) -> bool:
    sheet = state.characters.get(who)
    if sheet is None or not is_down(sheet.numbers):
        return False
    return not bears(sheet.conditions, _DEAD) and not bears(sheet.conditions, _DYING)


def _require_fallen(draft: Draft, roll: Roll) -> None:
    if not _awaits_death_save(draft.state, roll.who):
        raise Refusal("A death save is made once, by one who is at 0 hit points.")


def _live_or_die(draft: Draft, roll: Roll, values: Values) -> None:
    draft.mark(roll.who, _DYING if roll.success else _DEAD)


def _wake(draft: Draft, who: str, was_down: bool) -> None:
    draft.unmark(who, _DYING)
    draft.unmark(who, _DEAD)


def _forget_recoveries(draft: Draft) -> None:
    for who in draft.state.in_play():
        draft.put(who, RECOVERIES, None)


def _earn_recovery(draft: Draft, roll: Roll, values: Values) -> None:
    if roll.success and roll.request.choice(OFFER) == _WILL_TEST:
        draft.shift(roll.who, RECOVERIES, 1)


def _recover(rerolls: Field, draft: Draft, doing: Doing) -> str:
    """Spend a recovery. Two halvings of the lost hit points make the book's three quarters."""
    who, name = doing.who, draft.state.name(doing.who)
    if not draft.shift(who, RECOVERIES, -1):
        raise Refusal(f"{name} has no success left from a short rest's Will tests.")
    if doing.choice == "reroll":
        gained = draft.shift(who, rerolls, 1)
    else:
        gained = (half := _half_lost(draft.state, who)) and draft.shift(who, HP, half)
    if not gained:
        raise Refusal(f"{name} has nothing of that to recover.")
    return "Recovers a reroll" if doing.choice == "reroll" else "Recovers hit points"


def _half_lost(state: State, who: str) -> int:
    now, most = hit_points(state.sheet(who)) or (0, 0)
    return (most - now) // 2


def _offers(
    rule: str, rerolls: Field, state: State, who: str, moment: Moment, harm: Harm | None
) -> Iterator[FightOffer]:
    numbers = state.numbers(who)
    if moment == "out_of_fight" and _awaits_death_save(state, who):
        yield FightOffer("death-save", "Death save", "has fallen", RollRequest(rule, "death-save"))
    if moment != "short_rest":
        return
    test = RollRequest(rule, "test").having(attribute="willpower")
    yield FightOffer(_WILL_TEST, "Will test", "has rested", test, times=2)
    if RECOVERIES.value(numbers):
        if half := _half_lost(state, who):
            yield FightOffer("hp", f"{half} hit points", "can recover", deed=("recover", "hp"))
        if rerolls.value(numbers) < rerolls.limits(numbers)[1]:
            yield FightOffer("reroll", "A reroll", "can recover", deed=("recover", "reroll"))
