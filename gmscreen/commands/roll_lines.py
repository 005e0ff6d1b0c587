"""This module reads lines that roll or follow up, by the words that each rule declares."""

import re
from difflib import get_close_matches
from itertools import takewhile

from msgspec.structs import replace

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.commands.reader import Reader, TypedWord
from gmscreen.dice import notation
from gmscreen.play.actions import DoDeed, FollowUp, MakeRoll, PartyRoll
from gmscreen.play.fights.actions import RerollDamage
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import free
from gmscreen.rules.attributes import CANCELLED, EDGE
from gmscreen.rules.free import free_request
from gmscreen.rules.named_rolls import find_named_roll
from gmscreen.rules.rule_set import DIFFICULTY, Deed, FollowUpKind, RollKind, RuleSet, Step
from gmscreen.text import as_number, capitalised, folded, listed

_DICE = re.compile(r"/r|!r|[-+−(]*\d*d[\d%]|[-+−(]*\d*df(?![a-z])|[-+−(\d]|(?:adv|dis)$")
_A_DIE = re.compile(r"(?<![a-z])(?:d[\d%f]|adv|dis)", re.IGNORECASE)
_MOST_OPTIONS = 12
_SHARED_CHOICES = (DIFFICULTY, "attribute", EDGE.name)
_A_SLIP = 0.84
"""A word that is this much like another is taken to be a slip for it."""


def roll_kinds(reader: Reader, in_use: bool = False) -> dict[str, tuple[RuleSet, RollKind]]:
    rules = reader.book.in_use if in_use else _rules(reader)
    return {w: (rule, kind) for rule in rules for kind in rule.spoken_rolls() for w in kind.words}


def follow_up_kinds(reader: Reader) -> dict[str, FollowUpKind]:
    return {w: kind for rule in _rules(reader) for kind in rule.follow_ups for w in kind.words}


def deeds(reader: Reader) -> dict[str, tuple[RuleSet, Deed]]:
    return {w: (rule, deed) for rule in _rules(reader) for deed in rule.deeds for w in deed.words}


def _rules(reader: Reader) -> list[RuleSet]:
    """Return the rules in use last, so that they win a word. The rest let a refusal name theirs."""
    return [
        *(rule for rule in reader.book.off if reader.book.is_built_in(rule)),
        *reader.book.in_use,
    ]


def looks_like_dice(reader: Reader) -> bool:
    """Say whether a word could begin dice, as `d20`, `2` and `adv` could."""
    return bool(_DICE.match(reader.peek()))


def dice_ahead(reader: Reader, ahead: int = 0) -> bool:
    """Say whether the line goes on with dice, as in `2d6`, `adv` or `Stealth: d20`, but not `2`."""
    if reader.done(ahead):
        return False
    rest = reader.line[reader.tokens[reader.index + ahead].start :].partition("#")[0]
    return notation.looks_like_dice(rest) and bool(_A_DIE.search(rest))


def labelled_dice(reader: Reader, who: str = GM) -> MakeRoll | None:
    return free_roll(reader, who) if dice_ahead(reader) else None


def free_roll(reader: Reader, who: str) -> MakeRoll:
    start = reader.span()[0]
    text = reader.text_until(lambda: reader.peek() == "bump")
    bump = _bump(reader) if reader.peek() == "bump" else ""
    if bump and not reader.done():
        # Blanks stand for the bump, so that a refusal still marks the right place.
        text = text.ljust(reader.span()[0] - start) + reader.text_until()
    try:
        reader.roll = notation.parse(text)
    except Refusal as refusal:
        span = refusal.span or (0, len(text))
        marked = (start + span[0], start + span[1])
        raise Refusal(str(refusal), marked, refusal.suggestion) from None
    return MakeRoll(free_request(reader.roll, bump), who)


def _bump(reader: Reader) -> str:
    reader.take()
    return reader.need_word(
        dict.fromkeys(w for r in _rules(reader) for w in r.token_uses), "what pays"
    )


def roll(reader: Reader, who: str, party: bool = False) -> MakeRoll | PartyRoll:
    """Read a roll, beginning with the roll's own word."""
    rule, kind = roll_kinds(reader)[reader.peek()]
    if rule not in reader.book.in_use:
        here = listed(kind.name for rule in reader.book.in_use for kind in rule.spoken_rolls())
        message = f"This campaign's rules have no “{reader.peek()}”, only {here}."
        raise Refusal(message, reader.span())
    reader.take()
    if rule.name == free.NAME and not party:
        return free_roll(reader, who)
    return _with_options(reader, rule, kind, who, party)


def roll_by_name(reader: Reader, who: str, party: bool = False) -> MakeRoll | PartyRoll | None:
    """Read `medicine vs 15` as `check medicine vs 15`, unless it could mean something else."""
    kinds = roll_kinds(reader, in_use=True)
    for length in (3, 2, 1):
        word = "-".join(reader.peek(ahead) for ahead in range(length))
        found = (find_named_roll(reader.book, word, is_save) for is_save in (False, True))
        verbs = sorted({named.request.kind for named in found if named} & {*kinds})
        if not verbs:
            continue
        rule, kind = kinds[verbs[0]]
        takers = {k for _, k in kinds.values() if any(word in c.words for c in k.choices)}
        # `Kyra medicine 5` may be meant to set her bonus.
        if takers != {kind} or reader.peek(length).isdecimal():
            lines = listed((f"“{verb} {word}”" for verb in verbs), "or")
            raise Refusal(f"Write {lines}.", reader.span(), f"{verbs[0]} {reader.peek()}")
        return _with_options(reader, rule, kind, who, party)
    return None


def _with_options(
    reader: Reader, rule: RuleSet, kind: RollKind, who: str, party: bool
) -> MakeRoll | PartyRoll:
    options = _Options(reader, kind, who, party)
    request = options.read(RollRequest(rule.name, kind.name))
    return PartyRoll(request, tuple(options.left_out)) if party else MakeRoll(request, who)


def follow_up(reader: Reader, who: str, kind: FollowUpKind) -> FollowUp | RerollDamage:
    """Read what follows its word. In `Pip share Ada 2`, Pip pays for Ada's roll."""
    if "damage" in kind.also and reader.word(["damage"]):
        return RerollDamage(who, kind.name)
    step = Step(kind.name)
    if kind.payer != "roller" and (roller := reader.named(reader.names())):
        who, step = roller, Step(kind.name, payer=who)
    if kind.takes_amount:
        return FollowUp(who, (replace(step, amount=reader.need_number("a number of points")),))
    choices = []
    while kind.choices and (word := reader.word(kind.choices)):
        choices.append(kind.choices[word])
    if not reader.done():
        raise reader.unexpected()
    return FollowUp(who, tuple(replace(step, choice=choice) for choice in choices or [""]))


def deed(reader: Reader, who: str) -> DoDeed:
    rule, found = deeds(reader)[folded(reader.take().text)]
    choice = reader.need_word(found.choices, "what pays") if found.choices else ""
    return DoDeed(rule.name, found.name, who, choice)


class _Options:
    def __init__(self, reader: Reader, kind: RollKind, who: str, party: bool) -> None:
        self.reader, self.kind, self.party = reader, kind, party
        character = reader.state.characters.get(who)
        self.skills = [skill.name for skill in character.skills] if character else []
        self.choices = {w: (c.name, value) for c in kind.choices for w, value in c.words.items()}
        self.values: dict[str, str | int] = {}
        self.modifier = 0
        self.shares: list[tuple[str, int]] = []
        self.left_out: list[str] = []
        self.words = {"raise", "bump", "except", *self.choices}
        self.new_skill_at: int | None = None

    def read(self, request: RollRequest) -> RollRequest:
        reader = self.reader
        while True:
            start = reader.index
            self._read_one()
            if reader.done():
                self._read_one()  # Only to learn what could follow.
                break
            if reader.index == start:
                raise reader.unexpected()
        for choice in self.kind.choices:
            if choice.required and choice.name not in self.values:
                # A misspelt rung will have been read as a skill.
                reader.index = self.new_skill_at or reader.index
                raise reader.missing(f"one of {listed(choice.values(), 'or')}")
        target = self.values.pop("target", None)
        if target is None and self.kind.needs_target:
            raise reader.missing("a score")
        request = replace(request, modifier=self.modifier, target=target, shares=tuple(self.shares))
        return request.having(**self.values)

    def _set(self, name: str, value: str | int, start: int) -> None:
        if name == EDGE.name and (
            CANCELLED in self.values or self.values.get(name, value) != value
        ):
            self.values |= {name: "", CANCELLED: 1}
        elif self.values.setdefault(name, value) != value:
            both = f"{self.values[name]} and {value}"
            raise Refusal(f"The line gives both {both}: keep one.", self.reader.span(start))

    def _read_one(self) -> None:
        reader, takes, start = self.reader, self.kind.takes, self.reader.index
        if "skill" in takes and (skill := self._sheet_skill(whole=True)):
            self._set("skill", skill, start)
            return
        reader.part_modifier()
        reader.expect(["bump"] if "bump" in takes and reader.book.token_uses else ())
        if word := self._spaced_choice() or reader.word(self.choices):
            self._choose(word, start)
        elif (modifier := reader.modifier()) is not None:
            self.modifier += modifier
        elif reader.peek() == "bump":
            self._set("bump", _bump(reader), start)
        elif "raise" in takes and reader.word(["raise"]):
            ranks = reader.number()
            self._set("raised", 1 if ranks is None else ranks, start)
        elif self.party and reader.word(["except"]):
            self.left_out += reader.characters(self._other_words)
        elif "target" in takes and reader.peek() in ("vs", "dc", "against"):
            reader.take()
            self._set("target", reader.need_number("a score"), start)
        elif "target" in takes and (score := reader.number()) is not None:
            self._set("target", score, start)
        elif "shares" in takes and (payer := reader.named(reader.names(), self._then_number)):
            reader.word(["="])
            self.shares.append((payer, reader.need_number("the points that they buy")))
        elif "skill" in takes and "skill" not in self.values and self._other_words():
            self.new_skill_at = start
            self.values["skill"] = self._sheet_skill(whole=False) or self._new_skill()

    def _choose(self, word: str, start: int) -> None:
        """Take a choice. One that is bought may have an amount (`burn 3`), or be given again."""
        name, value = self.choices[word]
        choice = self.kind.choice(name)
        if choice and choice.most > 1:
            times = self.reader.need_number("an amount") if choice.takes_amount else 1
            require_between("An amount", times, 1, choice.most)
            self.values[name] = int(self.values.get(name, 0)) + times
        elif choice and len(choice.values()) == 1 and name in self.values and name != EDGE.name:
            raise Refusal(f"A roll takes {word} only once.", self.reader.span(start))
        else:
            self._set(name, value, start)

    def _spaced_choice(self) -> str | None:
        """Read `sleight of hand` as `sleight-of-hand`."""
        for length in (4, 3, 2):
            word = "-".join(self.reader.peek(ahead) for ahead in range(length))
            if word in self.choices:
                self.reader.index += length
                return word
        return None

    def _then_number(self, ahead: int) -> bool:
        return as_number(self.reader.peek(ahead)) is not None

    def _other_words(self) -> bool:
        self.reader.part_modifier()
        word = self.reader.peek()
        is_number = as_number(word) is not None or word in (
            "+",
            "-",
            "−",
            *(["vs"] if "target" in self.kind.takes else []),
        )
        return not (self.reader.done() or word in self.words or is_number)

    def _new_skill(self) -> str:
        reader, start = self.reader, self.reader.index
        name = reader.text_until(lambda: not self._other_words())
        for token in reader.tokens[start : reader.index]:
            if not token.quoted:
                self._refuse_slip(token)
        return capitalised(name)

    def _refuse_slip(self, token: TypedWord) -> None:
        """Refuse what looks like a mistyped option, which would otherwise be a skill at +0."""
        word, span = folded(token.text), (token.start, token.end)
        advice = "For a skill of that name, put it in quotes."
        kinds = (kind for rule in _rules(self.reader) for kind in rule.rolls)
        shared = (c for kind in kinds for c in kind.choices if c.name in _SHARED_CHOICES)
        if any(word in choice.words for choice in shared):
            raise Refusal(f"A {self.kind.name} takes no “{token.text}”. {advice}", span)
        known = (*self.choices, *map(folded, self.skills))
        alike = [k for k in known if k[0] == word[0] and len(k) > 4 and k != word]
        for near in get_close_matches(word, alike, 1, _A_SLIP):
            raise Refusal(f"For “{token.text}”, did you mean “{near}”? {advice}", span, near)

    def _sheet_skill(self, whole: bool) -> str | None:
        reader, start = self.reader, self.reader.index
        if not self.skills or "skill" in self.values:
            return None
        skills = {name: name for name in self.skills}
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
        return any(self.choices.get(self.reader.peek(n), "?")[0] == "attribute" for n in ahead)
