"""This module reads what one stage of a poison or a disease does to its bearer at once.

Whatever holds only in some cases, or comes later, is left to the GM.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.play.fights.damage_types import DAMAGE_TYPES
from gmscreen.rules.fights import FightRules
from gmscreen.text import folded, hyphenated

_LENGTH = r"[0-9][0-9d×]* (?:round|minute|hour|day|week|month|year)s?"
_INTERVAL = re.compile(rf"\(({_LENGTH})\)")
_LASTING = re.compile(rf"\bfor ({_LENGTH})|; ({_LENGTH})\)")
"""A last stage may give its length only so: `paralyzed for 1 hour`."""
_AS_EARLIER = re.compile(r"(?i)(?:(?:the )?same )?as (?:per |in )?stage ([1-9])\b")
_EXCEPTION = re.compile(r"\bunless\b")
_CASE = re.compile(r"\b(?:if|when|whenever|while|must|(?:each|any) time|anyone|(?:one|two) of)\b.*")
_ONLY_MENTIONED = re.compile(
    r"\b(?:can['’]?t|cannot|do(?:es)?(?:n['’]t| not)|until|increases?|no longer)\b[^,;]*"
    rf"|{DICE}[a-z ]* (?:every [0-9d ]*\w+|\(dc [^()]*\))|\([^()]*\)"
)
_TYPE = "|".join((*DAMAGE_TYPES, "untyped|negative|positive|good|evil|lawful|chaotic"))
_DAMAGE = re.compile(rf"\b({DICE}|[0-9]+) (?:({_TYPE})\b(?: damage)?|damage)(?! or\b)")
_FILLER = re.compile(r"\b(?:and|plus|but|also|except|is|are|the|target|creature|takes?|you)\b|\W")
_BETWEEN_CLAUSES = re.compile(r"(,? and |, )")
_DEATH = re.compile(r"^(?:death\b(?! effect)|(?:the \w+ )?dies\b)")


class StageWords(NamedTuple):
    text: str
    earlier: "StageWords | None" = None
    """It is `as stage 2`, apart from what its own text changes."""

    @property
    def interval(self) -> str:
        if found := _INTERVAL.search(self.text) or _LASTING.search(self.text):
            return found[found.lastindex or 0]
        return self.earlier.interval if self.earlier else ""

    @property
    def effects(self) -> str:
        return _INTERVAL.split(self.text)[0].strip(" .;")

    def damage(self) -> str:
        """Return it as the GM would type it: `1d6 poison + 2 fire`."""
        found = _DAMAGE.findall(self._sure)
        if not found:
            return self.earlier.damage() if self.earlier and not _opens_with_case(self.text) else ""
        if not all(kind in DAMAGE_TYPES for _, kind in found):
            return "+".join(tidy_dice(amount) for amount, _ in found)
        return " + ".join(f"{tidy_dice(amount)} {kind}" for amount, kind in found)

    def conditions(self, fights: FightRules) -> dict[str, str]:
        """Return each of the game's conditions that it gives, with its value: `Clumsy 1`."""
        given = self.earlier.conditions(fights) if self.earlier else {}
        return given | {name: name + (found[1] or "") for name, found in self._named(fights)}

    def left_to_the_gm(self, fights: FightRules) -> str:
        """Return its words, if they say more than its damage and its conditions."""
        if self._says_more(fights):
            return self.effects
        earlier = self.earlier.left_to_the_gm(fights) if self.earlier else ""
        # This stage may have changed the earlier one's numbers, so those aren't quoted.
        clauses = _BETWEEN_CLAUSES.split(earlier)
        while clauses[1:] and not StageWords(clauses[0])._says_more(fights):
            del clauses[:2]
        return "".join(clauses)

    def _says_more(self, fights: FightRules) -> bool:
        rest = _DAMAGE.sub("", _AS_EARLIER.sub("", folded(self.effects)))
        for _, found in self._named(fights):
            rest = rest.replace("-", " ").replace(found[0], "")
        return bool(_FILLER.sub("", rest))

    @property
    def exception(self) -> str:
        """Return the words from `unless` on, which may set its usual effects aside."""
        found = _EXCEPTION.search(self.effects)
        return self.effects[found.start() :] if found else ""

    @property
    def _sure(self) -> str:
        words = _CASE.sub("", _AS_EARLIER.sub("", folded(self.effects)).partition(". ")[0])
        if _EXCEPTION.search(words):
            return ""
        return _DEATH.sub("dead", _ONLY_MENTIONED.sub("", words))

    def _named(self, fights: FightRules) -> Iterator[tuple[str, re.Match[str]]]:
        names = {hyphenated(name): name for name in fights.conditions} | dict(fights.older_names)
        words = self._sure.replace("-", " ")
        for spelling, name in names.items():
            pattern = rf"(?<!the )\b{spelling.replace('-', ' ')}\b( [0-9]\b(?!d))?"
            if name not in fights.harmful and (found := re.search(pattern, words)):
                yield name, found


def read_stages(texts: list[str]) -> list[StageWords]:
    stages: list[StageWords] = []
    for text in (text.strip(" :\n").partition("\n")[0] for text in texts):
        same = _AS_EARLIER.match(text)
        is_known = same and int(same[1]) <= len(stages)
        earlier = stages[int(same[1]) - 1] if same and is_known else None
        # A stage that is all `if` cures nothing, so the last one's conditions stay.
        stages.append(
            StageWords(text, stages[-1] if stages and _opens_with_case(text) else earlier)
        )
    return stages


def _opens_with_case(text: str) -> bool:
    return folded(text).startswith("if ")
