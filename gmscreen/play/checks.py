"""Whether a state keeps the rules' bounds. The gate's states do; a hand-edited one may not."""

from gmscreen.campaign.state import GM, NO_LUCK, Character, Counter, Settings, State
from gmscreen.games import FIELDS, HOUSE_RULES, LUCK_RULES, default_house, find_field
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.chips import QUALITIES
from gmscreen.rules.ladder import EFFORT_POOLS, SKILL_RANKS
from gmscreen.text import MAX_NAME, folded, listed, required_line

MAX_CHARACTERS = 200
MAX_COUNT = 9_999
# Most numbers pass on these alone, which counts when every session's opening is checked.
_PLAIN_RANGES = {
    for_table: {
        key: range(field.low, field.high + 1)
        for key, field in FIELDS.items()
        if field.for_table == for_table and not field.bounds and not field.full
    }
    for for_table in (False, True)
}


class WrongValue(Refusal):
    """`path` is the value's place in the state, as in `characters.c1.quality`."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def check_state(state: State) -> None:
    place = "settings"
    try:
        check_settings(state.settings)
        place = "day"
        require_between("The day", state.day, 1, 10**9)
        place = "order"
        if sorted(state.order) != sorted(state.characters):
            raise Refusal("The party order must name each character once.")
        for key, counter in state.counters.items():
            place = f"counters.{key}"
            _check_id(key)
            check_counter(counter)
        for who, character in state.characters.items():
            place = f"characters.{who}"
            _check_id(who)
            _check_character(character)
        place = "characters"
        check_names(state)
        place = "turns"
        if sorted(state.turns.order) != sorted(state.turns.places):
            raise Refusal("The turn order must name each of its places once.")
        for key in state.turns.places:
            _check_id(key)
        if state.turns.current not in (None, *state.turns.order):
            raise Refusal("It is the turn of someone who isn't in the turn order.")
    except Refusal as refusal:
        raise WrongValue(place, str(refusal)) from None
    for who in (GM, *state.order):
        _check_numbers(state, who)


def check_settings(settings: Settings) -> None:
    required_line(settings.name, "A campaign's name", MAX_NAME)
    if settings.luck != NO_LUCK and settings.luck not in LUCK_RULES:
        choices = listed((*LUCK_RULES, NO_LUCK), "or")
        raise Refusal(f"The Luck rule is {choices}, not “{settings.luck}”.")
    for key in sorted(settings.house.keys() ^ HOUSE_RULES.keys()):
        raise Refusal(
            f"The house rule “{key}” is {'missing' if key in HOUSE_RULES else 'unknown'}."
        )
    for key, rule in HOUSE_RULES.items():
        value = settings.house[key]
        if type(value) is not type(rule.default):
            kind = "true or false" if isinstance(rule.default, bool) else "a number"
            raise Refusal(f"The house rule “{key}” must be {kind}.")
        if not isinstance(value, bool):
            require_between(rule.label, value, rule.low, rule.high)


def check_counter(counter: Counter) -> None:
    required_line(counter.name, "A counter's name", MAX_NAME)
    require_between("A counter's lowest value", counter.low, -MAX_COUNT, MAX_COUNT - 1)
    require_between("Its highest value", counter.high, counter.low + 1, MAX_COUNT)
    require_between("Its starting value", counter.start, counter.low, counter.high)
    for effect in counter.effects.values():
        if isinstance(effect, int):
            require_between("What an event adds", effect, -MAX_COUNT, MAX_COUNT)


def check_names(state: State) -> None:
    if len(state.characters) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.")
    seen: set[str] = set()
    for character in state.characters.values():
        if folded(character.name) in seen:
            raise Refusal(f"There is already a character called {character.name}.")
        seen.add(folded(character.name))


def check_quality(quality: str) -> None:
    if quality not in QUALITIES:
        raise Refusal(f"A Luck quality is {listed(QUALITIES, 'or')}, not “{quality}”.")


def _check_id(key: str) -> None:
    if not key or "/" in key:
        raise Refusal("An id can't be empty or hold a slash.")


def _check_character(character: Character) -> None:
    required_line(character.name, "A name", MAX_NAME)
    check_quality(character.quality)
    for skill in character.skills:
        require_between(f"The rank of {skill.name}", skill.rank, 0, len(SKILL_RANKS) - 1)
        if skill.attribute and skill.attribute not in EFFORT_POOLS:
            raise Refusal(f"“{skill.attribute}” is no attribute of the task ladder.")


def _check_numbers(state: State, who: str) -> None:
    numbers = state.numbers(who)
    place = "table" if who == GM else f"characters.{who}.numbers"
    # A house rule may narrow a bound without moving what is already past it.
    house, plain = default_house(), _PLAIN_RANGES[who == GM]
    fields = {k: find_field(state, k) for k, n in numbers.items() if n not in plain.get(k, ())}
    # A wrong level is the cause of a Luck out of bounds, so plain numbers are checked first.
    for key, field in sorted(fields.items(), key=lambda item: bool(item[1] and item[1].full)):
        try:
            if field is None or field.for_table != (who == GM):
                raise Refusal(f"No rule or counter has a number “{key}” here.")
            require_between(field.label, numbers[key], *field.limits(numbers, house))
        except Refusal as refusal:
            raise WrongValue(f"{place}.{key}", str(refusal)) from None
