"""This module defines the plain fields of a foe, and the words for its bonuses.

Lines, the foe's form, a saved fight, `show` and the checks all work from the table `DETAILS`.
"""

from typing import NamedTuple

from gmscreen.campaign.fights.state import Foe
from gmscreen.refusal import require_between
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import MAX_NAME, folded, one_line


class FoeDetail(NamedTuple):
    field: str
    """Its name on `Foe`, which is also its word in a line."""
    label: str
    limit: int
    """The most characters of a text, or the highest value of a number."""
    is_number: bool = False
    hint: str = ""
    in_form: bool = True

    def of(self, foe: Foe) -> str | int | None:
        """Return the foe's value, or None if it has none."""
        value: str | int | None = getattr(foe, self.field)
        return None if value == "" else value

    def checked(self, value: str | int | None) -> str | int | None:
        """Return the value as a foe keeps it, or refuse it."""
        what = f"A foe's “{self.field}”"
        if self.is_number:
            return None if value is None else require_between(what, int(value), 0, self.limit)
        return one_line(str(value or ""), what, self.limit)


DETAILS = {
    detail.field: detail
    for detail in (
        FoeDetail("alias", "Known to the players as", MAX_NAME, hint="For a disguise"),
        FoeDetail("xp", "XP", 9_999_999, is_number=True),
        FoeDetail("defences", "Resistances", 400, hint="Resists cold. Vulnerable to fire."),
        FoeDetail("remark", "Remark", 400, hint="Morale, tactics or loot"),
        FoeDetail("block", "Stat block", 200, in_form=False),
    )
}

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = ("fortitude", "reflex", "will")
USUAL_BONUSES = (*ATTRIBUTES, *(f"save.{word}" for word in ATTRIBUTES), *SAVES, "perception")
"""The bonuses that a foe can have under any game. A game adds its own skills."""
_SPELLINGS = {
    **{
        name: name[:3]
        for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    },
    "fort": "fortitude",
    "ref": "reflex",
}


def bonus_word(typed: str) -> str:
    """Return the one spelling that a foe keeps: `save.dex` for `save.Dexterity`."""
    prefix, dot, name = folded(typed).rpartition(".")
    return prefix + dot + _SPELLINGS.get(name, name)


def is_bonus_word(book: Rulebook, word: str) -> bool:
    """Say whether a line can give a foe this bonus in this campaign."""
    field = book.words.get(word)
    return word in USUAL_BONUSES or (field is not None and field.signed)


def save_words(book: Rulebook) -> dict[str, str]:
    """Return the bonuses that this campaign's game saves with, each with its short label."""
    words = (word for word in USUAL_BONUSES if word in SAVES or word.startswith("save."))
    fields = ((word, book.words.get(word)) for word in words)
    return {
        word: word.removeprefix("save.").title()
        for word, field in fields
        if field and book.uses(field.key.partition(".")[0])
    }
