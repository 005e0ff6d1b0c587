"""What the prompt for table dice says."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.games.registry import rulebook
from gmscreen.model.calls import Call, GroupCall
from gmscreen.model.controller import Controller
from gmscreen.play import actions as a
from gmscreen.play.fight_actions import RollInitiative, Soak
from gmscreen.play.handlers.mending import fixed_ask
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.rules import odds, rolling
from gmscreen.rules.odds import percent
from gmscreen.text import dotted
from gmscreen.wording.rolls import needs as needs_words
from gmscreen.wording.rolls import roll_title

_OTHER_CALLS: dict[type[a.Action], str] = {
    a.Sunrise: "Sunrise",
    a.PassTime: "Sunrise",
    Soak: "Soak",
    RollInitiative: "Initiative",
}


class Question(NamedTuple):
    name: str
    what: str
    sides: int
    needs: str
    chance: str
    can_say: bool
    so_far: str
    secret: bool
    others_follow: bool


def called_roll(campaign: Campaign, call: Call | GroupCall, who: str) -> Roll | None:
    """The roll that this character's faces are wanted for, if they are for a roll."""
    action = call.action_for(campaign, [who]) if isinstance(call, GroupCall) else call.action
    if isinstance(action, a.MakeRoll | a.PartyRoll):
        return aimed_rolls(campaign.state, action)[0]
    if isinstance(action, a.FollowUp | a.Fix):
        row = campaign.log.row(action.about) or campaign.log.latest_roll(action.who)
        roll = row.roll_of(action.who) if row else None
        if roll and isinstance(action, a.Fix):
            book = rulebook(campaign.state)
            aimed = rolling.retarget(book, replace(roll, ask=fixed_ask(book, roll.ask, action)))
            roll = replace(aimed, dice=roll.dice)
        return replace(roll, chance=None) if roll else None
    return None


def question(controller: Controller) -> Question | None:
    call, needed = controller.desk.in_hand, controller.desk.needed()
    if call is None or needed is None:
        return None
    state, action = controller.state, call.action
    has_row = isinstance(call, GroupCall) and call.row_id is not None
    action = action if has_row else controller.as_secret_says(action)
    what, needs, chance = _OTHER_CALLS.get(type(action), ""), "", ""
    if roll := called_roll(controller.campaign, call, needed.who):
        again = "Reroll" if isinstance(action, a.FollowUp) else ""
        if isinstance(action, a.Fix):
            was = ", ".join(str(die.face) for die in roll.dice[:6]) or "what was said"
            again = "" if action.difficulty else f"The right face, in place of {was}"
        what = dotted(again, roll_title(roll))
        needs = needs_words(roll, basis=False)
        chance = "" if again else percent(odds.chance(rulebook(state), roll))
    if needed.place:
        what += f": die {needed.place[0]} of {needed.place[1]}"
    so_far = ", ".join(str(die.face) for die in needed.so_far[-12:])
    name, what = state.name(needed.who), dotted(what, action.note)
    others = isinstance(action, a.Sunrise | a.PassTime | RollInitiative) or (
        isinstance(action, a.DoDeed) and not action.who
    )
    return Question(
        name, what, needed.sides, needs, chance, needed.can_say, so_far, action.secret, others
    )
