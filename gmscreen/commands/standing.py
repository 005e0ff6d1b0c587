"""This module says how things stand, for `show`, `lowest`, `notes` and `rules`."""

from functools import partial
from typing import Any

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.campaign.state import State
from gmscreen.commands.answers import Line, Lookup, Reply
from gmscreen.commands.clock_lines import clock_keys
from gmscreen.commands.fights.replies import foe_reply, health_keys
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.rules.fields import Field
from gmscreen.text import folded, listed, signed
from gmscreen.wording.edits import setting_words
from gmscreen.wording.time import day_words

_SHEET_KEYS, _TABLE_KEYS = ("level", "rerolls", "clarity", "vigor"), ("toll",)


def _show(reader: Reader) -> Lookup:
    state, names = reader.state, reader.names()
    who = reader.named(names | reader.foe_names(), prefer=names)
    if who is None and reader.done():
        return Lookup(partial(_table_reply, reader.state_now()))
    who = who or reader.character()
    if who in state.foes:
        return Lookup(partial(foe_reply, state, who))
    return Lookup(lambda: Reply(sheet_text(state, who), sheet_keys(state, who)))


def _table_reply(state: State) -> Reply:
    return Reply("\n".join(sheet_text(state, w) for w in (GM, *state.order)), table_keys(state))


def _lowest(state: State) -> Reply:
    names = [state.name(who) for who in rulebook(state).lowest_in_luck(state)]
    return Reply(f"Lowest in Luck: {listed(names) or 'nobody'}.", {"lowest": names})


LINES: dict[str, Line] = {
    "show": _show,
    "lowest": lambda reader: Lookup(partial(_lowest, reader.state)),
}


def notes_reply(campaign: Campaign) -> Reply:
    return Reply(campaign.notes or "The campaign has no notes.")


def rules_reply(campaign: Campaign) -> Reply:
    book = rulebook(campaign.state)
    lines = (
        " ".join(
            (rule.title, *(f"{h.word}={setting_words(h.of(book.house))}" for h in rule.house_rules))
        )
        for rule in book.in_use
        if rule in book.games or rule.house_rules
    )
    return Reply("\n".join(lines))


def sheet_keys(state: State, who: str) -> dict[str, Any]:
    character, book = state.characters[who], rulebook(state)
    luck = book.luck if book.luck and book.luck.is_called_luck else None
    return {
        "name": character.name,
        "luck": luck.value(character.numbers) if luck else None,
        **_by_word(state, who, _SHEET_KEYS),
        "chips": {field.words[0]: count for field, count in _tokens(state, who)},
        "counters": _counters(state, who),
        "npc": character.npc,
        "status": character.status,
        "numbers": _numbers(state, who),
        **health_keys(state, who),
    }


def table_keys(state: State) -> dict[str, Any]:
    return {
        "party": [sheet_keys(state, who) for who in state.order],
        **_by_word(state, GM, _TABLE_KEYS),
        "day": state.day,
        "counters": _counters(state, GM),
        "numbers": _numbers(state, GM),
        **clock_keys(state),
    }


def sheet_text(state: State, who: str) -> str:
    numbers, book = state.numbers(who), rulebook(state)
    fields = [field for field in book.fields if field.words and field.for_table == (who == GM)]
    maximums = {field.maximum for field in fields}
    parts = [
        _number_text(field, numbers)
        for field in fields
        if field.key not in maximums and not field.token
        if field.key in numbers or not field.optional
    ]
    if who == GM:
        return ", ".join((f"{state.settings.name}: {day_words(state).lower()}", *parts))
    character = state.characters[who]
    if book.has_skills:
        parts += [f"{skill.name} {signed(skill.rank)}" for skill in character.skills]
    parts += [f"{n} {f.token.name}" for f, n in _tokens(state, who) if f.token and f in book.tokens]
    parts += [condition.words for condition in character.conditions]
    marks = " (NPC)" if character.npc else ""
    marks += "" if character.status == "present" else f" ({character.status})"
    return f"{character.name}{marks}" + (f": {', '.join(parts)}" if parts else "")


def _number_text(field: Field, numbers: Numbers) -> str:
    value = field.write(field.value(numbers))
    if field.flag:
        return value
    return f"{field.label} {value}" + (f"/{field.full(numbers)}" if field.full else "")


def _by_word(state: State, who: str, words: tuple[str, ...]) -> dict[str, int]:
    """Return the numbers with these words. The rules in use win over those that are off."""
    book, numbers = rulebook(state), state.numbers(who)
    of_games = [f for rule in (*book.games, *book.off) for f in rule.fields]
    fields = [f for f in of_games if f.for_table == (who == GM)]
    return {word: next(f for f in fields if word in f.words).value(numbers) for word in words}


def _tokens(state: State, who: str) -> list[tuple[Field, int]]:
    held = ((f, f.value(state.numbers(who))) for f in rulebook(state).all_fields() if f.token)
    return [(field, count) for field, count in held if count]


def _counters(state: State, who: str) -> dict[str, int]:
    fields = (
        f for f in rulebook(state).counter_fields if f.resource and f.for_table == (who == GM)
    )
    return {field.label: field.value(state.numbers(who)) for field in fields}


def _numbers(state: State, who: str) -> dict[str, int]:
    """Return the numbers of the rules in use, without a score or total that was never given."""
    book, numbers = rulebook(state), state.numbers(who)
    of_games = {field.key for rule in book.games for field in rule.fields}
    return {
        _usual_word(field, book.word_for(field)): field.value(numbers)
        for field in book.fields
        if field.key in of_games and field.words and field.for_table == (who == GM)
        if not field.levels and (field.key in numbers or not (field.sets or field.group))
    }


def _usual_word(field: Field, first: str) -> str:
    """Return a number's key in the JSON. An attribute goes by the short name on its sheet."""
    return folded(field.label) if folded(field.label) in field.words[1:] else first
