"""This module builds the party, the fight and the heading of the players' screen, from the players'
view alone.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.fighters import is_absent, is_pc, next_up, standing_of
from gmscreen.players.parts import part_of
from gmscreen.players.scene import (
    Countdown,
    Fight,
    Fighter,
    Luck,
    NamedNumbers,
    Person,
    SceneHeading,
    Seat,
)
from gmscreen.players.view import PlayersView
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.fields import Field
from gmscreen.rules.health import HP, MAX_HP, TEMP, numbers_now
from gmscreen.text import written
from gmscreen.wording.fights.conditions import condition_badge
from gmscreen.wording.time import day_words, left_words


def person(state: State, who: str) -> Person:
    return Person(state.name(who), colour_places(state).get(who))


def openly_aimed(state: State, who: str, request: RollRequest) -> Roll | None:
    """Aim the roll without secret conditions, or return None if it reads a secret number."""
    book = rulebook(state)
    if sheet := state.characters.get(who):
        seen = replace(sheet, conditions=tuple(c for c in sheet.conditions if not c.secret))
        state = replace(state, characters=state.characters | {who: seen})
    try:
        roll = rolling.aim(book, state, who, request)
    except Refusal:
        return None
    fields = (book.field(key) for key, _ in roll.had)
    return roll if all(field is None or field.open for field in fields) else None


def thresholds(state: State, roll: Roll) -> NamedNumbers:
    marks = rulebook(state).kind(roll.request).aim(roll).marks
    return tuple((name, written(number)) for name, number in marks) if len(marks) > 1 else ()


def heading_of(state: State, parts: Collection[str]) -> SceneHeading:
    timers = (
        Countdown(timer.name, left_words(timer), not timer.left)
        for timer in sorted(state.timers, key=lambda timer: timer.left)
    )
    # A timer that the GM keeps back starts the clock too, and its 06:00 would give that away.
    time = day_words(
        state
        if state.clock or any(not t.real_time for t in state.timers)
        else replace(state, clock=None)
    )
    return SceneHeading(
        state.settings.name,
        time if "clock" in parts else "",
        tuple(timers) if "clock" in parts else (),
        _amounts(state, (f for f in _listed(state, parts) if f.for_table), state.table),
    )


def seats_of(view: PlayersView, state: State, parts: Collection[str]) -> tuple[Seat, ...]:
    book, listed = rulebook(state), [f for f in _listed(state, parts) if not f.for_table]
    if state.turns.round:  # XP and gold can wait, and a fight needs their room.
        listed = [f for f in listed if f.full or f.key not in state.counters]
    field = book.luck if "luck" in parts and book.luck and book.luck.open else None
    tokens = [token for token in book.tokens if token.open] if "tokens" in parts else []
    seats = []
    for who in state.order:
        sheet, numbers = state.characters[who], state.numbers(who)
        if sheet.status == "present":
            held = ((token.token, token.value(numbers)) for token in tokens)
            tallies, borne = standing_of(state, who)
            seat = Seat(
                person(state, who),
                _luck(field, numbers) if field else None,
                _usual_thresholds(state, who) if field else (),
                tuple((token, count) for token, count in held if token and count),
                _amounts(state, listed, numbers),
                _health(view, state, who),
                tuple(map(condition_badge, borne)),
                "turn" in parts and who == state.turns.current,
                tuple((words, tally.is_good) for tally, words in tallies),
            )
            seats.append(seat)
    return tuple(seats)


def fight_of(view: PlayersView, state: State) -> Fight | None:
    turns = state.turns
    # They don't see a foe's hit points, so they go by who is down.
    fallen = [who for who in turns.order if view.shape(who) == "down" and not is_pc(state, who)]
    acted = view.attacked_with(turns.current)
    parts = [who for who, foe in state.foes.items() if foe.part_of]
    coming = next_up(state, fallen + parts, acted) if turns.current else None
    fighters = tuple(
        Fighter(
            person(state, who),
            _health(view, state, who),
            view.shape(who) == "down",
            _conditions(state, who),
            who == turns.current,
            who == coming != turns.current,
            who in turns.acted and who not in (turns.current, *fallen),
        )
        for who in turns.order
        if who not in parts and not is_absent(state, who)
    )
    return Fight(turns.round, fighters) if fighters else None


def _listed(state: State, parts: Collection[str]) -> list[Field]:
    return [field for field in rulebook(state).fields if part_of(state, field) in parts]


def _luck(field: Field, numbers: Numbers) -> Luck:
    value = field.value(numbers)
    if field.full is None:
        return Luck(field.label, value, None)
    # A number that starts low and is earned isn't running out.
    full, starts_full = field.full(numbers), field.value({}) == field.full({})
    return Luck(field.label, value, full, starts_full and value * 2 <= full, field.is_percent)


def _usual_thresholds(state: State, who: str) -> NamedNumbers:
    request = rulebook(state).luck_roll
    roll = openly_aimed(state, who, request) if request else None
    return thresholds(state, roll) if roll else ()


def _amounts(state: State, fields: Iterable[Field], numbers: Numbers) -> NamedNumbers:
    def most(field: Field) -> str:
        return f" / {field.high}" if field.for_table and field.key in state.counters else ""

    kept = (field for field in fields if field.key in numbers or not field.optional)
    return tuple((field.label, f"{field.value(numbers)}{most(field)}") for field in kept)


def _health(view: PlayersView, state: State, who: str) -> str:
    numbers = numbers_now(state.sheet(who))
    if HP.key not in numbers:
        return "" if state.is_dead(who) else view.shape(who)
    most = f"/{numbers[MAX_HP.key]}" if MAX_HP.key in numbers else ""
    extra = f" +{TEMP.value(numbers)}" if TEMP.value(numbers) else ""
    return f"♥ {numbers[HP.key]}{most}{extra}"


def _conditions(state: State, who: str) -> tuple[str, ...]:
    """Return their conditions, after what the game counts for them, such as death saves."""
    tallies, borne = standing_of(state, who)
    counted = " ".join(words for _, words in tallies)
    return tuple(filter(None, (counted, *map(condition_badge, borne))))
