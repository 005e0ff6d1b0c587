"""How things stand, for `show` and `rules`."""

from typing import Any

from gmscreen.campaign.state import GM, State
from gmscreen.games import (
    FREE,
    counter_fields,
    dwindling,
    fields_in_use,
    ladder,
    luck_field,
    rules_in_use,
    toll,
)
from gmscreen.games.chips import COLOUR_OF_KEY, held
from gmscreen.rules.fields import Field
from gmscreen.text import signed
from gmscreen.wording.edits import setting_words

# The keys that `show` has promised, whatever rules are in use.
_PROMISED = {
    "level": dwindling.LEVEL,
    "rerolls": dwindling.REROLLS,
    "clarity": ladder.CLARITY,
    "vigor": ladder.VIGOR,
}


def sheet_keys(state: State, who: str) -> dict[str, Any]:
    character, luck = state.characters[who], luck_field(state.settings)
    return {
        "name": character.name,
        "luck": luck.value(character.numbers) if luck else None,
        **{key: field.value(character.numbers) for key, field in _PROMISED.items()},
        "chips": held(character.numbers),
        "counters": _counters(state, who),
        "npc": character.npc,
        "status": character.status,
    }


def table_keys(state: State) -> dict[str, Any]:
    return {
        "party": [sheet_keys(state, who) for who in state.order],
        "toll": toll.TOLL.value(state.table),
        "day": state.day,
        "counters": _counters(state, GM),
    }


def sheet_text(state: State, who: str) -> str:
    numbers = state.numbers(who)
    fields = [f for f in fields_in_use(state) if f.words and f.for_table == (who == GM)]
    maximums = {field.maximum for field in fields}
    parts = [
        _number_text(field, numbers)
        for field in fields
        if field.key not in maximums
        and field.key not in COLOUR_OF_KEY
        and (field.key in numbers or not field.optional)
    ]
    if who == GM:
        return ", ".join((f"{state.settings.name}: day {state.day}", *parts))
    character = state.characters[who]
    if state.settings.ladder:
        parts += [f"{skill.name} {signed(skill.rank)}" for skill in character.skills]
    if state.settings.chips:
        parts += [f"{count} {colour.title()}" for colour, count in held(numbers).items()]
    marks = " (NPC)" * character.npc + f" ({character.status})" * (character.status != "present")
    return f"{character.name}{marks}" + (f": {', '.join(parts)}" if parts else "")


def rules_text(state: State) -> str:
    house = state.settings.house
    return "\n".join(
        " ".join(
            (
                rule.title,
                *(
                    f"{h.key.partition('.')[2]}={setting_words(house[h.key])}"
                    for h in rule.house_rules
                ),
            )
        )
        for rule in rules_in_use(state.settings)
        if rule is not FREE
    )


def _number_text(field: Field, numbers: dict[str, int]) -> str:
    value = field.value(numbers)
    most = f"/{field.full(numbers)}" if field.full else ""
    return f"{field.label} {signed(value) if field.signed else value}{most}"


def _counters(state: State, who: str) -> dict[str, int]:
    fields = (field for field in counter_fields(state) if field.for_table == (who == GM))
    return {field.label: field.value(state.numbers(who)) for field in fields}
