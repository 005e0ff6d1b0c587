"""What a column can mean in a campaign, and the best guess from its heading."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from gmscreen.campaign.state import State
from gmscreen.grids import Row, unguarded
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import COUNTER_PREFIX, Field
from gmscreen.storage.party import cells
from gmscreen.storage.party.table import Table, shortened
from gmscreen.text import folded

UNUSED, NAME, SKILLS, ONE_SKILL = "", "name", "skills", "skill"


class Detail(NamedTuple):
    """A column that holds something other than a field's number."""

    label: str
    headings: tuple[str, ...]
    """Where a file has several of them, the earliest wins."""
    read: Callable[[str], Any]
    sets: str = ""
    """The part of the sheet, where that isn't the detail's own key."""
    common_word: bool = False
    """Its heading is often about something else, such as a Status of "poisoned"."""


_NAMES = (
    "character name",
    "pc name",
    "char name",
    "character",
    "player character",
    "name",
    "full name",
    "pc",
    "char",
    "hero",
    "adventurer",
    *(
        f"{who}{name}"
        for who in ("party member", "member", "investigator")
        for name in (" name", "")
    ),
    *(f"{who} name" for who in ("hero", "adventurer", "character's", "npc")),
    "names",
    "characters",
    "pcs",
    "player name",
    "player",
    "players",
)
DETAILS = {
    NAME: Detail("Name", _NAMES, unguarded),
    "npc": Detail("NPC", ("npc", "is npc"), cells.read_npc),
    "pc": Detail("PC (yes or no)", ("is pc",), cells.read_pc, "npc"),
    "kind": Detail("PC or NPC", ("pc npc", "type", "kind"), cells.read_kind, "npc", True),
    "status": Detail("Status", ("status",), cells.read_status, common_word=True),
    "shown": Detail("Shown to players", ("shown",), cells.read_yes_or_no),
    "draws": Detail("Draws chips", ("draws",), cells.read_yes_or_no),
    "own_dice": Detail("Table dice", ("own dice",), cells.read_yes_or_no),
    "quality": Detail("Luck quality", ("quality",), lambda cell: read_quality(shortened(cell))),
    SKILLS: Detail("Skills", ("skills",), cells.read_skills, common_word=True),
    ONE_SKILL: Detail("A skill's rank", (), cells.read_skill_rank),
}
_SKILL_HEADING = re.compile(r"skill ?[.:] ?(.+)|(.+) \(skill\)", re.IGNORECASE)
_CURRENT, _MODIFIER = ("current", "cur", "curr", "now", "left"), ("mod", "modifier", "bonus")
_MAXIMUM = ("max", "maximum", "starting", "start", "base")
_PLAIN = ("", "s", "points", "pts", "character", "char")
_LONGEST_HEADING = 100


class Match(NamedTuple):
    rank: int
    """Of two columns with one meaning, the lower rank is used: Current Luck before Luck."""
    meaning: str


def squashed(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))


def skill_named_by(heading: str) -> str:
    match = _SKILL_HEADING.fullmatch(heading)
    return match[1] or match[2] if match else heading


def says_modifier(heading: str) -> bool:
    return squashed(heading).endswith(_MODIFIER)


def says_score(heading: str) -> bool:
    return "score" in squashed(heading)


def amounts(table: Table, column: int, rows: Iterable[Row] = ()) -> list[cells.Amount]:
    """Those that can be read, in these rows or in all."""
    found = (_read(cells.read_amount, row.cells[column]) for row in rows or table.rows)
    return [amount for amount in found if amount]


class Vocabulary:
    """A column's meaning is a field's key, a key of `DETAILS`, or `UNUSED`."""

    def __init__(self, state: State) -> None:
        self.fields = {field.key: field for field in settable_fields(state)}
        self.in_use = {field.key for field in fields_in_use(state)}
        self.labels = {key: detail.label for key, detail in DETAILS.items()}
        self._loose: dict[str, Match] = {}
        for key, detail in DETAILS.items():
            for rank, heading in enumerate((*detail.headings, detail.label)):
                self._loose.setdefault(squashed(heading), Match(rank, key))
        taken = set(self._loose)
        taken.update(squashed(f.label) for f in self.fields.values() if not _is_counter(f))
        for key, field in self.fields.items():
            clashes = squashed(field.label) in taken or _SKILL_HEADING.fullmatch(field.label)
            self.labels[key] = field.label + " (counter)" * bool(_is_counter(field) and clashes)
        self._exact = {folded(self.labels[key]): Match(1, key) for key in self.fields}
        # A field's own names come before any that are put together from another's.
        for field in self.fields.values():
            self._learn(field, ("",), Match(1, field.key))
        for field in self.fields.values():
            self._learn(field, _PLAIN, Match(1, field.key))
            self._learn(field, ("score",), Match(2 if field.signed else 1, field.key))
            self._learn(field, _MODIFIER if field.signed else _CURRENT, Match(0, field.key))
            if field.maximum in self.fields:
                self._learn(field, _MAXIMUM, Match(1, field.maximum))
        self._loose.pop("", None)

    def _learn(self, field: Field, extras: tuple[str, ...], match: Match) -> None:
        for word in map(squashed, (field.label, *field.words)):
            for extra in extras if word else ():
                self._loose.setdefault(word + extra, match)
                if extra != "s":
                    self._loose.setdefault(extra + word, match)

    def match(self, heading: str) -> Match | None:
        if not heading or len(heading) > _LONGEST_HEADING:
            return None
        heading = unguarded(heading)
        if found := self._exact.get(folded(heading)):
            return found
        if _SKILL_HEADING.fullmatch(heading):
            return Match(0, ONE_SKILL)
        # A hint in brackets, as in "Luck (1-30)", is no part of the name.
        without_hint = re.sub(r"[(\[][^a-z]*[)\]]", "", folded(heading))
        return self._loose.get(squashed(heading)) or self._loose.get(squashed(without_hint))

    def name_column(self, headings: Sequence[str]) -> int | None:
        matches = ((self.match(heading), column) for column, heading in enumerate(headings))
        names = [(match.rank, c) for match, c in matches if match and match.meaning == NAME]
        return min(names)[1] if names else None

    def guess(self, table: Table) -> list[str]:
        """Each column's meaning. Two that tie both keep theirs, for the plan to refuse."""
        matches = [self._match_column(table, c) for c in range(len(table.header.cells))]
        best: dict[str, int] = {}
        for rank, meaning in sorted(filter(None, matches)):
            best.setdefault(meaning, rank)
        meanings = []
        for match in matches:
            meaning = match.meaning if match else UNUSED
            if match and match.rank > best[meaning]:
                # Beside Current Luck, plain Luck is the maximum.
                maximum = self.fields[meaning].maximum if meaning in self.fields else UNUSED
                meaning = UNUSED if maximum in best or maximum not in self.fields else maximum
            meanings.append(meaning)
        return self._without_foreign_scores(table, meanings)

    def _holds_scores(self, table: Table, column: int, meaning: str) -> bool:
        field = self.fields.get(meaning)
        if not field or not field.from_score or says_modifier(table.header.cells[column]):
            return False
        return any(number > field.high for number in _numbers(table, column))

    def _match_column(self, table: Table, column: int) -> Match | None:
        heading = table.header.cells[column]
        match = self.match(heading)
        values = [cell for cell in table.values(column) if not cells.is_blank(cell)]
        if match is None or not values:
            return match
        readable = [_read(cells.read_pc, cell) is not None for cell in values]
        if match.meaning == NAME and squashed(heading) in ("pc", "player") and all(readable):
            return Match(0, "pc")
        detail = DETAILS.get(match.meaning)
        items = (item.strip() for cell in values for item in re.split("[,;\n]", cell))
        if (
            detail
            and detail.common_word
            and all(_read(detail.read, i) in (None, []) for i in items)
        ):
            return None
        field = self.fields.get(match.meaning)
        if field and field.key not in self.in_use:
            # A rule that is switched off is no reason to refuse a file.
            numbers = _numbers(table, column)
            scored = field.from_score or (lambda _: None)
            fitting = [n for n in numbers if field.low <= n <= field.high or scored(n) is not None]
            return match if len(fitting) == len(values) else None
        return match

    def _without_foreign_scores(self, table: Table, meanings: list[str]) -> list[str]:
        """In a file of scores, Wis 14 is another game's, and not the task ladder's +1 to +4."""
        if any(self._holds_scores(table, *pair) for pair in enumerate(meanings)):
            for column, meaning in enumerate(meanings):
                field = self.fields.get(meaning)
                only_modifiers = field and field.signed and not field.from_score
                if (
                    field
                    and only_modifiers
                    and max(_numbers(table, column), default=0) > field.high
                ):
                    meanings[column] = UNUSED
        return meanings


def _is_counter(field: Field) -> bool:
    return field.key.startswith(COUNTER_PREFIX)


def _numbers(table: Table, column: int) -> list[int]:
    return [amount.number for amount in amounts(table, column)]


def _read(read: Callable[[str], Any], cell: str) -> Any:
    try:
        return read(cell)
    except Refusal:
        return None
