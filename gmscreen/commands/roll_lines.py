"""Lines that roll or follow up, read from the words that each rule declares."""

import re
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from gmscreen.campaign.entries import Ask
from gmscreen.campaign.state import GM
from gmscreen.commands.reader import Reader, Token, as_number
from gmscreen.games import FREE, RULES, rules_in_use
from gmscreen.games.base import FollowUpKind, RollKind, RuleSet
from gmscreen.games.free import free_ask
from gmscreen.play.actions import FollowUp, MakeRoll, PartyRoll, Step
from gmscreen.refusal import Refusal
from gmscreen.rules.chips import CHIPS
from gmscreen.text import folded, listed

_DICE = re.compile(r"/r|!r|[-+−(]*\d*d[\d%]|[-+−(]*\d*df(?![a-z])|[-+−(\d]|(?:adv|dis)$")
_MOST_OPTIONS = 12
_A_SLIP = 0.84
"""How alike two words are when one is the other mistyped."""
_OTHER_ROLLS_WORDS = {
    word
    for rule in RULES.values()
    for kind in rule.rolls
    for word, (sets, _) in kind.choices.items()
    if sets != "purpose"
}


def roll_kinds(reader: Reader) -> dict[str, tuple[RuleSet, RollKind]]:
    return {w: (rule, kind) for rule in _rules(reader) for kind in rule.rolls for w in kind.words}


def follow_up_kinds(reader: Reader) -> dict[str, FollowUpKind]:
    return {w: kind for rule in _rules(reader) for kind in rule.follow_ups for w in kind.words}


def deed_keys(reader: Reader) -> dict[str, str]:
    deeds = ((rule, deed) for rule in _rules(reader) for deed in rule.deeds)
    return {word: f"{rule.name}.{deed.words[0]}" for rule, deed in deeds for word in deed.words}


def _rules(reader: Reader) -> list[RuleSet]:
    """Those in use come last, and so win a word. The rest let a refusal name their rule."""
    return [*RULES.values(), *rules_in_use(reader.state.settings)]


def looks_like_dice(reader: Reader, ahead: int = 0) -> bool:
    return bool(_DICE.match(reader.peek(ahead)))


def free_roll(reader: Reader, who: str) -> MakeRoll:
    start = reader.span()[0]
    text = reader.text_until(lambda: reader.peek() == "bump")
    bump = reader.need_word(CHIPS, "a chip") if reader.word(["bump"]) else ""
    if bump and not reader.done():
        # Blanks stand for the bump, so that a refusal still marks the right place.
        text = text.ljust(reader.span()[0] - start) + reader.text_until()
    try:
        return MakeRoll(free_ask(text, bump), who)
    except Refusal as refusal:
        span = refusal.span or (0, len(text))
        raise Refusal(
            str(refusal), (start + span[0], start + span[1]), refusal.suggestion
        ) from None


def roll(reader: Reader, who: str, party: bool = False) -> MakeRoll | PartyRoll:
    """Reads from the roll's own word onwards."""
    rule, kind = roll_kinds(reader)[reader.peek()]
    in_use = rules_in_use(reader.state.settings)
    if rule not in in_use:
        here = listed(kind.words[0] for rule in in_use for kind in rule.rolls)
        message = f"This campaign's rules have no “{reader.peek()}”, only {here}."
        raise Refusal(message, reader.span())
    reader.take()
    if rule is FREE and not party:
        return free_roll(reader, who)
    options = _Options(reader, kind, who, party)
    ask = Ask(rule.name, kind.words[0], **options.read())
    return PartyRoll(ask, tuple(options.left_out)) if party else MakeRoll(ask, who)


def follow_up(reader: Reader, who: str, kind: FollowUpKind) -> FollowUp:
    name = kind.words[0]
    if kind.takes_amount:
        return FollowUp(who, (Step(name, amount=reader.need_number("a number of points")),))
    choices = []
    while kind.choices and (word := reader.word(kind.choices)):
        choices.append(kind.choices[word])
    if not reader.done():
        raise reader.unexpected()
    return FollowUp(who, tuple(Step(name, choice) for choice in choices or [""]))


class _Options:
    def __init__(self, reader: Reader, kind: RollKind, who: str, party: bool) -> None:
        self.reader, self.kind, self.who, self.party = reader, kind, who, party
        self.values: dict[str, Any] = {}
        self.left_out: list[str] = []
        self.words = {"raise", "bump", "except", *kind.choices}
        self.new_skill_at: int | None = None

    def read(self) -> dict[str, Any]:
        reader = self.reader
        while True:
            start = reader.index
            self._read_one()
            if reader.done():
                self._read_one()  # Only to learn what could follow.
                break
            if reader.index == start:
                raise reader.unexpected()
        for field in self.kind.required:
            if field not in self.values:
                words = [word for word, (sets, _) in self.kind.choices.items() if sets == field]
                # A misspelt rung will have been read as a skill.
                reader.index = self.new_skill_at or reader.index
                raise reader.missing(f"one of {listed(words, 'or')}" if words else f"a {field}")
        return self.values

    def _set(self, field: str, value: object, start: int) -> None:
        if self.values.setdefault(field, value) != value:
            both = f"{self.values[field]} and {value}"
            raise Refusal(f"The line gives both {both}: keep one.", self.reader.span(start))

    def _read_one(self) -> None:
        reader, kind, start = self.reader, self.kind, self.reader.index
        if "skill" in kind.options and (skill := self._sheet_skill(whole=True)):
            self._set("skill", skill, start)
            return
        reader.part_modifier()
        if word := reader.word(kind.choices):
            self._set(*kind.choices[word], start)
        elif (modifier := reader.modifier()) is not None:
            self.values["modifier"] = self.values.get("modifier", 0) + modifier
        elif ("bump" in kind.options or reader.peek() == "bump") and reader.word(["bump"]):
            self._set("bump", reader.need_word(CHIPS, "a chip"), start)
        elif "raise" in kind.options and reader.word(["raise"]):
            ranks = reader.number()
            self._set("raised", 1 if ranks is None else ranks, start)
        elif self.party and reader.word(["except"]):
            self.left_out += reader.characters(self._other_words)
        elif "score" in kind.options and reader.peek() == "vs":
            reader.take()
            self._set("score", reader.need_number("a score"), start)
        elif "score" in kind.options and (score := reader.number()) is not None:
            self._set("score", score, start)
        elif "pool" in kind.options and (payer := reader.named(reader.names(), self._then_number)):
            reader.word(["="])
            share = (payer, reader.need_number("the points that they buy"))
            self.values["pool"] = (*self.values.get("pool", ()), share)
        elif "skill" in kind.options and "skill" not in self.values and self._other_words():
            self.new_skill_at = start
            self.values["skill"] = self._sheet_skill(whole=False) or self._new_skill()

    def _then_number(self, ahead: int) -> bool:
        return as_number(self.reader.peek(ahead)) is not None

    def _other_words(self) -> bool:
        self.reader.part_modifier()
        word = self.reader.peek()
        is_number = as_number(word) is not None or word in ("+", "-", "−")
        return not (self.reader.done() or word in self.words or is_number)

    def _new_skill(self) -> str:
        reader, start = self.reader, self.reader.index
        name = reader.text_until(lambda: not self._other_words())
        for token in reader.tokens[start : reader.index]:
            if not token.quoted:
                self._refuse_slip(token)
        return name[:1].upper() + name[1:]

    def _refuse_slip(self, token: Token) -> None:
        """Any word may be a skill at +0, but one that was meant otherwise would spoil the roll."""
        word, span = folded(token.text), (token.start, token.end)
        advice = "For a skill of that name, put it in quotes."
        if word in _OTHER_ROLLS_WORDS:
            raise Refusal(f"A {self.kind.words[0]} takes no “{token.text}”. {advice}", span)
        skills = self.reader.state.characters[self.who].skills if self.who != GM else ()
        known = (*self.kind.choices, *(folded(skill.name) for skill in skills))
        alike = [k for k in known if k[0] == word[0] and len(k) > 4 and k != word]
        for near in get_close_matches(word, alike, 1, _A_SLIP):
            raise Refusal(f"For “{token.text}”, did you mean “{near}”? {advice}", span, near)

    def _sheet_skill(self, whole: bool) -> str | None:
        reader, start = self.reader, self.reader.index
        if self.who == GM or "skill" in self.values:
            return None
        skills = {skill.name: skill.name for skill in reader.state.characters[self.who].skills}
        keyword = reader.peek() in self.words
        skill = reader.named(skills, whole=whole)
        # A skill named like an attribute is the skill only when quoted or followed by another.
        mistaken = keyword and reader.index == start + 1 and not self._attribute_ahead()
        if skill and (mistaken or (not whole and self._other_words())):
            reader.index = start
            return None
        return skill

    def _attribute_ahead(self) -> bool:
        ahead = takewhile(lambda n: not self.reader.done(n), range(_MOST_OPTIONS))
        return any(self.kind.choices.get(self.reader.peek(n), "?")[0] == "attribute" for n in ahead)
