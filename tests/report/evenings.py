"""Campaigns for the report's tests: random evenings, and names that try to be markup."""

from contextlib import suppress
from random import Random

from gmscreen.refusal import Refusal
from tests.table import Table

LUCK_RULES = ("percentile", "dwindling", "toll")
NAMES = ("Brand", "Mira", "Wren")
_PLAYS = {
    "percentile": ("{0} luck", "{0} luck hard", "party luck"),
    "dwindling": ("{0} save dex", "{0} check adv", "{0} oracle", "party save", "party retreat"),
    "toll": ("{0} luck", "{0} test 55", "{0} favor 40 {1} 3", "{0} odd", "spend toll 1"),
}
_ANY_RULE = (
    "{0} task difficult archery perception",
    "{0} roll d20 vs 12",
    "2d6+3",
    "{0} soak 5 red",
    "{0} spend clarity",
    "{0} lose luck 1",
    "{0} gain luck 1",
    "{0} spend bennies",
    "give {0} red",
    "move {0} red to {1}",
    "note a door",
)
FOLLOW_UPS = ("{0} reroll", "{0} nudge 2", "{0} effort", "{0} chip red", "{0} chip white")
MENDING = ("{0} strike", "{0} fix +2", "{0} fix @ 3", "{0} fix as {1}", "undo", "redo")
TIME = ("rest short", "rest long", "sunrise", "adventure", "pass 2 days 1 rest")
EDITS = (
    "set {0} level=5",
    "set {0} luck=9",
    "away {0}",
    "here {0}",
    "counter Bennies max=2 start=1",
)


def plays(luck):
    return _PLAYS[luck] * 3 + _ANY_RULE


def party(luck, names=NAMES, seed=1):
    sheets = (f'add "{name}" skill.archery=2 per=2' for name in names)
    return Table(luck, *sheets, "counter Bennies", "sunrise", seed=seed)


def attempt(table, line):
    """Whether the line was taken."""
    with suppress(Refusal):
        table(line)
        return True
    return False


def random_lines(lines, count, seed, names=NAMES):
    random = Random(seed)
    for _ in range(count):
        yield random.choice(lines).format(*(f'"{name}"' for name in random.sample(names, 2)))


def long_evening(rolls, names=NAMES, notes=("a note",)):
    """Roll number N has a note that starts `<N>` and ends `</N>`."""
    table = party("dwindling", names)
    for number, line in enumerate(random_lines(plays("dwindling")[:17], rolls, 2, names)):
        table(f"{line} # <{number}> {notes[number % len(notes)]} </{number}>")
        if number % 70 == 69:
            table("rest long", "sunrise")
    return table
