"""A command line on a page: what it says as a button, and running it."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import TypedDice
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.fights.actions import JoinFight
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules import odds
from gmscreen.rules.odds import percent
from gmscreen.text import dotted, folded

if TYPE_CHECKING:
    from gmscreen.commands.parser import Command


class LineButton(NamedTuple):
    text: str
    hint: str = ""
    """Its target and chance."""
    fault: str = ""
    """Why it can't be read just now."""


def page_command(controller: Controller, line: str) -> "Command":
    """A page can't know who will try, so a roll that needs a sheet is the selected one's."""
    from gmscreen import commands
    from gmscreen.commands.parser import parse_roll_of

    try:
        command = commands.parse(controller.campaign, line)
    except Refusal:
        if (theirs := parse_roll_of(controller.campaign, controller.selected, line)) is None:
            raise
        command = theirs
    command = replace(command, action=controller.as_kept(command.action))
    match command.action:
        case MakeRoll(request=request, who=who) as roll if who == GM and (
            request.choice("skill") or request.choice("attribute")
        ):
            return replace(command, action=replace(roll, who=controller.selected))
    return command


def line_button(controller: Controller, line: str) -> LineButton | None:
    """None for what is no line. One that may only be waiting for its moment is still a button."""
    from gmscreen import commands
    from gmscreen.commands.fights.traits import fight_label

    try:
        action = page_command(controller, line).action
    except Refusal as refusal:
        openings = {
            folded(word).split()[0] for word in commands.completions(controller.campaign, "")[1]
        }
        first, _, rest = folded(line).partition(" ")
        return LineButton(line, fault=str(refusal)) if rest and first in openings else None
    if isinstance(action, JoinFight) and (foes := fight_label(controller.state, action)):
        return LineButton(f"⚔ Fight: {foes}")
    return LineButton(
        line, _aim(controller, action) if isinstance(action, MakeRoll | PartyRoll) else ""
    )


def _aim(controller: Controller, action: MakeRoll | PartyRoll) -> str:
    book = rulebook(controller.state)
    try:
        rolls = aimed_rolls(controller.state, action)
    except Refusal:
        return ""
    if isinstance(action, PartyRoll) and (together := odds.party_chance(book, rolls)) is not None:
        return percent(together)
    chances = sorted(c for roll in rolls if (c := odds.chance(book, roll, True)) is not None)
    if not chances:
        return ""
    low, high = percent(chances[0]), percent(chances[-1])
    # A target that the line itself gives, or that is the chance, is said only once.
    target = rolls[0].target if len(rolls) == 1 and action.request.target is None else None
    shown = "" if target is None or f"{target}%" == high else str(target)
    return dotted(shown, high if low == high else f"{low.rstrip('%')}–{high}")


def would_do(controller: Controller, line: str) -> str:
    """Or why it can't be done."""
    from gmscreen import commands

    try:
        command = page_command(controller, line)
        return commands.preview(controller.campaign, command, controller.clock())[:400]
    except Refusal as refusal:
        return f"✗ {refusal}"


def run_line(controller: Controller, line: str, page: str) -> tuple[str, str]:
    """`page` is the title of its own. Gives the key of a page that it opens, and words to find."""
    from gmscreen import commands

    command = page_command(controller, line)
    if command.query in ("undo", "redo"):
        (controller.undo if command.query == "undo" else controller.redo)()
    elif command.query or command.action is None:
        reply = commands.answer(controller.campaign, command)
        controller.said.emit("" if reply.opens or reply.finds else reply.text)
        return reply.opens, reply.finds
    else:
        faces = None if command.faces is None else partial(TypedDice, command.faces)
        action = command.action
        controller.attempt(
            replace(action, page=page) if isinstance(action, JoinFight) else action, faces
        )
    return "", ""
