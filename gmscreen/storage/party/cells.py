"""What one cell holds, as people write it and as the export does."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from gmscreen.campaign.state import Skill, Status
from gmscreen.commands.party_lines import read_rank
from gmscreen.refusal import Refusal
from gmscreen.rules.ladder import SKILL_RANKS
from gmscreen.storage.party.table import shortened
from gmscreen.text import folded

T = TypeVar("T")

_NOTHING = {"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan"}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "1.0", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "0.0"), False
)
_IS_NPC = {"npc": True, "pc": False, "player": False}
_STATUSES: dict[str, Status] = {
    "present": "present",
    "here": "present",
    "active": "present",
    "alive": "present",
    "away": "away",
    "absent": "away",
    "retired": "retired",
    "dead": "retired",
}
# Three zeros after the mark could as well be thousands.
_WHOLE = r"([+-]? ?[0-9]{1,9})(?:[.,](?!000(?!0))0*)?"
_AMOUNT = re.compile(rf"'?{_WHOLE}(?: ?(?:/|of) ?{_WHOLE})?")
_SCORE_AND_MODIFIER = re.compile(r"([0-9]{1,2}) ?\([+-]?[0-9]\)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?-[a-z]{3}|[a-z]{3}-\d\d?")
_SKILL_ITEM = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_SKILL = re.compile(rf"(.*[^\s:=(])[\s:=(]+({'|'.join(SKILL_RANKS)}|\+?[0-9]+)\)?", re.IGNORECASE)
_LONGEST_SKILL = 200
_FORMULA = re.compile(r"'*[=+\-@]")


def is_blank(cell: str) -> bool:
    """Empty, or one of the marks that stand for an empty cell."""
    return folded(cell) in _NOTHING


def guarded(text: str) -> str:
    """Text that a spreadsheet won't run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_amount(cell: str) -> tuple[int, int | None]:
    """A number, and its maximum if the cell gives one: `3.0`, `+2`, `9/12`."""
    text = " ".join(unicodedata.normalize("NFKC", folded(cell)).split())
    text = text.replace("−", "-").replace("–", "-")
    if match := _SCORE_AND_MODIFIER.fullmatch(text):
        return int(match[1]), None
    if match := _AMOUNT.fullmatch(text):
        now, most = (part and part.replace(" ", "") for part in match.groups())
        return int(now), int(most) if most else None
    if _DATE.fullmatch(text):
        raise Refusal(
            f"“{shortened(cell)}” is a date. Spreadsheets make one of 9/12: "
            "format the column as text, and type it again."
        )
    raise Refusal(f"Expected a whole number, not “{shortened(cell)}”.")


def read_yes_or_no(cell: str) -> bool:
    return _one_of(cell, _YES_OR_NO, "yes or no")


def read_npc(cell: str) -> bool:
    return _one_of(cell, _YES_OR_NO | _IS_NPC, "yes, no, PC or NPC")


def read_pc(cell: str) -> bool:
    """Whether it is an NPC, from a column that asks the opposite."""
    return _IS_NPC[folded(cell)] if folded(cell) in _IS_NPC else not read_yes_or_no(cell)


def read_kind(cell: str) -> bool:
    return _one_of(cell, _IS_NPC, "PC or NPC")


def read_status(cell: str) -> Status:
    return _one_of(cell, _STATUSES, "present, away or retired")


def read_skill_rank(cell: str) -> int:
    return read_amount(cell)[0] if re.fullmatch(_WHOLE, cell) else read_rank(shortened(cell))


def read_skills(cell: str) -> list[tuple[str, int]]:
    """`Climbing: adept; Lore 2, Stealth (novice)`"""
    skills = []
    for item in filter(None, map(str.strip, _SKILL_ITEM.findall(unguarded(cell)))):
        match = _SKILL.fullmatch(item) if len(item) <= _LONGEST_SKILL else None
        if not match:
            raise Refusal(f"“{shortened(item)}” needs a rank, as in “Climbing: adept”.")
        name = match[1]
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].replace('""', '"')
        skills.append((name, read_rank(match[2])))
    return skills


def skills_cell(skills: Iterable[Skill]) -> str:
    def written(name: str) -> str:
        return '"' + name.replace('"', '""') + '"' if re.search('[,;:=("]', name) else name

    return guarded("; ".join(f"{written(s.name)}: {SKILL_RANKS[s.rank]}" for s in skills))


def _one_of(cell: str, choices: Mapping[str, T], expected: str) -> T:
    word = unicodedata.normalize("NFKC", folded(cell)).removesuffix(".")
    if word not in choices:
        raise Refusal(f"Expected {expected}, not “{shortened(cell)}”.")
    return choices[word]
