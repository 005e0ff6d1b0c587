"""This module builds what is said back to a line: a sentence, and the keys of `do --json`."""

from datetime import datetime
from fractions import Fraction
from typing import Any

from gmscreen.campaign.entries import DeedDone, Rolled, Spent, Struck, TableRolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.commands import binder_lines
from gmscreen.commands.answers import Reply
from gmscreen.commands.fights import replies as fight_replies
from gmscreen.commands.help import help_text
from gmscreen.commands.parser import Command
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Dice, FaceNeeded, PromptedDice
from gmscreen.games.registry import rulebook
from gmscreen.play import replay
from gmscreen.play.actions import Action, FollowUp, MakeRoll, PartyRoll, PassTime, Sunrise
from gmscreen.play.handlers.rolls import aimed_rolls, is_group
from gmscreen.play.ways_out import ways_out
from gmscreen.refusal import Refusal
from gmscreen.rules import odds
from gmscreen.rules.odds import percent
from gmscreen.text import dotted
from gmscreen.wording import entry_sentence
from gmscreen.wording.rolls import needs, roll_title

_WITH_LATER_BLOWS = "Corrects it, and works out the later wounds and healing again"


def answer(campaign: Campaign, command: Command) -> Reply:
    """Answer a command that only asks."""
    if command.query == "odds":
        return _odds(campaign, command, quick=False)
    return command.question.answer() if command.question else Reply(help_text(campaign.state))


def preview(campaign: Campaign, command: Command, now: datetime) -> str:
    """Say what a command would do, without doing it, or refuse it as running it would."""
    action = command.action
    if command.query == "odds":
        return _odds(campaign, command, quick=True).text
    if command.question and command.question.preview:
        return command.question.preview
    if action is None:
        return "Lists the lines" if command.query == "help" else answer(campaign, command).text
    dice = command.typed_dice() or PromptedDice([], lambda _: True, Dice())
    try:
        entry, before, _ = replay.decide(campaign, action, dice, now)
        words = _WITH_LATER_BLOWS if before else entry_sentence(campaign, entry)
    except FaceNeeded as needed:
        words = _dice_to_come(campaign, action, needed)
    return dotted(words, *command.cautions)


def _dice_to_come(campaign: Campaign, action: Action, needed: FaceNeeded) -> str:
    state, name = campaign.state, campaign.state.name(needed.who)
    match action:
        case MakeRoll() | PartyRoll():
            return aim_words(state, action, quick=True)[0]
        case FollowUp(who=who, steps=steps) if row := campaign.log.open_roll(who):
            for way in ways_out(campaign, row, who):
                if way.action.steps == steps:
                    return dotted(f"{name}: {way.label}", way.cost, way.result)
        case Sunrise():
            return f"Sunrise, day {state.day + 1}{_dealing(state)}"
        case PassTime(days=days) if days:
            return f"Time passes, to day {state.day + days}{_dealing(state)}"
    own = fight_replies.dice_to_come(campaign, action) or binder_lines.dice_to_come(
        campaign, action
    )
    return own or f"Rolls {die_name(needed.sides)} for {name}"


def _dealing(state: State) -> str:
    nouns = (field.token.noun for field in rulebook(state).tokens if field.token)
    return next((f": deals {noun}s" for noun in nouns), "")


def aim_words(
    state: State, action: MakeRoll | PartyRoll, quick: bool
) -> tuple[str, Fraction | None]:
    """Describe a roll before its dice fall, and return its chance too."""
    rolls, book = aimed_rolls(state, action), rulebook(state)
    what = dotted("Secret" if action.secret else "", roll_title(rolls[0]), action.note)
    chances = [odds.chance(book, roll, quick) for roll in rolls]
    if is_group(state, action):
        together = odds.party_chance(book, rolls)
        each = (f"{state.name(r.who)} {percent(c)}" for r, c in zip(rolls, chances, strict=True))
        return dotted(what, percent(together), ", ".join(each)), together
    needed = needs(rolls[0]) and f"needs {needs(rolls[0])}"
    chance = percent(chances[0]) or (needed and "no quick exact odds")
    return dotted(f"{state.name(rolls[0].who)}: {what}", needed, chance), chances[0]


def _odds(campaign: Campaign, command: Command, quick: bool) -> Reply:
    action = command.action
    if action and (reply := fight_replies.odds_reply(campaign, action)):
        return reply
    if not isinstance(action, MakeRoll | PartyRoll):
        raise Refusal("Odds are for a roll, as in: odds d20+5 vs 15.")
    text, chance = aim_words(campaign.state, action, quick)
    if chance is None and isinstance(action, MakeRoll):
        kind = rulebook(campaign.state).kind(action.request)
        if not kind.can_succeed(aimed_rolls(campaign.state, action)[0]):
            if kind.succeeds and "target" not in kind.takes:
                raise Refusal("That roll has no odds: its game gives it no target or success.")
            raise Refusal("Odds need a target, and one roll, as in: vs 15.")
        if not quick:
            raise Refusal("The exact odds of that roll would take too long to work out.")
    keys = {"chance": None if chance is None else str(chance)}
    return Reply(dotted(text, *command.cautions), keys)


def result_keys(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    """Return the JSON keys of an entry that has just been committed."""
    none = {"success": None, "total": None, "reached": None}
    if isinstance(entry, FightEntry):
        return fight_replies.result_keys(entry)
    if isinstance(entry, TableRolled):
        return none | {"total": entry.total, "result": entry.result}
    if entry.passes_time:
        return {"ended": [ended.name for ended in entry.ended if ended.bearer is None]}
    row, rolls = campaign.log.row(entry.row_id), entry.all_rolls()
    if row is None or not rolls:
        return none if isinstance(entry, Spent | DeedDone | Struck) else {}
    if (passed := row.verdict()) is not None:
        return none | {"success": passed, "total": row.successes()}
    if isinstance(entry, Rolled) and row.is_group:
        return none | {"totals": [roll.total for roll in rolls]}
    roll = rolls[0]
    totals = {"totals": [total for _, total in roll.values]} if roll.request.number("times") else {}
    figure = {"figure": roll.figure.value} if roll.figure else {}
    return {"success": roll.success, "total": roll.total, "reached": roll.reached} | totals | figure
