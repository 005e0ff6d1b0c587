"""This module checks what a state must keep to.

The gate and the loader both hold every state to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Counter, Settings, State, Timer
from gmscreen.dice import notation
from gmscreen.games.registry import rule_set_names, rulebook
from gmscreen.play.fights.checks import check_fight
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.clock import DAY
from gmscreen.rules.fields import MAX_COUNT, Field
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import MAX_NAME, folded, listed, required_line

MAX_CHARACTERS = 200
MAX_DAYS = 366


class WrongValue(Refusal):
    """`path` is the value's place in the state, as in `characters.c1.numbers.toll.luck`."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(cause)
        self.path = path


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise WrongValue(place, str(refusal)) from None


def check_state(state: State) -> None:
    with _at("settings"):
        book = rulebook(state)
        _check_settings(state.settings)
    with _at("day"):
        require_between("The day", state.day, 1, 10**9)
    with _at("clock"):
        require_between("The clock", state.clock or 0, 0, DAY - 1)
    if sorted(state.order) != sorted(state.characters):
        raise WrongValue("order", "The party order must name each character once.")
    for key, counter in state.counters.items():
        with _at(f"counters.{key}"):
            _check_id(state, key)
            check_counter(counter)
    for who, character in state.characters.items():
        with _at(f"characters.{who}"):
            _check_id(state, who)
            required_line(character.name, "A name", MAX_NAME)
            for skill in character.skills:
                check_rank(book, skill.name, skill.rank)
    with _at("characters"):
        check_names(state)
    with _at("timers"):
        for timer in state.timers:
            check_timer(timer)
    with _at("turns"):
        check_fight(state)
    for who in (GM, *state.order, *state.foes):
        _check_numbers(book, state, who)


def check_counter(counter: Counter) -> None:
    required_line(counter.name, "A counter's name", MAX_NAME)
    require_between("A counter's lowest value", counter.low, -MAX_COUNT, MAX_COUNT - 1)
    require_between("Its highest value", counter.high, counter.low + 1, MAX_COUNT)
    require_between("Its starting value", counter.start, counter.low, counter.high)
    for effect in counter.effects.values():
        if isinstance(effect, int):
            require_between("What an event adds", effect, -MAX_COUNT, MAX_COUNT)


def check_timer(timer: Timer) -> None:
    required_line(timer.name, "A timer's name", MAX_NAME)
    if not 0 < timer.length <= MAX_DAYS * DAY or not 0 <= timer.left <= MAX_DAYS * DAY:
        raise Refusal(f"A timer runs for some time, and for {MAX_DAYS} days at most.")


def check_names(state: State) -> None:
    if len(state.characters) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.")
    seen: set[str] = set()
    for character in state.characters.values():
        if folded(character.name) in seen:
            raise Refusal(f"There is already a character called {character.name}.")
        seen.add(folded(character.name))


def check_rank(book: Rulebook, skill: str, rank: int) -> None:
    ranks = book.skill_ranks
    require_between(f"The rank of {skill}", rank, ranks[0].value, ranks[-1].value)


def check_number(field: Field, value: int, low: int, high: int) -> None:
    if field.levels and value not in (level.value for level in field.levels):
        values = listed((f"{level.value} ({level.word})" for level in field.levels), "or")
        raise Refusal(f"{field.label} is {values}, not {value}.")
    require_between(field.label, value, low, high)


@lru_cache(maxsize=32)
def _check_settings(settings: Settings) -> None:
    book = rulebook(State(settings))
    required_line(settings.name, "A campaign's name", MAX_NAME)
    for name in settings.rules:
        if name not in book.known:
            raise Refusal(f"A rule set is {listed(rule_set_names(settings), 'or')}, not “{name}”.")
    book.require_no_clash()
    for key, value in settings.house.items():
        rule = book.house_rules.get(key)
        if _of_game_file(settings, key) and (rule is None or type(value) is not type(rule.default)):
            continue
        if rule is None:
            raise Refusal(f"The house rule “{key}” is unknown.")
        if type(value) is not type(rule.default):
            kind = {bool: "true or false", int: "a number", str: "text"}[type(rule.default)]
            raise Refusal(f"The house rule “{key}” must be {kind}.")
        if rule.choices and value not in rule.choices:
            raise Refusal(f"The house rule “{key}” is {listed(rule.choices, 'or')}.")
        if isinstance(value, str):
            _ = rule.choices or value == rule.default or notation.parse(value)
        elif not isinstance(value, bool):
            require_between(rule.label, value, rule.low, rule.high)


def _of_game_file(settings: Settings, key: str) -> bool:
    """Editing a game file may leave behind what it no longer declares, and that isn't lost."""
    return key.partition(".")[0] in settings.games


def _check_id(state: State, key: str) -> None:
    if not key or "/" in key:
        raise Refusal("An id can't be empty or hold a slash.")
    if key in state.former:
        raise Refusal(f"The id “{key}” was {state.former[key]}'s, and can't be used again.")


def _check_numbers(book: Rulebook, state: State, who: str) -> None:
    numbers = state.numbers(who)
    fields = {key: book.field(key) for key in numbers if not _of_game_file(state.settings, key)}
    # A wrong level is the cause of a Luck out of bounds, so plain numbers are checked first.
    for key, field in sorted(fields.items(), key=lambda item: bool(item[1] and item[1].full)):
        try:
            if field is None or field.for_table != (who == GM):
                raise Refusal(f"No rule or counter has a number “{key}” here.")
            limits = (field.low, field.high) if field.lenient else field.limits(numbers)
            check_number(field, numbers[key], *limits)
        except Refusal as refusal:
            holder = f"{'foes' if who in state.foes else 'characters'}.{who}.numbers"
            raise WrongValue(f"{'table' if who == GM else holder}.{key}", str(refusal)) from None
