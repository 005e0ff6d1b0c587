"""The lines that `help` lists, for the rules that a campaign uses."""

from gmscreen.campaign.state import State
from gmscreen.games import rules_in_use

_ALWAYS = {
    "Party": (
        "add Mira level=3 dex=+2 skill.archery=adept",
        "add Old Tom npc",
        "set NAME skill.lore=2 quality=lucky",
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
    "Turn order": (
        "turns add party",
        "turns add goblin x4 hp=7 +2",
        "turns roll",
        "turns set NAME initiative=12",
        "next",
        "back",
        "damage NAME 5",
        "heal NAME 2",
        "turns end",
    ),
    "Setting up": (
        "rules",
        "rules ladder=off chips=on",
        "counter Inspiration",
        "counter Doom table max=6 long=+1",
        "remember Goblin arrow = d20+4 vs 13",
        "forget Goblin arrow",
    ),
    "Other": ("undo", "redo", "odds d20+5 vs 15", "show NAME", "show", "lowest", "help"),
}
ENDINGS = "A roll may end in @ and the table's faces (or pass, or fail), then # and a note."


def help_groups(state: State) -> dict[str, tuple[str, ...]]:
    """Example lines by topic. NAME stands for a character."""
    return {rule.title: tuple(rule.examples) for rule in rules_in_use(state.settings)} | _ALWAYS


def help_text(state: State) -> str:
    lines = [f"{topic}: {' | '.join(lines)}" for topic, lines in help_groups(state).items()]
    return "\n".join((*lines, ENDINGS))
