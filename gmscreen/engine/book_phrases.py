"""This module finds the rolls that a book calls for in its own words, such as `DC 14 Wisdom
(Perception)`.

A phrase is tried as a line of the language, so the rules in use decide which names mean a roll.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gmscreen.campaign.rolls import RollRequest
from gmscreen.commands import named_action
from gmscreen.engine.engine import Engine
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules.attributes import EDGE
from gmscreen.rules.fields import MissingNumber
from gmscreen.rules.named_rolls import named_rolls
from gmscreen.rules.rule_set import DIFFICULTY
from gmscreen.text import folded, hyphenated

_LIKELY = re.compile(r"DC|check|sav|test|task|roll", re.IGNORECASE)
_VERBS = {
    "check": ("test", "check"),
    "roll": ("check",),
    "test": ("test", "check"),
    "": ("test", "check", "save"),
}
"""The lines to try for a book's word, or for none. Any other word is a line itself."""
_SECRET = "secret "
_PARTY = "party "
_WORD_BEFORE = re.compile(r"\b([A-Za-z]+),? $")
_AFTER = re.compile(
    r" \((?P<bracketed>[A-Za-z]+)\)"
    r"|,? (?:made |rolled )?(?:in (?P<secret>secret)|as a (?P<group>group)"
    r"|(?:with|at) (?P<edge>(?:dis)?advantage))\b"
    r"| \((?:made |rolled )?(?:with|at) (?P<bracketed_edge>(?:dis)?advantage)\)",
    re.IGNORECASE,
)
_SECRET_ACTION = re.compile(
    r"(?: check)? to (?:Conceal an Object|Decipher Writing|Gather Information|Identify Alchemy"
    r"|Identify Magic|Recall Knowledge|Seek|Sense Direction|Sense Motive|Sneak)\b"
)
"""Pathfinder has the GM roll these in secret."""
_SKILL = r"[A-Z][a-z]+(?: (?:of )?[A-Z][a-z]+)?"
_SKILLS = rf"{_SKILL}(?:(?:, |,? or |,? and |/){_SKILL})+"
_PASSIVE = re.compile(r"(?i)\bpassive $")
"""A passive score is compared with the DC, and nothing is rolled."""
_PROVISO = re.compile(
    r"[^.;:]*?\b(?:if|when|whenever|while|unless)\b|,? (?:for|against|on|in(?! secret))\b"
)
"""What is given only in some cases is left to the GM, and stays outside the link."""


class BookPhrase(NamedTuple):
    start: int
    end: int
    line: str
    """The roll without its roller, such as `check perception vs 14`.

    It may begin with `secret`, and then with `party` if it is for the whole group.
    """

    @property
    def is_secret(self) -> bool:
        return self.line.startswith(_SECRET)


class BookPhrases:
    """It keeps what it has worked out, so make another when the rules change."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._rolls: dict[str, tuple[str, RollRequest] | None] = {}
        rolls = list(named_rolls(rulebook(engine.campaign.state)))
        self._has_skill_dcs = any(r.passive and r.passive.label == f"{r.label} DC" for r in rolls)
        """In such a game, `Stealth DC 20` is the hider's own number, which Perception must beat."""
        labels = (named.label for named in rolls)
        name = "|".join(
            (*(re.escape(label) for label in labels if " " in label), r"[A-Z][A-Za-z]+|flat")
        )
        self._pattern = re.compile(
            rf"\b(?:DC ?(?P<dc>[0-9]{{1,2}}) (?P<manner>(?:(?:basic|group|secret) )*))?"
            rf"(?P<name>{name})\b"
            rf"(?: \((?!DC)(?P<detail>(?P<skills>{_SKILLS})|[A-Z][^()]{{1,24}})\)"
            rf"| (?P<skill>{name})(?= task))?"
            r"(?:(?P<group> group)? (?P<verb>(?i:check|saving throw|save|test|task|roll))s?\b)?"
            r"(?: ?(?:(?P<bracket>\()|:) ?DC ?(?P<late_dc>[0-9]{1,2})(?(bracket)\)))?"
            r"(?:(?<=Stealth) DC (?P<hiding_dc>[0-9]{1,2}))?"
        )

    def within(self, text: str) -> Iterator[BookPhrase]:
        has_party = bool(self._engine.campaign.state.party())
        at, dc, dc_end = 0 if has_party and _LIKELY.search(text) else len(text), "", 0
        while found := self._pattern.search(text, at):
            # In `DC 12 Strength (Athletics) or Dexterity (Acrobatics)` the second has the DC too.
            shares_dc = text[dc_end : found.start()] in (" or ", " check or ", ", ", ", or ")
            own_dc = found["dc"] or found["late_dc"] or (dc if shares_dc else "")
            seeking = f"check perception vs {found['hiding_dc']}"
            if (
                found["hiding_dc"]
                and self._has_skill_dcs
                and self._is_called(seeking, "perception")
            ):
                yield BookPhrase(*found.span(), _SECRET + seeking)
                at = found.end()
            elif _PASSIVE.search(text, max(0, found.start() - 9), found.start()):
                at = found.end()
            elif (found["verb"] or own_dc) and (line := self._line(found, own_dc)):
                phrase = self._qualified(found, line, dc_end)
                if phrase:
                    yield from self._for_each_skill(found, own_dc, phrase, dc_end)
                at = dc_end = phrase.end if phrase else found.end()
                dc = own_dc
            else:
                at = found.start() + 1

    def request(self, phrase: BookPhrase) -> RollRequest:
        roll = self._rolls[phrase.line.removeprefix(_SECRET).removeprefix(_PARTY)]
        assert roll
        return roll[1]

    def _for_each_skill(
        self, found: re.Match[str], dc: str, whole: BookPhrase, earliest: int
    ) -> list[BookPhrase]:
        """Give each skill of `Charisma (Persuasion or Deception) check` a phrase of its own."""
        phrases = []
        for skill in re.compile(_SKILL).finditer(found.string, *found.span("skills")):
            line = self._line(found, dc, skill[0])
            if not (phrase := line and self._qualified(found, line, earliest)):
                return [whole]
            phrases.append(BookPhrase(*skill.span(), phrase.line))
        if len({phrase.line for phrase in phrases}) < 2:
            return [whole]
        first, *middle, last = phrases
        return [first._replace(start=whole.start), *middle, last._replace(end=whole.end)]

    def _qualified(self, found: re.Match[str], line: str, earliest: int) -> BookPhrase | None:
        """Count the words on either side that change the roll, as in `a hard Luck roll`.

        There is no phrase if it has advantage and the rules can't give that.
        """
        text, (start, end) = found.string, found.span()
        manner = f"{found['manner'] or ''} {found['group'] or ''}".split()

        def take(word: str) -> bool:
            nonlocal line
            if word in ("secret", "group"):
                manner.append(word)
                return True
            short = word[:3] if word in ("advantage", "disadvantage") else ""
            if not self._chooses(longer := f"{line} {short or word}", EDGE.name, DIFFICULTY):
                return False
            line = longer
            return True

        while before := _WORD_BEFORE.search(text, max(earliest, start - 20), start):
            # In `If they split the group, Stealth checks fail`, the comma ends a clause.
            if before[0].lower() == "group, " or not take(before[1].lower()):
                break
            start = before.start()
        while after := _AFTER.match(text, end):
            if after["edge"] and _PROVISO.match(text, after.end()):
                break
            if not take(word := after[after.lastgroup or 0].lower()):
                if word.endswith("advantage"):
                    return None
                break
            end = after.end()
        if self._has_skill_dcs and _SECRET_ACTION.match(text, end):
            manner.append("secret")
        opening = _SECRET * ("secret" in manner) + _PARTY * ("group" in manner)
        return BookPhrase(start, end, opening + line)

    def _chooses(self, line: str, *choices: str) -> bool:
        """Return whether the line's last word changes one of these choices of its roll."""
        was = self._rolls[line.rpartition(" ")[0]]
        now = self._is_called(line, "") and self._rolls[line]
        return bool(was and now and any(now[1].choice(c) != was[1].choice(c) for c in choices))

    def _line(self, found: re.Match[str], dc: str, skill: str = "") -> str:
        name, detail = found["name"], skill or found["detail"] or found["skill"] or ""
        word = folded(found["verb"] or "").replace("saving throw", "save")
        if word == "task":
            rung = f"task {hyphenated(name)}"
            line = f"{rung} {hyphenated(detail)}".strip()
            return line if self._is_called(rung, name) and self._is_called(line, name) else ""
        # Brackets hold the skill of an attribute, or the attribute of a Luck roll.
        is_luck, target = folded(name) == "luck", f" vs {dc}" if dc else ""
        if name == "flat":
            return f"flat{target}" if dc and self._is_called(f"flat{target}", name) else ""
        word = word or ("check" if is_luck else "")
        verbs = (word,) if is_luck else _VERBS.get(word, (word,))
        tries = [(f"{verb} {hyphenated(detail)}", detail) for verb in verbs if detail]
        tries += [(f"{verb} {hyphenated(name)}", name) for verb in verbs]
        tries += [(word, name), ("luck", name)] if is_luck and not detail else []
        for line, expected in tries:
            if self._is_called(line + target, name if is_luck else expected):
                return line + target
        return ""

    def _is_called(self, line: str, name: str) -> bool:
        """Return whether the line is a roll with that name in its title, perhaps cut short."""
        if line not in self._rolls:
            self._rolls[line] = self._read(line)
        roll = self._rolls[line]
        return roll is not None and folded(name)[:3] in roll[0]

    def _read(self, line: str) -> tuple[str, RollRequest] | None:
        """Return the title and the request of the roll that the line would make for a PC."""
        campaign, state = self._engine.campaign, self._engine.campaign.state
        with suppress(Refusal):
            said = said_by(state.name(state.party()[0]), line)
            action = self._engine.as_kept(named_action(campaign, said))
            if isinstance(action, MakeRoll):
                with suppress(MissingNumber):  # A click will ask for it.
                    line = folded(aimed_rolls(state, action)[0].title)
                return line, action.request
        return None


def said_by(name: str | None, line: str) -> str:
    """Return a phrase's line for the character of this name, or without one for the party."""
    roller = "party" if name is None else f'"{name}"'
    roll = line.removeprefix(_SECRET).removeprefix(_PARTY)
    return f"{_SECRET * line.startswith(_SECRET)}{roller} {roll}"


def is_for_party(line: str) -> bool:
    return line.removeprefix(_SECRET).startswith(_PARTY)
