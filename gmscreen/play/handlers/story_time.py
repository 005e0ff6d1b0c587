"""Rests, sunrises and their draws, adventures and downtime."""

from gmscreen.campaign.entries import Thrown
from gmscreen.campaign.state import GM, Event, State
from gmscreen.games import CHIPS, chips, counter_fields, require_in_use, rules_in_use
from gmscreen.play.actions import DrawChips, NewAdventure, PassTime, Rest, Sunrise
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.chips import QUALITIES, drawn
from gmscreen.rules.draft import Draft, Facts

MAX_DAYS = 366


def happen(draft: Draft, event: Event) -> None:
    """The event reaches every rule and counter, for all but the retired."""
    in_play = draft.state.in_play()
    for rule in rules_in_use(draft.state.settings):
        for who in in_play:
            rule.on_event(draft, who, event)
    for field in counter_fields(draft.state):
        counter = draft.state.counters[field.key]
        effect = counter.effects.get(event, 0)
        for who in [GM] if counter.for_table else in_play:
            if isinstance(effect, int):
                draft.shift(who, field, effect)
            else:
                wanted = {"reset": counter.start, "fill": counter.high, "empty": counter.low}
                draft.shift(who, field, wanted[effect] - draft.value(who, field))


def rest(draft: Draft, action: Rest) -> Facts:
    happen(draft, action.length)
    return Facts("rest", what=action.length)


def new_adventure(draft: Draft, action: NewAdventure) -> Facts:
    happen(draft, "adventure")
    return Facts("adventure")


def sunrise(draft: Draft, action: Sunrise) -> Facts:
    return Facts("sunrise", thrown=tuple(_dawn(draft, deals=True)), amount=draft.state.day)


def pass_time(draft: Draft, action: PassTime) -> Facts:
    days = require_between("The number of days", action.days, 0, MAX_DAYS)
    rests = require_between("The number of long rests", action.long_rests, 0, MAX_DAYS)
    if not days and not rests:
        raise Refusal("No time passes without a day or a long rest.")
    thrown: list[Thrown] = []
    for night in range(1, max(days, rests) + 1):
        if night <= rests:
            happen(draft, "long")
        if night <= days:
            thrown += _dawn(draft, deals=night == days or not action.last_morning_only)
    return Facts("downtime", amount=days, rests=rests, thrown=tuple(thrown))


def _dawn(draft: Draft, deals: bool) -> list[Thrown]:
    draft.change(day=draft.state.day + 1)
    happen(draft, "sunrise")
    if not (deals and draft.state.settings.chips):
        return []
    return [_draw(draft, who) for who in _drawers(draft.state)]


def draw_chips(draft: Draft, action: DrawChips) -> Facts:
    require_in_use(draft.state.settings, CHIPS)
    if action.who != GM and draft.character(action.who).status == "retired":
        raise Refusal(f"{draft.state.name(action.who)} has retired, and draws no more.")
    drawers = _drawers(draft.state) if action.who == GM else [action.who]
    if not drawers:
        raise Refusal("Nobody draws chips: add a PC first.")
    return Facts("draw", action.who, thrown=tuple(_draw(draft, who) for who in drawers))


def _drawers(state: State) -> list[str]:
    sheets = state.characters
    return [who for who in state.in_play() if sheets[who].draws or not sheets[who].npc]


def _draw(draft: Draft, who: str) -> Thrown:
    quality, generous = draft.character(who).quality, bool(draft.house[chips.GENEROUS.key])
    dice = draft.throw(who, QUALITIES[quality].dice).dice
    colours = tuple(drawn(quality, die.face, generous) for die in dice)
    for colour in colours:
        draft.shift(who, chips.HELD[colour], 1)
    return Thrown(who, dice, colours)
