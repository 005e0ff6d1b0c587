"""Where the buttons and numbers of all the rule sets that are on go, in one party panel."""

from functools import lru_cache
from typing import NamedTuple

from gmscreen.rules.fields import Field
from gmscreen.rules.rule_set import Button
from gmscreen.rules.rulebook import Rulebook

MOST_IN_LINE = 4
"""A row of more buttons is drawn as small cells."""


class Control(NamedTuple):
    """A declared button, with the name of the rule set that declared it."""

    rule: str
    button: Button
    for_party: bool = False


class Plan(NamedTuple):
    face: list[Control]
    tray: list[tuple[str, list[Control]]]
    party: list[Control]
    pips: list[Field]
    table: list[Field]

    def keyed(self) -> list[Control]:
        return [control for control in self.controls() if control.button.key]

    def controls(self) -> list[Control]:
        return [*self.face, *(c for _, controls in self.tray for c in controls), *self.party]


@lru_cache(maxsize=8)
def plan_for(book: Rulebook) -> Plan:
    """Cards stay short: they have one rule set's face, and any other's goes in the tray.

    Where two rule sets want one key, the first has it.
    """
    keys: set[str] = set()

    def controls(rule: str, buttons: tuple[Button, ...], for_party: bool = False) -> list[Control]:
        made = []
        for button in buttons:
            key = "" if button.key in keys else button.key
            keys.add(key)
            made.append(Control(rule, button._replace(key=key), for_party))
        return made

    face: list[Control] = []
    tray: list[tuple[str, list[Control]]] = []
    party: list[Control] = []
    for game in sorted(book.games, key=lambda game: game.luck is not book.luck):
        own = controls(game.name, game.card.face)
        rows = [(title, controls(game.name, row)) for title, row in game.card.tray if row]
        if not face:
            face = own
        elif rows and not rows[0][0] and len(own) + len(rows[0][1]) <= MOST_IN_LINE:
            rows[0] = ("", own + rows[0][1])
        elif own and not game.skill_ranks:  # The tray's skills lead to the same roll.
            rows.insert(0, ("", own))
        tray += rows
        party += controls(game.name, game.card.party, for_party=True)
    counted = [
        field
        for field in (*(f for game in book.games for f in game.fields), *book.counter_fields)
        if field.resource and not field.token and field is not book.luck
    ]
    pips = [field for field in counted if not field.for_table]
    return Plan(face, tray, party, pips, [field for field in counted if field.for_table])
