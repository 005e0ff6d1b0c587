"""The parts of a state, and of its changes, that the players may see. All else is left out."""

from collections.abc import Mapping, Set

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.entry import Change
from gmscreen.campaign.fights.state import Condition, Foe, Turns, TurnSlot
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.campaign.state import Character, Settings, State, Timer
from gmscreen.games.registry import rulebook
from gmscreen.rules import health
from gmscreen.rules.fields import COUNTER_PREFIX

_HIT_POINTS = {health.HP.key, health.MAX_HP.key, health.TEMP.key}


class PlayerFilter:
    """What stands between the GM's state and the players, as that state has it."""

    def __init__(self, state: State, hidden: Set[str], foes: Mapping[str, Foe]) -> None:
        self._book, self.hidden = rulebook(state), hidden
        self.foes = foes
        """The session's, as each last stood: a name that one had earlier is the GM's business."""
        self._shows_hit_points = state.settings.players_see_hit_points
        own_numbers = (
            f for rule in self._book.games if not self._book.is_built_in(rule) for f in rule.fields
        )
        self.has_secret_number = not all(field.open for field in own_numbers)

    def shows(self, state: State, who: str, key: str) -> bool:
        """Of a foe, no number is ever shown."""
        character = state.characters.get(who)
        if who in self.hidden or (who != GM and character is None and who not in state.former):
            return False
        return self._shows(key, is_pc=character is not None and not character.npc)

    def hides_a_part_of(self, state: State, roll: Roll) -> bool:
        """Whether its sum would tell of a number that they don't see."""
        read = (key for key, _ in roll.had if self._book.field(key))
        return not all(self.shows(state, roll.who, key) for key in read)

    def _shows(self, key: str, is_pc: bool) -> bool:
        if key in _HIT_POINTS:
            return self._shows_hit_points and is_pc
        field = self._book.field(key)
        return field.open if field else key.startswith(COUNTER_PREFIX)

    def _numbers(self, numbers: Numbers, is_pc: bool) -> dict[str, int]:
        return {key: value for key, value in numbers.items() if self._shows(key, is_pc)}

    def state(self, state: State) -> State:
        hidden, settings, turns = self.hidden, state.settings, state.turns
        fighters = tuple(who for who in turns.order if who not in hidden)
        return State(
            Settings(settings.name, settings.rules, settings.house, settings.games),
            day=state.day,
            clock=state.clock,
            order=tuple(who for who in state.order if who not in hidden),
            characters={w: self._sheet(c) for w, c in state.characters.items() if w not in hidden},
            table=self._numbers(state.table, is_pc=False),
            counters=state.counters,
            timers=tuple(
                Timer(t.name, t.length, t.left, shown=True) for t in state.timers if t.shown
            ),
            foes={
                who: self._foe(self.foes.get(who, foe), foe.conditions)
                for who, foe in state.foes.items()
                if who not in hidden
            },
            turns=Turns(
                fighters,
                dict.fromkeys(fighters, TurnSlot()),
                GM if turns.current in hidden else turns.current,
                turns.round,
            ),
            former={who: name for who, name in state.former.items() if who not in hidden},
        )

    def _foe(self, last: Foe, conditions: tuple[Condition, ...]) -> Foe:
        return Foe(last.name, kind=last.kind, conditions=_conditions(conditions))

    def _sheet(self, character: Character) -> Character:
        return Character(
            character.name,
            npc=character.npc,
            status=character.status,
            shown=character.npc,
            numbers=self._numbers(character.numbers, is_pc=not character.npc),
            skills=character.skills,
            conditions=_conditions(character.conditions),
        )

    def change(self, state: State, change: Change) -> Change | None:
        """`state` is from after it."""
        match change.path.split("/"):
            case ["day" | "clock"] | ["settings", "rules"] | ["settings", "house", _]:
                return change
            case ["table", key] if self.shows(state, GM, key):
                return change
            case ["characters", who, *_] if who in self.hidden:
                return None
            case ["characters", _]:
                before, after = map(self._plain_sheet, (change.before, change.after))
                return replace(change, before=before, after=after)
            case ["characters", who, "numbers", key] if self.shows(state, who, key):
                return change
            case ["characters", _, "status" | "npc" | "skills"]:
                return change
            # An NPC's earlier name is the GM's business.
            case ["characters", who, "name"] if not state.characters[who].npc:
                return change
        return None

    def _plain_sheet(self, plain: object) -> object:
        if plain is None:
            return None
        return msgspec.json.decode(
            msgspec.json.encode(self._sheet(msgspec.convert(plain, Character)))
        )


def _conditions(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(Condition(c.words, c.rounds) for c in conditions if not c.secret)
