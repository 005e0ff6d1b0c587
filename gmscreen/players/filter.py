"""This module works out which numbers, sheets and changes the players may see."""

from collections.abc import Mapping, Set

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entry import Change, Ended
from gmscreen.campaign.fights.state import LOWERED, Condition, Foe, stage_in
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.privacy import public_part
from gmscreen.rules import health
from gmscreen.rules.fields import COUNTER_PREFIX

_HIT_POINTS = {health.HP.key, health.MAX_HP.key, health.TEMP.key}


class PlayerFilter(Struct, frozen=True):
    """A filter says what is held back from the players in one entry, or in one state."""

    closing: State
    """The settings at the session's end say whether they see hit points and targets."""
    hidden: Set[str]
    secret_numbers: Set[str] = frozenset()
    foes: Mapping[str, str] = {}
    """Each foe's id maps to its true name."""
    names: Mapping[str, str] = {}
    """Each foe's and NPC's id maps to the name that the players know."""

    @property
    def shows_targets(self) -> bool:
        return self.closing.settings.players_see_targets

    def shows(self, state: State, who: str, key: str) -> bool:
        """Return whether they see this number of this holder. They never see a foe's."""
        character = state.characters.get(who)
        if who in self.hidden or (who != GM and character is None and who not in state.former):
            return False
        return self._shows(key, is_pc=character is not None and not character.npc)

    def is_secret(self, key: str) -> bool:
        field = rulebook(self.closing).field(key)
        return key in self.secret_numbers or (field is not None and not field.open)

    def _shows(self, key: str, is_pc: bool) -> bool:
        if key in _HIT_POINTS:
            return self.closing.settings.players_see_hit_points and is_pc
        return not self.is_secret(key)

    def sheet(self, character: Character) -> Character:
        numbers, conditions = character.numbers.items(), _open_conditions(character.conditions)
        return replace(
            public_part(character),
            shown=character.npc,
            numbers={key: n for key, n in numbers if self._shows(key, not character.npc)},
            conditions=conditions
            if self._shows(health.HP.key, not character.npc)
            else _unsized(conditions),
        )

    def change(self, state: State, change: Change) -> Change | None:
        """Return as much of a change as they see. `state` is from after it."""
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

    def ending(self, state: State, end: Ended) -> Ended:
        is_told = end.bearer is None or self.shows(state, end.bearer, health.HP.key)
        return end if is_told else replace(end, name=unsized_words(end.name))

    def arrival(self, state: State, who: str) -> Change:
        """Return the change by which, as the players see it, a hidden character joins them."""
        return Change(f"characters/{who}", None, _plain(self.sheet(state.characters[who])))

    def _plain_sheet(self, plain: object) -> object:
        return None if plain is None else _plain(self.sheet(msgspec.convert(plain, Character)))


def hidden_in(state: State) -> set[str]:
    sheets: dict[str, Character | Foe] = {**state.characters, **state.foes}
    return {who for who, sheet in sheets.items() if sheet.hidden}


def public_state(state: State, closing: State, names: Mapping[str, str]) -> State:
    """Return the part of a state that they see. `names` has all the characters that they knew."""
    book, hidden = rulebook(state), hidden_in(state)
    keys = (key for who in (GM, *state.characters) for key in state.numbers(who))
    # A number that no rule knows any longer may have been a secret one.
    closed = {key for key in keys if not ((field := book.field(key)) and field.open)}
    sight = PlayerFilter(closing, hidden, closed)
    fighters = tuple(who for who in state.turns.order if who not in hidden)
    turns = replace(
        state.turns,
        order=fighters,
        places={who: state.turns.places[who] for who in fighters},
        acted=tuple(who for who in state.turns.acted if who not in hidden),
        current=GM if state.turns.current in hidden else state.turns.current,
    )
    characters = {w: sight.sheet(c) for w, c in state.characters.items() if w not in hidden}
    counters = {key: name for key, name in state.former.items() if key.startswith(COUNTER_PREFIX)}
    return replace(
        public_part(replace(state, characters={}, foes={}, turns=turns)),
        order=tuple(who for who in state.order if who not in hidden),
        characters=characters,
        foes={who: _public_foe(foe) for who, foe in state.foes.items() if who not in hidden},
        table={key: n for key, n in state.table.items() if sight.shows(state, GM, key)},
        timers=tuple(public_part(timer) for timer in state.timers if timer.shown),
        former=counters | {who: name for who, name in names.items() if who not in characters},
    )


def _public_foe(foe: Foe) -> Foe:
    conditions = _unsized(_open_conditions(foe.conditions))
    return replace(public_part(foe), name=foe.known_as, kind=foe.known_kind, conditions=conditions)


def _open_conditions(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(public_condition(condition) for condition in conditions if not condition.secret)


def _unsized(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """What a condition takes from a maximum would tell its bearer's level, or a blow's damage."""
    seen = (replace(one, words=unsized_words(one.words), lowers=0) for one in conditions)
    return tuple({one.words: one for one in seen}.values())


def unsized_words(words: str) -> str:
    return "Max HP lowered" if words.startswith(LOWERED) else words


def public_condition(condition: Condition) -> Condition:
    """An affliction's maximum duration comes from a stat block, so they aren't told it."""
    seen = public_part(condition)
    return replace(seen, rounds=None, seconds=None) if stage_in(condition.words) else seen


def _plain(sheet: Character) -> object:
    return msgspec.json.decode(msgspec.json.encode(sheet))
