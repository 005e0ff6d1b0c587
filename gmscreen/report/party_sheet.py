"""This module lists the party as it stands, with boxes to tick on an evening without the laptop."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.players.filter import public_condition
from gmscreen.players.record import view_of
from gmscreen.refusal import Refusal
from gmscreen.rules import health, rolling
from gmscreen.rules.fields import Field
from gmscreen.text import capitalised, dotted, signed
from gmscreen.wording.fights.conditions import condition_words
from gmscreen.wording.recap import SECRET_MARK
from gmscreen.wording.rolls import needs

_MOST_BOXES = 24
_SPARE_BOXES = 5


class Box(NamedTuple):
    text: str = ""
    gone: bool = False
    """The character doesn't hold this point at present, so its box is grey."""


class TickBoxes(NamedTuple):
    label: str
    boxes: list[Box]
    wide: bool = False
    """The boxes are for writing numbers in."""


class PrintedCard(NamedTuple):
    name: str
    facts: list[str]
    tallies: list[TickBoxes]


def party_cards(campaign: Campaign) -> list[PrintedCard]:
    """The sheet lies on the table, so it has only the NPCs and numbers that the players know."""
    state = view_of(campaign, campaign.session_number).known
    sheets = {who: state.characters[who] for who in state.in_play()}
    cards = [
        PrintedCard(
            sheet.name, [*filter(None, sheet_facts(state, who))], list(_tallies(state, who))
        )
        for who, sheet in sheets.items()
        if sheet.shown or not sheet.npc
    ]
    if table := list(_tallies(state, GM)):
        cards.append(PrintedCard("GM", [], table))
    return cards


def _open_fields(state: State, who: str) -> list[Field]:
    """A player knows their own maximum hit points and armour, though not an NPC's."""
    own = health.FIELDS if who != GM and not state.characters[who].npc else ()
    return [field for field in rulebook(state).fields if field.open or field in own]


def sheet_facts(state: State, who: str, with_secrets: bool = False) -> Iterator[str]:
    sheet, book = state.characters[who], rulebook(state)
    boxed = {field.maximum for field in book.fields if field.maximum and field.high < 100}
    numbers = [
        _fact(field, field.value(sheet.numbers))
        for field in _open_fields(state, who)
        if field.words and not (field.resource or field.flag or field.for_table)
        if field.key not in boxed and (field.key in sheet.numbers or not field.optional)
    ]
    marks = ("NPC" if sheet.npc else "", "" if sheet.status == "present" else sheet.status.title())
    yield dotted(*marks, *numbers)
    open_ones = (public_condition(one) for one in sheet.conditions if not one.secret)
    told = sheet.conditions if with_secrets else open_ones
    yield dotted(*(f"{SECRET_MARK} " * c.secret + condition_words(state, c) for c in told))
    if book.has_skills:
        yield dotted(*(f"{skill.name} {signed(skill.rank)}" for skill in sheet.skills))
    if request := book.luck_roll:
        with suppress(Refusal):
            usual = rolling.aim(book, state, who, request)
            yield f"{usual.title} needs {needs(usual)}" if needs(usual) else ""


def _fact(field: Field, value: int) -> str:
    if field.levels:
        return "" if value == field.value({}) else field.write(value)
    if (field.low, field.high) == (0, 1):
        return field.label if value else ""
    return f"{field.label} {field.write(value)}"


def _tallies(state: State, who: str) -> Iterator[TickBoxes]:
    numbers = state.numbers(who)
    families: dict[str, dict[str, int]] = {}
    for field in _open_fields(state, who):
        if not (field.resource and field.for_table == (who == GM)):
            continue
        if field.token:
            families.setdefault(field.token.noun, {})[field.token.letter] = field.value(numbers)
        elif field.key in numbers or not field.optional:
            yield _tally(state, who, field)
    for noun, held in families.items():
        yield _tokens(noun, held)


def _tokens(noun: str, held: dict[str, int]) -> TickBoxes:
    label = f"{capitalised(noun)}s"
    if sum(held.values()) > _MOST_BOXES:
        heaps = [Box(f"{count} {letter}") for letter, count in held.items() if count]
        return TickBoxes(label, [*heaps, Box(), Box()], wide=True)
    boxes = [Box(letter) for letter, count in held.items() for _ in range(count)]
    return TickBoxes(label, boxes + [Box()] * _SPARE_BOXES)


def _tally(state: State, who: str, field: Field) -> TickBoxes:
    numbers = state.numbers(who)
    value, (low, high) = field.value(numbers), field.limits(numbers)
    is_health = field in health.FIELDS
    if is_health and not state.settings.players_see_hit_points:
        return TickBoxes(field.label, [Box()] * (_SPARE_BOXES + 1), wide=True)
    if is_health or not 0 < high - low <= _MOST_BOXES:
        spare = [Box()] * _SPARE_BOXES if field.spendable or is_health else []
        return TickBoxes(field.label, [Box(str(value)), *spare], wide=True)
    return TickBoxes(field.label, [Box(str(n), n > value) for n in range(low or 1, high + 1)])
