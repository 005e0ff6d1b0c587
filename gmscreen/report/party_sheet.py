"""The party as it stands, with boxes to tick on an evening without the laptop."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.campaign.rolls import Ask
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.chips import held
from gmscreen.rules import rolling
from gmscreen.rules.fields import Field
from gmscreen.text import dotted, signed

_MOST_BOXES = 24
_SPARE_BOXES = 5


class Box(NamedTuple):
    text: str = ""
    gone: bool = False
    """Not held at present."""


class Tally(NamedTuple):
    label: str
    boxes: list[Box]
    wide: bool = False
    """The boxes are for writing numbers in."""


class Card(NamedTuple):
    name: str
    facts: list[str]
    tallies: list[Tally]


def party_cards(state: State) -> list[Card]:
    """The sheet lies on the table, so an NPC is on it only if the players may see them."""
    sheets = {who: state.characters[who] for who in state.in_play()}
    cards = [
        Card(sheet.name, [*filter(None, _facts(state, who))], list(_tallies(state, who)))
        for who, sheet in sheets.items()
        if sheet.shown or not sheet.npc
    ]
    if table := list(_tallies(state, GM)):
        cards.append(Card("GM", [], table))
    return cards


def _facts(state: State, who: str) -> Iterator[str]:
    sheet, fields = state.characters[who], fields_in_use(state)
    maximums = {field.maximum for field in fields if field.maximum and field.high < 100}
    numbers = [
        f"{field.label} {(signed if field.signed else str)(field.value(sheet.numbers))}"
        for field in fields
        if field.words and not field.resource and field.key not in maximums
        if field.key in sheet.numbers or not field.optional
    ]
    has_quality = state.settings.chips and sheet.quality != "none"
    marks = ("NPC" * sheet.npc, "Away" * (sheet.status == "away"))
    yield dotted(*marks, *numbers, QUALITIES[sheet.quality].label * has_quality)
    if state.settings.ladder:
        yield dotted(*(f"{skill.name} {signed(skill.rank)}" for skill in sheet.skills))
    if rule := luck_rule(state.settings):
        usual = rolling.aim(state, who, Ask(rule.name, rule.rolls[0].words[0]))
        yield f"{rule.describe(usual)} needs {rule.needs(usual)}"


def _tallies(state: State, who: str) -> Iterator[Tally]:
    for field in fields_in_use(state):
        if field.resource and field.for_table == (who == GM) and field.key not in COLOUR_OF_KEY:
            yield _tally(state, who, field)
    if state.settings.chips and who != GM:
        chips = held(state.numbers(who))
        one_each = sum(chips.values()) <= _MOST_BOXES
        boxes = [
            Box(CHIPS[colour].letter if one_each else f"{count} {CHIPS[colour].letter}")
            for colour, count in chips.items()
            for _ in range(count if one_each else 1)
        ]
        yield Tally("Chips", boxes + [Box()] * (_SPARE_BOXES if one_each else 2), not one_each)


def _tally(state: State, who: str, field: Field) -> Tally:
    numbers = state.numbers(who)
    value, (low, high) = field.value(numbers), field.limits(numbers, state.settings.house)
    if not 0 < high - low <= _MOST_BOXES:
        spare = [Box()] * _SPARE_BOXES if field.spendable else []
        return Tally(field.label, [Box(str(value)), *spare], wide=True)
    return Tally(field.label, [Box(str(n), n > value) for n in range(low or 1, high + 1)])
