"""This module words edits to sheets and rules."""

from collections.abc import Iterator
from typing import Any

from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.state import Setting, State
from gmscreen.games.registry import LUCK_RULES, rulebook
from gmscreen.rules.rulebook import Rulebook
from gmscreen.wording.amounts import field_label

_FLAGS = {
    "npc": ("now a PC", "now an NPC"),
    "shown": ("kept secret from the players", "shown to the players"),
    "own_dice": ("rolled by the app", "rolls at the table"),
}


def sheet_edits(state: State, entry: Entry) -> dict[str, str]:
    """Return what happened to each character's sheet."""
    parts: dict[str, list[str]] = {}
    # A new level also moves the Luck of a rule that isn't in use, which would only confuse.
    book = rulebook(state)
    others = {f.key for f in book.all_fields()} - {f.key for f in book.settable}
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
        case ["skills"]:
            yield from _skill_edits(state, before, after)
        case ["numbers", key]:
            field = rulebook(state).field(key)
            if field and field.levels:
                level = field.write(after or 0)
                yield level if field.flag else f"{field.label} {level}"
            elif field is None or field.words:
                write = field.write if field else str
                was = "" if before is None else f"{write(before)} → "
                now = "unset" if after is None else write(after)
                yield f"{field_label(state, key)} {was}{now}"
        case [flag] if flag in _FLAGS:
            yield _FLAGS[flag][bool(after)]


def _skill_edits(
    state: State, before: list[dict[str, Any]], after: list[dict[str, Any]]
) -> Iterator[str]:
    old, new = ({skill["name"]: skill["rank"] for skill in skills} for skills in (before, after))
    ranks = {rank.value: rank.label for rank in rulebook(state).skill_ranks}
    for name in old | new:
        if old.get(name) != new.get(name):
            yield f"{name} {ranks.get(new[name]) if name in new else 'removed'}"


def setting_words(value: Setting) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def rule_edits(state: State, entry: Entry) -> Iterator[str]:
    book = rulebook(state)
    for change in entry.changes:
        match change.path.split("/"):
            case ["settings", "rules"]:
                yield from _switches(book, change.before, change.after)
            case ["settings", "games", name] if change.before and name in book.known:
                yield f"{book.known[name].title} rewritten"
            case ["settings", "house", key] if rule := book.house_rules.get(key):
                before, after = (
                    rule.default if v is None else v for v in (change.before, change.after)
                )
                if before != after:
                    yield f"{rule.label}: {setting_words(after)}"


def _switches(book: Rulebook, before: list[str], after: list[str]) -> Iterator[str]:
    """Name the rules that were switched. Of two Luck rules, only the new one is named."""
    luck = [name for name in after if name in LUCK_RULES]
    if luck != [name for name in before if name in LUCK_RULES]:
        yield book.known[luck[0]].title if luck else "No Luck rule"
    for name, rule in book.known.items():
        if name not in LUCK_RULES and (name in before) != (name in after):
            yield f"{rule.title} {setting_words(name in after)}"
