"""This module holds the lines that `help` lists, for the rules that a campaign uses."""

from gmscreen.campaign.state import State
from gmscreen.commands import binder_lines, clock_lines, luck_lines, pin_lines
from gmscreen.commands.fights import lines as fight_lines
from gmscreen.games.registry import rulebook

_ALWAYS = {
    "Party": (
        "add Mira",
        "add Old Tom npc",
        "set NAME name=Sir Brand",
        "away NAME",
        "here NAME",
        "retire NAME",
        "remove NAME",
    ),
    "Mending": (
        "NAME strike",
        "NAME fix @ 7",
        "NAME fix +2",
        "NAME fix as NAME",
        "NAME note a trap",
        "NAME aside he is the spy",
    ),
    "Time": (
        "rest short",
        "rest long",
        "adventure",
        "pass 3 days 3 rests last",
        "session A title",
        "rename A title",
        "join",
    ),
    "Notes and secrets": ("note Some words", "notes Some words", "secret d20", "hide", "reveal"),
    "The clock": clock_lines.EXAMPLES,
    "Gained and spent": luck_lines.EXAMPLES,
    "Next time": pin_lines.EXAMPLES,
    "Fights": fight_lines.EXAMPLES,
    "The binder": binder_lines.EXAMPLES,
    "Setting up": (
        "rules",
        "counter Inspiration",
        "counter Doom table max=6 long=+1",
        "remember Goblin arrow = d20+4 vs 13",
        "forget Goblin arrow",
    ),
    "Other": ("undo", "redo", "odds d20+5 vs 15", "show NAME", "show", "lowest", "help"),
}
ENDINGS = "A roll may end in @ and the table's faces (or pass, or fail), then # and a note."


def help_groups(state: State) -> dict[str, tuple[str, ...]]:
    """Return example lines by topic, in which NAME stands for a character."""
    return {
        rule.title: tuple(rule.about.examples)
        for rule in rulebook(state).in_use
        if rule.about.examples
    } | _ALWAYS


def help_text(state: State) -> str:
    lines = [f"{topic}: {' | '.join(lines)}" for topic, lines in help_groups(state).items()]
    return "\n".join((*lines, ENDINGS))
