"""Edits to sheets and rules, in words."""

from collections.abc import Iterator
from typing import Any

from gmscreen.campaign.entries import Change, Entry
from gmscreen.campaign.state import State
from gmscreen.games import (
    FIELDS,
    HOUSE_RULES,
    LUCK_RULES,
    RULES,
    field_label,
    find_field,
    settable_fields,
)
from gmscreen.rules.chips import QUALITIES
from gmscreen.rules.ladder import SKILL_RANKS
from gmscreen.text import signed

_FLAGS = {
    "npc": ("now a PC", "now an NPC"),
    "shown": ("hidden from the players", "shown to the players"),
    "draws": ("draws no chips", "draws chips"),
    "own_dice": ("rolled by the app", "rolls at the table"),
}


def sheet_edits(state: State, entry: Entry) -> dict[str, str]:
    """What happened to each character's sheet."""
    parts: dict[str, list[str]] = {}
    # A new level also moves the Luck of a rule that isn't in use, which would only confuse.
    others = FIELDS.keys() - {field.key for field in settable_fields(state)}
    shown = [change for change in entry.changes if change.path.split("/")[-1] not in others]
    for change in shown or entry.changes:
        root, *rest = change.path.split("/")
        if root == "characters" and (words := list(_sheet_edit(state, rest[1:], change))):
            parts.setdefault(rest[0], []).extend(words)
    return {who: ", ".join(words) for who, words in parts.items()}


def _sheet_edit(state: State, place: list[str], change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    match place:
        case [] if after is None:
            yield "removed"
        case []:
            yield "joins as an NPC" if after["npc"] else "joins the party"
        case ["name"]:
            yield f"renamed from {before}"
        case ["status"]:
            yield {"present": "is back", "away": "is away", "retired": "retires"}[after]
        case ["quality"]:
            yield f"Luck quality {QUALITIES[after].label}"
        case ["skills"]:
            yield from _skill_edits(before, after)
        case ["numbers", key]:
            field = find_field(state, key)
            if field is None or field.words:
                write = signed if field and field.signed else str
                was = "" if before is None else f"{write(before)} → "
                now = "unset" if after is None else write(after)
                yield f"{field_label(state, key)} {was}{now}"
        case [flag] if flag in _FLAGS:
            yield _FLAGS[flag][bool(after)]


def _skill_edits(before: list[dict[str, Any]], after: list[dict[str, Any]]) -> Iterator[str]:
    old, new = ({skill["name"]: skill["rank"] for skill in skills} for skills in (before, after))
    for name in old | new:
        if old.get(name) != new.get(name):
            yield f"{name} {SKILL_RANKS[new[name]].title() if name in new else 'removed'}"


def setting_words(value: int | bool) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def rule_edits(entry: Entry) -> Iterator[str]:
    for change in entry.changes:
        match change.path.split("/"):
            case ["settings", "luck"]:
                rule = LUCK_RULES.get(change.after)
                yield rule.title if rule else "No Luck rule"
            case ["settings", "ladder" | "chips" as name]:
                yield f"{RULES[name].title} {setting_words(change.after)}"
            case ["settings", "house", key]:
                yield f"{HOUSE_RULES[key].label}: {setting_words(change.after)}"
