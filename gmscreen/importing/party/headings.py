"""This module lists what a column can mean in a campaign, and the headings that people give it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.importing.grids import unguarded
from gmscreen.importing.party import cells
from gmscreen.rules import health
from gmscreen.rules.fields import COUNTER_PREFIX, Field
from gmscreen.rules.named_rolls import find_named_roll, named_rolls
from gmscreen.text import capitalised, folded

UNUSED, NAME, SKILLS, ONE_SKILL, SAVES = "", "name", "skills", "skill", "saves"


class Detail(NamedTuple):
    """This is a column that holds something other than a field's number."""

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
_DETAILS = {
    NAME: Detail("Name", _NAMES, unguarded),
    "npc": Detail("NPC", ("npc", "is npc"), cells.read_npc),
    "pc": Detail("PC (yes or no)", ("is pc",), cells.read_pc, "npc"),
    "kind": Detail("PC or NPC", ("pc npc", "type", "kind"), cells.read_kind, "npc", True),
    "status": Detail("Status", ("status",), cells.read_status, common_word=True),
    "shown": Detail("Shown to players", ("shown",), cells.read_yes_or_no),
    "own_dice": Detail("Table dice", ("own dice",), cells.read_yes_or_no),
}
_OTHER_NAMES = {
    health.HP.label: ("health",),
    health.TEMP.label: ("temp hp", "temp hit points", "thp"),
    health.INITIATIVE.label: ("initiative",),
    health.AC.label: ("armor class", "armor", "armour"),
    "Level": ("lvl",),
    "Perception": ("perc", "per"),
    "Fate points": ("fp",),
}
_NAMES_IN_TROIKA = {health.HP.label: ("stamina",), health.AC.label: ()}
"""Its Armour lessens damage, and is no number to hit."""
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


class Vocabulary:
    """A column's meaning is a field's key, a key of `details`, or `UNUSED`."""

    def __init__(self, state: State) -> None:
        self.book = book = rulebook(state)
        self.in_use = {field.key for field in book.fields}
        self._other_names = _OTHER_NAMES | (_NAMES_IN_TROIKA if book.uses("troika") else {})
        fields = [field for field in book.settable if not self._has_lost_its_name(field)]
        # A score is no use where another rule has taken its modifier's name.
        scores = {field.score for field in book.all_fields()} - {f.score for f in fields}
        self.fields = {field.key: field for field in fields if field.key not in scores}
        self._attribute_words = {
            word
            for named in named_rolls(book)
            if not named.bonus.group
            for word in named.bonus.words
        }
        ranks = book.skill_ranks
        self.details = _DETAILS | {
            SKILLS: Detail("Skills", ("skills",), partial(cells.read_skills, ranks), "", True),
            ONE_SKILL: Detail("A skill's rank", (), partial(cells.read_skill_rank, ranks)),
        }
        if named_rolls(book):
            self.details[SAVES] = Detail(
                "Saves", ("saves", "saving throws"), cells.read_bonuses, common_word=True
            )
            if not book.has_skills:
                self.details[SKILLS] = self.details[SKILLS]._replace(read=cells.read_bonuses)
        self.labels = {key: detail.label for key, detail in self.details.items()}
        self._loose: dict[str, Match] = {}
        for key, detail in self.details.items():
            for rank, heading in enumerate((*detail.headings, detail.label)):
                self._loose.setdefault(squashed(heading), Match(rank, key))
        self._label_fields()
        self._exact = {folded(self.labels[key]): Match(1, key) for key in self.fields}
        # A counter wins over a number that has a longer word to fall back on.
        fields = sorted(self.fields.values(), key=lambda field: bool(field.longer_word))
        self._learn_all([field for field in fields if field.key in self.in_use])
        # Where no chips are drawn, Gold is money.
        self._learn_all([f for f in fields if f.key not in self.in_use and not f.token])

    def _has_lost_its_name(self, field: Field) -> bool:
        """Where Will is a save, it isn't the attribute of a rule that is off."""
        owner = self.book.words.get(folded(field.label))
        is_taken = owner is not None and owner.key in self.in_use and not is_counter(owner)
        return is_taken and field.key not in self.in_use

    def _label_fields(self) -> None:
        """Give each number a label of its own, so that an export comes back the same."""
        taken = set(self._loose)
        for field in sorted(
            self.fields.values(), key=lambda f: (bool(f.longer_word), is_counter(f))
        ):
            label = field.label
            if squashed(label) in taken or _SKILL_HEADING.fullmatch(label):
                longer = capitalised(field.longer_word.replace("-", " "))
                label = f"{label} (counter)" if is_counter(field) else longer or label
            self.labels[field.key] = label
            taken.add(squashed(label))

    def _learn_all(self, fields: Sequence[Field]) -> None:
        # A field's own names come before any that are put together from another's.
        for field in fields:
            extras = ("", "counter") if is_counter(field) else ("",)
            self._learn(_names_of(field), extras, Match(1, field.key))
        for field in fields:
            others = () if is_counter(field) else self._other_names.get(field.label, ())
            names = (*_names_of(field), *others)
            self._learn(others, _PLAIN, Match(2, field.key))
            self._learn(names, _PLAIN, Match(1, field.key))
            self._learn(names, ("score",), self._for_score(field))
            self._learn(names, _MODIFIER if field.signed else _CURRENT, Match(0, field.key))
            if most := self.maximum_of(field):
                self._learn(names, _MAXIMUM, Match(1, most))
        self._loose.pop("", None)

    def _for_score(self, field: Field) -> Match:
        return Match(1, field.score) if field.score else Match(2 if field.signed else 1, field.key)

    def _learn(self, names: Iterable[str], extras: tuple[str, ...], match: Match) -> None:
        for word in filter(None, map(squashed, names)):
            for extra in extras:
                self._loose.setdefault(word + extra, match)
                if extra != "s":
                    self._loose.setdefault(extra + word, match)

    def maximum_of(self, field: Field) -> str:
        key = f"{field.key}.max" if is_counter(field) else field.maximum
        return key if key in self.fields else UNUSED

    def match(self, heading: str) -> Match | None:
        if not heading or len(heading) > _LONGEST_HEADING:
            return None
        heading = unguarded(heading)
        if found := self._exact.get(folded(heading)):
            return found
        if _SKILL_HEADING.fullmatch(heading):
            declared = None if self.book.has_skills else self.bonus_named(skill_named_by(heading))
            return Match(0, declared.key if declared else ONE_SKILL)
        # A hint in brackets, as in "Luck (1-30)", is no part of the name.
        without_hint = re.sub(r"[(\[][^a-z]*[)\]]", "", folded(heading))
        found = self._loose.get(squashed(heading)) or self._loose.get(squashed(without_hint))
        return found or self._beside_its_attribute(heading)

    def _beside_its_attribute(self, heading: str) -> Match | None:
        """Match `Stealth (Dex)`, `Dexterity (Stealth)` and `Passive Wisdom (Perception)`."""
        words = re.findall(r"\w+", folded(heading))
        rest = (word for word in words if word not in self._attribute_words)
        found = self._loose.get("".join(rest))
        field = self.fields.get(found.meaning) if found else None
        return found if field and field.group else None

    def bonus_named(self, name: str, is_save: bool = False) -> Field | None:
        """Return the number of the game's skill, or save, that has this name."""
        named = find_named_roll(self.book, name, is_save)
        return named.bonus if named and named.bonus.group else None

    def name_column(self, headings: Sequence[str]) -> int | None:
        matches = ((self.match(heading), column) for column, heading in enumerate(headings))
        names = [(match.rank, c) for match, c in matches if match and match.meaning == NAME]
        return min(names)[1] if names else None


def is_counter(field: Field) -> bool:
    return field.key.startswith(COUNTER_PREFIX)


def _names_of(field: Field) -> tuple[str, ...]:
    saved = (word.removeprefix("save.") for word in field.words if word.startswith("save."))
    saves = (f"{word} {noun}" for word in saved for noun in ("save", "saving throw", "sv", "st"))
    return (field.label, *field.words, field.longer_word, *saves)
