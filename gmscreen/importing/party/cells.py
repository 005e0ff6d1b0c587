"""This module reads what one cell holds, as people write it and as the export does."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from gmscreen.campaign.state import Skill, Status
from gmscreen.commands.party_lines import read_rank
from gmscreen.importing.grids import guarded, unguarded
from gmscreen.importing.party.table import shortened
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field, Level
from gmscreen.text import folded

T = TypeVar("T")

COULD_BE_EITHER = 5
"""The highest modifier that most games give is about this, and so is the lowest score."""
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
_NUMBER = r"([+-]? ?[0-9]{1,9}(?:[.,](?!000(?![0-9e]))[0-9]{0,20})?(?:e[+-]?0?[0-9])?)"
_THOUSANDS = re.compile(r"(?![0-9]{1,3}[.,]000$)[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\1[0-9]{3})?")
"""As XP and gold are written. `12.000` could be twelve, and is left to be refused."""
_AMOUNT = re.compile(rf"'?{_NUMBER}(?: ?(?:/|of) ?{_NUMBER})?")
_SCORE_AND_MODIFIER = re.compile(
    r"(?P<score>[0-9]{1,2}) ?(?:\(|/ ?(?=[+-]))(?P<modifier>[+-]?[0-9]{1,2})\)?"
)
_MODIFIER_AND_SCORE = re.compile(r"'?(?P<modifier>[+-][0-9]{1,2}) ?\((?P<score>[0-9]{1,2})\)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?-[a-z]{3}|[a-z]{3}-\d\d?")
_SKILL_ITEM = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_SKILL = re.compile(r"(.*[^\s:=(])[\s:=(]+(\+?\w+)\)?")
_BONUS = re.compile(r"(.*?[^\s:=(+−–-])[\s:=(]*([-+−–]? ?[0-9]{1,2})\)?")
_REMARK = re.compile(r"(?<=[0-9]) ?\([^()]*[a-z][^()]*\)$")
_LONGEST_SKILL = 200


class CellNumber(NamedTuple):
    number: int
    maximum: int | None = None
    is_signed: bool = False
    modifier: int | None = None
    """Given beside the number, which is then a score."""

    @property
    def is_bare(self) -> bool:
        return not self.is_signed and self.modifier is None

    @property
    def is_surely_a_score(self) -> bool:
        """Return whether, as an attribute, it could only be a score and not a modifier."""
        return self.modifier is not None or (not self.is_signed and self.number > COULD_BE_EITHER)


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds a mark that stands for nothing."""
    return folded(cell) in _NOTHING


def read_amount(cell: str) -> CellNumber:
    """Read a number such as `3.0`, `+2`, `9/12`, `14 (+2)` or `16 (chain mail)`."""
    text = " ".join(unicodedata.normalize("NFKC", folded(cell)).split())
    text = _REMARK.sub("", text.replace("−", "-").replace("–", "-"))
    if _THOUSANDS.fullmatch(text):
        return CellNumber(int(re.sub("[^0-9]", "", text)))
    if match := _SCORE_AND_MODIFIER.fullmatch(text) or _MODIFIER_AND_SCORE.fullmatch(text):
        return CellNumber(int(match["score"]), modifier=int(match["modifier"]))
    if match := _AMOUNT.fullmatch(text):
        now, most = _whole(match[1]), _whole(match[2] or "0")
        if now is not None and most is not None:
            return CellNumber(now, most if match[2] else None, match[1][0] in "+-")
    if _DATE.fullmatch(text):
        raise Refusal(
            f"“{shortened(cell)}” is a date. Spreadsheets make one of 9/12: "
            "format the column as text, and type it again."
        )
    raise Refusal(f"Expected a whole number, not “{shortened(cell)}”.")


def is_yes_or_no(cell: str) -> bool:
    return folded(cell) in _YES_OR_NO


def read_yes_or_no(cell: str) -> bool:
    return _one_of(cell, _YES_OR_NO, "yes or no")


def read_npc(cell: str) -> bool:
    return _one_of(cell, _YES_OR_NO | _IS_NPC, "yes, no, PC or NPC")


def read_pc(cell: str) -> bool:
    """Return whether it is an NPC, from a column that asks the opposite."""
    return _IS_NPC[folded(cell)] if folded(cell) in _IS_NPC else not read_yes_or_no(cell)


def read_kind(cell: str) -> bool:
    return _one_of(cell, _IS_NPC, "PC or NPC")


def read_status(cell: str) -> Status:
    return _one_of(cell, _STATUSES, "present, away or retired")


def read_level(field: Field, cell: str) -> int | None:
    """Read a number that goes by a name. The word `None` may be such a name, or a blank."""
    if is_blank(cell) and folded(cell) not in (level.word for level in field.levels):
        return None
    if field.flag and folded(cell) in _YES_OR_NO:
        return int(read_yes_or_no(cell))
    return field.read_level(shortened(cell))


def read_skill_rank(ranks: Sequence[Level], cell: str) -> int:
    is_a_number = re.fullmatch(_NUMBER, cell.lower())
    return read_amount(cell).number if is_a_number else read_rank(ranks, shortened(cell))


def read_skills(ranks: Sequence[Level], cell: str) -> list[tuple[str, int]]:
    """Read skills with their ranks, as in `Climbing: adept; Lore 2, Stealth (novice)`."""
    skills, words = [], [rank.word for rank in ranks]
    for item in filter(None, map(str.strip, _SKILL_ITEM.findall(unguarded(cell)))):
        match = _SKILL.fullmatch(item) if len(item) <= _LONGEST_SKILL else None
        if not match or not (match[2][-1].isdigit() or folded(match[2]) in words):
            raise Refusal(f"“{shortened(item)}” needs a rank, as in “Climbing: adept”.")
        name = match[1]
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].replace('""', '"')
        skills.append((name, read_rank(ranks, match[2])))
    return skills


def read_bonuses(cell: str) -> list[tuple[str, int]]:
    """Read `Stealth +6, Perception: 5; Dex −1`. A name without a number tells nothing."""
    items = (item.strip() for item in _SKILL_ITEM.findall(unguarded(cell)))
    found = (_BONUS.fullmatch(item) for item in items if len(item) <= _LONGEST_SKILL)
    return [(match[1], read_amount(match[2]).number) for match in found if match]


def skills_cell(ranks: Sequence[Level], skills: Iterable[Skill]) -> str:
    words = {rank.value: rank.word for rank in ranks}

    def written(name: str) -> str:
        return '"' + name.replace('"', '""') + '"' if re.search('[,;:=("]', name) else name

    return guarded("; ".join(f"{written(s.name)}: {words[s.rank]}" for s in skills))


def _one_of(cell: str, choices: Mapping[str, T], expected: str) -> T:
    word = unicodedata.normalize("NFKC", folded(cell)).removesuffix(".")
    if word not in choices:
        raise Refusal(f"Expected {expected}, not “{shortened(cell)}”.")
    return choices[word]


def _whole(number: str) -> int | None:
    """A formula's result may miss a whole number by a hair."""
    value = float(number.replace(" ", "").replace(",", "."))
    return round(value) if abs(value - round(value)) < 1e-9 else None
