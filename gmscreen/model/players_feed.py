"""What the players' screen shows, worked out from the players' view of the session alone."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller, Update
from gmscreen.play.players_view import PlayersView, changes_what_is_open
from gmscreen.rules.fields import Field, Token
from gmscreen.text import dotted
from gmscreen.wording import row_words

PARTS = {
    "roll": "The latest roll",
    "luck": "Luck",
    "chips": "Chips",
    "counters": "Counters",
    "pools": "Rerolls and other pools",
    "turn": "Whose turn it is",
}


class Seat(Struct, frozen=True):
    name: str
    luck: int | None
    full: int | None
    chips: tuple[tuple[Token, int], ...] | None
    """None where chips aren't shown at all."""
    counters: tuple[tuple[str, str], ...]
    has_turn: bool


class Result(Struct, frozen=True):
    who: str
    title: str
    outcome: str
    success: bool | None
    working: str
    face: str = ""
    sides: int = 0
    rollers: tuple[tuple[str, bool | None], ...] = ()


class Heading(Struct, frozen=True):
    title: str = ""
    counters: tuple[tuple[str, str], ...] = ()
    turn: str = ""
    after: str = ""


class Scene(Struct, frozen=True):
    heading: Heading = Heading()
    result: Result | None = None
    seats: tuple[Seat, ...] = ()
    shows_rolls: bool = False
    campaign: str = ""


class PlayersFeed:
    """Keeps up with the campaign entry by entry, but only between `scene` and `rest`."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._view: PlayersView | None = None

    def rest(self) -> None:
        self._view = None

    def hear(self, update: Update) -> None:
        if (
            update.undone
            or changes_what_is_open(update.entry)
            or isinstance(update.entry, SessionBegan)
        ):
            self._view = None
        elif self._view:
            self._view.add(update.entry)

    def scene(self, parts: Collection[str]) -> Scene:
        if self._view is None:
            campaign = self._controller.campaign
            self._view = PlayersView(
                campaign.opening(), campaign.entries, campaign.log, campaign.state
            )
        return scene_of(self._view, parts, self._controller.desk.unfinished_rows())


def scene_of(
    view: PlayersView, parts: Collection[str], unfinished: Collection[int | None]
) -> Scene:
    state = view.state
    luck = rulebook(state).luck if "luck" in parts else None
    shows_chips = "chips" in parts and rulebook(state).tokens
    counted = [field for field in rulebook(state).fields if _part_of(state, field) in parts]
    own = [field for field in counted if not field.for_table]
    seats = tuple(
        Seat(
            sheet.name,
            luck.value(sheet.numbers) if luck else None,
            luck.full(sheet.numbers) if luck and luck.full else None,
            _held(state, sheet.numbers) if shows_chips else None,
            _amounts(state, own, sheet.numbers),
            "turn" in parts and who == state.turns.current,
        )
        for who in (state.order if luck or shows_chips or own else ())
        if (sheet := state.characters[who]).status == "present"
    )
    heading = Heading(
        dotted(state.settings.name, f"Day {state.day}"),
        _amounts(state, (field for field in counted if field.for_table), state.table),
        *(_turn(state) if "turn" in parts else ()),
    )
    row = _latest_roll(view) if "roll" in parts else None
    result = _result(state, row, row.id in unfinished) if row else None
    return Scene(heading, result, seats, "roll" in parts, state.settings.name)


def _held(state: State, numbers: Numbers) -> tuple[tuple[Token, int], ...]:
    counts = ((field.token, field.value(numbers)) for field in rulebook(state).tokens)
    return tuple((token, count) for token, count in counts if token and count)


def _part_of(state: State, field: Field) -> str:
    """Which part lists this number by its name, if any does."""
    if not field.resource or field.token or not field.open or field is rulebook(state).luck:
        return ""
    return "counters" if field.key in state.counters else "luck" if field.for_table else "pools"


def _amounts(
    state: State, fields: Iterable[Field], numbers: Numbers
) -> tuple[tuple[str, str], ...]:
    def most(field: Field) -> str:
        return f" / {field.high}" if field.for_table and field.key in state.counters else ""

    return tuple((field.label, f"{field.value(numbers)}{most(field)}") for field in fields)


def _turn(state: State) -> tuple[str, str]:
    """Only a player is named as next, so that nobody can count the foes who lie in wait."""
    fighters = state.turns.order
    at = next((n for n, fighter in enumerate(fighters) if fighter == state.turns.current), None)
    if at is None:
        return "", ""
    party = state.party()
    coming = [f for f in (*fighters[at + 1 :], *fighters[:at]) if f in party]
    after = f"Next player: {state.name(coming[0])}" if coming else ""
    return state.name(fighters[at]), dotted(f"Round {state.turns.round}", after)


def _latest_roll(view: PlayersView) -> Row | None:
    """A rest or a new day clears it away."""
    for entry in reversed(view.entries):
        if entry.closes_rolls():
            break
        row = view.log.row(entry.about or entry.id) if entry.all_rolls() else None
        if row and row.rolls and not row.struck:
            return row
    return None


def _result(state: State, row: Row, waiting: bool) -> Result:
    words, roll = row_words(state, row, waiting), row.rolls[0]
    told = (words.who, words.title, words.marked_outcome, words.success)
    if row.is_group:
        rollers = tuple((state.name(each.who), each.success) for each in row.rolls)
        return Result(*told, "", rollers=rollers)
    dice = roll.all_dice()
    if roll.total is None or not dice:
        return Result(*told, words.working)
    if roll.success is None:
        # The total is the whole result, and one die would only say it again.
        return Result(*told, "" if words.working == words.outcome else words.working)
    return Result(*told, words.working, str(roll.face), dice[0].sides)
