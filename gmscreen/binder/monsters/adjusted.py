"""This module makes a Pathfinder creature elite or weak, by changing the numbers in its words.

All that reads a stat block then gets the adjusted numbers, and the GM sees the same ones.
"""

import re
from dataclasses import replace
from functools import cached_property, partial

from gmscreen.binder.monsters.finding import StatBlock
from gmscreen.binder.monsters.labels import Pair
from gmscreen.binder.monsters.monster import Monster, Parts, Passage

_STEP = 2
_HIT_POINTS = {
    "elite": {20: 30, 5: 20, 2: 15, -1: 10},
    "weak": {21: -30, 6: -20, 3: -15, 1: -10},
}
"""Each change is for the starting levels from its key upwards."""
_LEVEL = re.compile(r"Creature (-?[0-9]+)")
_BONUS_FIELDS = ("perception", "skills", "saves", "fortitude", "reflex", "will", "initiative")
_BONUS = re.compile(r"(?<![\w)])[-+][0-9]++(?! (?:status|circumstance|item|bonus|to all|on all))")
_TO_HIT = re.compile(r"(?<=[\w)] )[-+][0-9]+\b|(?<=[0-9]/)[-+][0-9]+|(?<=\[)[-+][0-9]+(?=/)")
_ARMOUR = re.compile(r"^[0-9]+|(?<![-+\w])[1-9][0-9]\b(?![- ]f(?:ee|oo)?t)")
_DC = re.compile(r"(?<!flat check )(?<!flat check \()\bDC ([0-9]++)(?! (?i:flat))")
_OTHER_ARMOUR = re.compile(r"\b(?:AC|Armor Class) (?:is reduced to |drops to |to )?([1-9][0-9])\b")
_OTHER_ATTACK = re.compile(r"\battack (?:modifier (?:of |is )?)?([-+][0-9]+)")
_AMOUNT = r"(?P<dice>[0-9]+d[0-9]+)(?: ?(?P<added>[-+] ?[0-9]++)(?!d))?"
_NOT_LASTING = r"(?![-+\w]| persistent| bleed)"
_STRIKES_DICE = re.compile(rf"\b{_AMOUNT}{_NOT_LASTING}")
_FIRST_NUMBER = re.compile(rf"^[0-9]+{_NOT_LASTING}")
_DEGREE = re.compile(r"(?=\b(?:Success|Failure)\b)")
_ABILITYS_DAMAGE = re.compile(rf"\b{_AMOUNT}(?=(?: (?!persistent|bleed)\w+)? damage)")
_ADDS_TO_A_STRIKE = re.compile(r"(?i)\b(?:additional|extra|increases?|instead)\b[^.]*$")
_IS_OFFENSIVE = re.compile(r"\bDC [0-9]|\bbasic \w+ save|\bpf2:|\[[-a-z ]*actions?\]")
_IS_LIMITED = re.compile(
    r"\bFrequency (?!once per (?:round|turn))|\bcan(?:['’]t|not) use [^.]{1,60}"
    r" (?:again|for [0-9])"
)


def adjusted(monster: Monster, word: str) -> Monster | None:
    """Return it as `elite` or `weak`, unless the rules give no such form of it."""
    found = _LEVEL.fullmatch(monster.rank)
    if not found or int(found[1]) < min(_HIT_POINTS[word]):
        return None
    return _Adjusted(monster, word, int(found[1]))


class _Adjusted(Monster):
    def __init__(self, usual: Monster, word: str, level: int) -> None:
        self._usual, self._word = usual, word.capitalize()
        self._step = _STEP if word == "elite" else -_STEP
        self._more_hp = next(hp for least, hp in _HIT_POINTS[word].items() if level >= least)
        # The adjustments count for two levels at the foot of the scale.
        level += (2 if level < 1 else 1) if word == "elite" else (-2 if level == 1 else -1)
        name = f"{self._word} {usual.name}"
        super().__init__(StatBlock(name, usual.line, [], f"Creature {level}"))

    @cached_property
    def _parts(self) -> Parts:
        usual = self._usual._parts
        passages = [self._passage(one) for one in usual.passages]
        if any(one.has_ranks for one in passages):
            words = f"Add {2 * self._step:+} to a spell's damage yourself, or {self._step:+}"
            passages.append(Passage(self._word, f"{words} if it can be cast at will."))
        return replace(usual, pairs=[self._pair(one) for one in usual.pairs], passages=passages)

    def _pair(self, pair: Pair) -> Pair:
        value, step = self._with_dcs(pair.value), self._step
        if pair.field in _BONUS_FIELDS:
            value = _BONUS.sub(partial(_moved, step), value)
        elif pair.field == "strike":
            value = _TO_HIT.sub(partial(_moved, step), value)
        elif pair.field == "damage":
            value, has_dice = _STRIKES_DICE.subn(partial(_damage, step), value, count=1)
            value = value if has_dice else _with_first_number(step, value)
        elif pair.field == "ac":
            value = _ARMOUR.sub(partial(_moved, step), pair.value)
        elif pair.field == "hp":
            value = _with_first_number(self._more_hp, value)
        return pair._replace(value=value)

    def _passage(self, passage: Passage) -> Passage:
        text = self._with_dcs(passage.text)
        for numbers in (_OTHER_ARMOUR, _OTHER_ATTACK):
            text = numbers.sub(partial(_moved, self._step), text)
        # An affliction, like extra damage, comes on top of a hit that is adjusted already.
        if _IS_OFFENSIVE.search(text) and "Stage 1" not in text:
            step = self._step * (2 if _IS_LIMITED.search(text) else 1)
            opening, *degrees = _DEGREE.split(text)
            parts = [text] if _ABILITYS_DAMAGE.search(opening) else [opening, *degrees]
            text = "".join(_with_first_damage(step, part) for part in parts)
        return replace(passage, text=text)

    def _with_dcs(self, text: str) -> str:
        return _DC.sub(partial(_moved, self._step), text)


def _moved(step: int, found: re.Match[str]) -> str:
    """Return the match with the number at its end changed, and still signed if it was."""
    old = found[found.lastindex or 0]
    new = int(old) + step
    return found[0].removesuffix(old) + (str(new) if old.isdecimal() else f"{new:+}")


def _with_first_number(step: int, text: str) -> str:
    return _FIRST_NUMBER.sub(lambda number: str(max(1, int(number[0]) + step)), text)


def _with_first_damage(step: int, text: str) -> str:
    first = _ABILITYS_DAMAGE.search(text)
    if not first or _ADDS_TO_A_STRIKE.search(text, 0, first.start()):
        return text
    return text[: first.start()] + _damage(step, first) + text[first.end() :]


def _damage(step: int, found: re.Match[str]) -> str:
    added = int((found["added"] or "0").replace(" ", "")) + step
    return found["dice"] + (f"{added:+}" if added else "")
