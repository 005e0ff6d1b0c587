"""Running a line, and what is said back: a sentence, and the keys of `do --json`."""

from datetime import datetime
from fractions import Fraction
from typing import Any

from msgspec import Struct

from gmscreen.campaign.entries import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import GM, State
from gmscreen.commands.help import help_text
from gmscreen.commands.parser import Command, parse
from gmscreen.commands.standing import rules_text, sheet_keys, sheet_text, table_keys
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Dice, FaceNeeded, PromptedDice
from gmscreen.games import RULES, lowest_in_luck
from gmscreen.play.actions import (
    Action,
    DrawChips,
    FollowUp,
    MakeRoll,
    PartyRoll,
    PassTime,
    RollInitiative,
    Soak,
    Sunrise,
)
from gmscreen.play.gate import decide
from gmscreen.play.handlers.rolls import aimed_rolls, is_group
from gmscreen.play.ways_out import ways_out
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.chips import CHIPS, damage_taken
from gmscreen.rules.odds import percent
from gmscreen.text import dotted, listed
from gmscreen.wording import entry_sentence, undo_name
from gmscreen.wording.entries import row_after
from gmscreen.wording.quiet import turn_sentence
from gmscreen.wording.rows import roll_title, soaked


class Reply(Struct, frozen=True):
    text: str
    keys: dict[str, Any] = {}


def run_line(campaign: Campaign, line: str, app_dice: Dice, now: datetime) -> Reply:
    command = parse(campaign, line)
    if command.query in ("undo", "redo"):
        entry = campaign.undo() if command.query == "undo" else campaign.redo()
        done = "Undid" if command.query == "undo" else "Redid"
        return Reply(f"{done} {undo_name(campaign.state, entry)}.")
    if command.query or command.action is None:
        return answer(campaign, command)
    entry = decide(campaign, command.action, command.typed_dice() or app_dice, now)
    reply = Reply(entry_sentence(campaign, entry), _result_keys(campaign, entry))
    campaign.commit(entry)
    return reply


def answer(campaign: Campaign, command: Command) -> Reply:
    """For the commands that only ask."""
    state = campaign.state
    match command.query:
        case "odds":
            return _odds(campaign, command, quick=False)
        case "show" if command.who != GM:
            return Reply(sheet_text(state, command.who), sheet_keys(state, command.who))
        case "show":
            sheets = (sheet_text(state, who) for who in (GM, *state.order))
            return Reply("\n".join(sheets), table_keys(state))
        case "lowest":
            names = [state.name(who) for who in lowest_in_luck(state)]
            return Reply(f"Lowest in Luck: {listed(names) or 'nobody'}.", {"lowest": names})
        case "turns":
            return Reply(turn_sentence(state))
        case "notes":
            return Reply(campaign.notes or "The campaign has no notes.")
        case "rules":
            return Reply(rules_text(state))
    return Reply(help_text(state))


def preview(campaign: Campaign, command: Command, now: datetime) -> str:
    """What Enter would do, without doing it. Refused where the command would be."""
    if command.query in ("undo", "redo"):
        entries = campaign.entries if command.query == "undo" else campaign.undone
        if not entries:
            raise Refusal(f"There is nothing to {command.query}.")
        return f"{command.query.title()} {undo_name(campaign.state, entries[-1])}"
    action = command.action
    if command.query == "odds":
        return _odds(campaign, command, quick=True).text
    if action is None:
        return "Lists the lines" if command.query == "help" else answer(campaign, command).text
    dice = command.typed_dice() or PromptedDice([], lambda _: True, Dice())
    try:
        return entry_sentence(campaign, decide(campaign, action, dice, now))
    except FaceNeeded as needed:
        if isinstance(action, MakeRoll | PartyRoll):
            return aim_words(campaign.state, action, quick=True)[0]
        return _dice_to_come(campaign, action, needed)


def _dice_to_come(campaign: Campaign, action: Action, needed: FaceNeeded) -> str:
    name = campaign.state.name(needed.who)
    match action:
        case FollowUp(who=who, steps=steps) if row := campaign.log.open_roll(who):
            for way in ways_out(campaign, row, who):
                if way.action.steps == steps:
                    return dotted(f"{name}: {way.label}", way.cost, way.result)
        case Soak(colour=colour, damage=damage):
            dice = CHIPS[colour].soak
            return f"{name}: Soak, {colour.title()} chip · {damage} − {len(dice)}d{dice[0]}"
        case Sunrise():
            return f"Sunrise, day {campaign.state.day + 1}: deals chips"
        case PassTime(days=days):
            return f"Time passes, to day {campaign.state.day + days}: deals chips"
        case DrawChips(who=who):
            return f"{'Everyone' if who == GM else name} draws chips; the day stays"
        case RollInitiative():
            return "Rolls initiative"
    return f"Rolls a {die_name(needed.sides)} for {name}"


def aim_words(
    state: State, action: MakeRoll | PartyRoll, quick: bool
) -> tuple[str, Fraction | None]:
    """A roll before the dice fall, and its chance."""
    rolls, house = aimed_rolls(state, action), state.settings.house
    rule = RULES[rolls[0].ask.rule]
    what = dotted("Secret" * action.secret, roll_title(rolls[0]), action.note)
    chances = [rolling.chance(roll, house, quick) for roll in rolls]
    if is_group(tuple(rolls)):
        together = rolling.party_chance(rolls, house)
        each = (f"{state.name(r.who)} {percent(c)}" for r, c in zip(rolls, chances, strict=True))
        return dotted(what, percent(together), ", ".join(each)), together
    needs = "" if rolls[0].target is None else f"needs {rule.needs(rolls[0])}"
    odds = percent(chances[0]) or (needs and "no quick exact odds")
    return dotted(f"{state.name(rolls[0].who)}: {what}", needs, odds), chances[0]


def _odds(campaign: Campaign, command: Command, quick: bool) -> Reply:
    action = command.action
    if not isinstance(action, MakeRoll | PartyRoll):
        raise Refusal("Odds are for a roll, as in: odds d20+5 vs 15.")
    text, chance = aim_words(campaign.state, action, quick)
    if chance is None and isinstance(action, MakeRoll):
        if action.ask.score is None:
            raise Refusal("Odds need a target, as in: vs 15.")
        if not quick:
            raise Refusal("The exact odds of that roll would take too long to work out.")
    return Reply(text, {"chance": None if chance is None else str(chance)})


def _result_keys(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    none = {"success": None, "total": None, "reached": None}
    if entry.kind == "soak":
        return none | {"total": damage_taken(entry.amount, soaked(entry))}
    row = row_after(campaign, entry)
    if row is None or not entry.rolls:
        return none if entry.kind in ("spend", "deed", "strike") else {}
    if (passed := rolling.verdict(row.rolls)) is not None:
        return none | {"success": passed, "total": sum(bool(r.success) for r in row.rolls)}
    if entry.kind == "roll" and is_group(row.rolls):
        return none
    roll = entry.rolls[0]
    return {"success": roll.success, "total": roll.total, "reached": roll.reached}
