"""This module turns a line into a command: who it is about, what they do, the faces and the note.

One rule decides what a line's first words are. A whole name with something that it can do goes
first, then a command, then a name that is cut short. Quotes force a name, and a slash a command.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.commands import (
    binder_lines,
    clock_lines,
    luck_lines,
    party_lines,
    pin_lines,
    roll_lines,
    standing,
    table_lines,
)
from gmscreen.commands.answers import Line, Lookup
from gmscreen.commands.character_lines import TABLE_VERBS, VERBS
from gmscreen.commands.fights import foes as fight_foes
from gmscreen.commands.fights import lines as fight_lines
from gmscreen.commands.fights.conditions import said_of_fighter
from gmscreen.commands.fights.names import kind_named
from gmscreen.commands.fights.replies import turns_reply
from gmscreen.commands.reader import Reader, Then
from gmscreen.commands.roll_lines import deeds, follow_up_kinds, roll_kinds
from gmscreen.dice.sources import Dice, TypedDice
from gmscreen.play.actions import Action, MakeRoll, PartyRoll, SaveRoll
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Deed, RollKind
from gmscreen.text import MAX_LINE, checked_text, folded

_LINES: dict[str, Line] = {
    **party_lines.LINES,
    **table_lines.LINES,
    **fight_lines.LINES,
    **fight_foes.LINES,
    **binder_lines.LINES,
    **clock_lines.LINES,
    **pin_lines.LINES,
    **luck_lines.LINES,
    **standing.LINES,
}
_QUERIES = ("undo", "redo", "odds", "help")
_OTHER_KEYWORDS = ("secret", "remember", "party", "gm")
_LAST_READINGS = (
    roll_lines.labelled_dice,
    binder_lines.bare_table,
    fight_lines.name_first,
    said_of_fighter,
)
"""These begin with the GM's own words, so they are tried only if the line means nothing else."""
_PLAIN_DICE = re.compile(r"\d*d[\d%f][-+\dd ]*", re.IGNORECASE)
_LONG_QUOTATION = re.compile("(“[^”]{80})[^”]+")
_SHOWN_WHEN_BARE = {
    "turns": turns_reply,
    "notes": standing.notes_reply,
    "rules": standing.rules_reply,
}


class Command(Struct, frozen=True):
    action: Action | None = None
    query: Literal["", "undo", "redo", "odds", "help", "question"] = ""
    """This is set for a line that makes no entry of its own."""
    question: Lookup | None = None
    faces: tuple[str, ...] | None = None
    faces_span: tuple[int, int] | None = None
    cautions: tuple[str, ...] = ()
    """These warn where other dice rollers would read the line differently."""

    @property
    def only_asks(self) -> bool:
        return self.query not in ("", "undo", "redo")

    def typed_dice(self) -> Dice | None:
        return None if self.faces is None else TypedDice(self.faces, self.faces_span)


def parse(campaign: Campaign, line: str, now: datetime | None = None) -> Command:
    reader = Reader(campaign, checked_text(line, "A line", MAX_LINE))
    reader.now = now
    try:
        return read_command(reader)
    except Refusal as refusal:
        hinted = _with_quoting_hint(Reader(campaign, line), refusal)
        message = " ".join(_LONG_QUOTATION.sub(r"\1…", str(hinted)).split())
        raise Refusal(message, hinted.span, hinted.suggestion) from None


def parse_roll_of(campaign: Campaign, who: str, line: str) -> Command | None:
    """Read a line that names a roll and no character, such as `save dex`, as this one's."""
    reader = Reader(campaign, checked_text(line, "A line", MAX_LINE))
    kind = roll_kinds(reader).get(reader.peek())
    if kind is None or kind[1].alone != "character" or not reader.book.uses(kind[0].name):
        return None
    return _tail(reader, roll_lines.roll(reader, who), secret=False)


def is_command(reader: Reader, word: str) -> bool:
    """Say whether a word begins a line without a name. A rule that is off reserves no word."""
    keywords = (_LINES, _QUERIES, TABLE_VERBS, _OTHER_KEYWORDS)
    return any(word in words for words in keywords) or any(
        _stands_alone(rule.words().get(word)) for rule in reader.book.in_use
    )


def _stands_alone(meaning: object) -> bool:
    return isinstance(meaning, RollKind | Deed) and meaning.alone != "character"


def _with_quoting_hint(reader: Reader, refusal: Refusal) -> Refusal:
    word = reader.peek()
    names = [name for name in reader.names().values() if folded(name).startswith(word)]
    if len(names) != 1 or folded(names[0]) == word:
        return refusal
    if not is_command(reader, word) or not _can_do(reader, 1):
        return refusal
    quoted = f'"{names[0]}"'
    message = f"“{word}” is a command: for the character, write {quoted} in quotes."
    return Refusal(message, reader.span(), quoted)


def read_command(reader: Reader, saved_rolls: bool = True) -> Command:
    subjects = _subjects(reader, saved_rolls)

    def prefix(words: Iterable[str]) -> str:
        return "" if _name_goes_first(reader, subjects) else reader.word(words) or ""

    if (query := prefix(_QUERIES)) not in ("", "odds"):
        if query != "help" and not reader.done():
            raise reader.unexpected()
        return replace(Command(), query=query)
    if len(reader.tokens) == 1 and (word := prefix(_SHOWN_WHEN_BARE)):
        answer = partial(_SHOWN_WHEN_BARE[word], reader.campaign)
        return Command(query="question", question=Lookup(answer))
    secret, start = bool(prefix(["secret"])), reader.index
    try:
        meaning = (
            (_name_goes_first(reader, subjects) and _subjects_line(reader, subjects, whole=True))
            or _command(reader, saved_rolls)
            or _cut_short(reader, subjects)
        )
        command = _tail(reader, meaning, secret)
    except Refusal:
        if (other := _last_reading(reader, start)) is None:
            raise
        command = _tail(reader, other, secret)
    if query and command.question:
        raise Refusal("Odds are for a roll, as in: odds d20+5 vs 15.")
    return replace(command, query=query or command.query)


def named_action(campaign: Campaign, line: str) -> Action | None:
    """Read only a name and what it does. `parse` would also search the binder for a table."""
    reader = Reader(campaign, line)
    action = _subjects_line(reader, _subjects(reader, saved_rolls=True), whole=True)
    return action if reader.done() else None


def name_ahead(reader: Reader, whole: bool) -> bool:
    """Say whether a name comes next, with something that it can do."""
    return _can_begin(reader, _subjects(reader, saved_rolls=True), whole)


class _Subjects(NamedTuple):
    """Names of one sort, such as the characters' or the foes', can begin a line."""

    names: Mapping[str, str]
    can_do: Then
    read: Callable[[str], Action]
    """This reads the rest of the line, given the name's key."""


def _subjects(reader: Reader, saved_rolls: bool) -> list[_Subjects]:
    """Return the characters, saved rolls and foes, in the order in which they win a tie."""
    saved = {roll.name: roll.name for roll in reader.state.saved_rolls if saved_rolls}
    return [
        _Subjects(reader.names(), partial(_can_do, reader), partial(_deed_of, reader)),
        _Subjects(saved, reader.done, partial(saved_roll_action, reader.campaign)),
        _Subjects(
            reader.foe_names(),
            partial(fight_foes.can_do, reader),
            lambda who: fight_foes.deed(reader, (who,)),
        ),
    ]


def _name_goes_first(reader: Reader, subjects: list[_Subjects]) -> bool:
    """Say whether a whole name comes next, with something that it can do.

    A command behind a slash is never a name. The slash is dropped here from the word.
    """
    if reader.peek().startswith("/") and is_command(reader, reader.peek()[1:]):
        slashed = reader.tokens[reader.index]
        reader.tokens[reader.index] = slashed._replace(text=slashed.text[1:])
    if reader.line.startswith("/", reader.span()[0]) and is_command(reader, reader.peek()):
        return False
    return _can_begin(reader, subjects, whole=True)


def _can_begin(reader: Reader, subjects: list[_Subjects], whole: bool) -> bool:
    return any(any(map(s.can_do, reader.runs(s.names, whole))) for s in subjects)


def _subjects_line(reader: Reader, subjects: list[_Subjects], whole: bool) -> Action | None:
    """Read the line of the longest name that is followed by something that it can do."""
    runs = ((n, s) for s in subjects for n in reader.runs(s.names, whole) if s.can_do(n))
    if (longest := max(runs, key=lambda run: run[0], default=None)) is None:
        return None
    length, (names, _, read) = longest
    return read(reader.named(names, lambda ahead: ahead == length, whole) or "")


def _last_reading(reader: Reader, start: int) -> Action | Lookup | None:
    for reading in _LAST_READINGS:
        reader.index, reader.roll = start, None
        if found := reading(reader):
            return found
    return None


def _tail(reader: Reader, action: Action | Lookup, secret: bool) -> Command:
    faces, span = None, None
    if not reader.done():
        raise reader.unexpected()
    if isinstance(action, Lookup):
        return Command(query="question", question=action)
    if reader.peek() == "@":
        start = reader.index
        reader.take()
        typed = []
        while reader.index < len(reader.tokens) and reader.peek() != "#":
            typed.append(reader.take().text)
        reader.expect(("pass", "fail"))
        faces, span = tuple(typed), reader.span(start)
    note = reader.line[reader.take().end :].strip() if reader.peek() == "#" else ""
    note = "; ".join(filter(None, (reader.roll.label if reader.roll else "", note)))
    cautions = tuple(reader.roll.cautions) if reader.roll else ()
    action = replace(action, note=note or action.note, secret=secret or action.secret)
    return Command(action, faces=faces, faces_span=span, cautions=cautions)


def _can_do(reader: Reader, ahead: int) -> bool:
    """Say whether the line goes on, so many words ahead, with something that a character can do."""
    word = reader.peek(ahead)
    is_verb = word in VERBS or any(word in rule.words() for rule in reader.book.in_use)
    return is_verb or roll_lines.dice_ahead(reader, ahead)


def _command(reader: Reader, saved_rolls: bool) -> Action | Lookup | None:
    if word := reader.word(_LINES):
        return _LINES[word](reader)
    if reader.word(["remember"]):
        if not saved_rolls:
            raise Refusal("One saved roll can't save another.")
        return _remember(reader)
    in_use = [kind for rule in reader.book.in_use for kind in rule.rolls]
    if reader.word(["party"]):
        reader.expect(kind.name for kind in in_use if kind.party != "never")
        if verb := reader.word(("gain", "lose")):
            return table_lines.adjust_party(reader, 1 if verb == "gain" else -1)
        if reader.peek() in roll_kinds(reader):
            return roll_lines.roll(reader, GM, party=True)
        if named := roll_lines.roll_by_name(reader, GM, party=True):
            return named
        raise reader.missing("a roll that the party makes")
    if foes := kind_named(reader, partial(fight_foes.can_do, reader)):
        return fight_foes.deed(reader, foes)
    reader.expect((*TABLE_VERBS, *(kind.name for kind in in_use if kind.alone == "anyone")))
    if reader.word(["gm"]):
        return _deed_of(reader, GM)
    if is_command(reader, reader.peek()):
        return _nameless(reader)
    return roll_lines.free_roll(reader, GM) if roll_lines.looks_like_dice(reader) else None


def _nameless(reader: Reader) -> Action:
    found = roll_kinds(reader).get(reader.peek())
    if found and found[1].alone == "never":
        return roll_lines.roll(reader, GM, party=True)
    return _deed_of(reader, GM)


def _cut_short(reader: Reader, subjects: list[_Subjects]) -> Action:
    """Read the line of a name that is cut short, or refuse it with the likeliest cause."""
    if action := _subjects_line(reader, subjects, whole=False):
        return action
    word, verbs = reader.peek(), {**deeds(reader), **roll_kinds(reader)}
    if word in verbs and _stands_alone(verbs[word][1]):
        return _nameless(reader)  # Its rule is off, and the refusal will name it.
    known = {*VERBS, *verbs, *follow_up_kinds(reader)}
    for names, _, read in subjects:
        if key := reader.named(names, lambda ahead: reader.peek(ahead) in known):
            return read(key)
    if reader.done():
        raise reader.missing("a name, a command or dice; help lists them")
    typed = reader.tokens[reader.index].text
    if word in known:
        raise Refusal(f"Whose {typed}? Begin with a character's name.", reader.span())
    raise reader.wrong(f"“{typed}” is no character, command or dice.")


def _deed_of(reader: Reader, who: str) -> Action:
    rules, word = reader.book.in_use, reader.peek()
    reader.expect(
        kind.name for rule in rules for kind in rule.spoken_rolls() if kind.alone != "never"
    )
    reader.expect(kind.name for rule in rules for kind in rule.follow_ups)
    reader.expect(deed.name for rule in rules for deed in rule.deeds)
    reader.expect(verb for verb in VERBS if verb != "soak" or reader.book.token_uses)
    if word in VERBS:
        reader.take()
        return VERBS[word](reader, who)
    in_use = {word: meaning for rule in rules for word, meaning in rule.words().items()}
    meaning = in_use.get(word)
    if word in roll_kinds(reader) and (meaning is None or isinstance(meaning, RollKind)):
        return roll_lines.roll(reader, who)
    if (kind := follow_up_kinds(reader).get(word)) and not isinstance(meaning, Deed):
        reader.take()
        return roll_lines.follow_up(reader, who, kind)
    if word in deeds(reader):
        return roll_lines.deed(reader, who)
    if roll_lines.looks_like_dice(reader):
        return roll_lines.free_roll(reader, who)
    if labelled := roll_lines.labelled_dice(reader, who):
        return labelled
    if named := roll_lines.roll_by_name(reader, who):
        return named
    raise reader.missing(f"what {reader.state.name(who)} does")


def _remember(reader: Reader) -> SaveRoll:
    name = reader.text_until(lambda: reader.peek() == "=")
    reader.need_word(["="], "a sign between the name and its line")
    return checked_saved_roll(reader.campaign, name, reader.rest())


def checked_saved_roll(campaign: Campaign, name: str, line: str) -> SaveRoll:
    """Return the action that saves a line, unless it can't be read or its name won't reach it."""
    line_reader = Reader(campaign, line)
    try:
        command = read_command(line_reader, saved_rolls=False)
    except Refusal as refusal:
        raise Refusal(f"That line can't be saved: {refusal}") from None
    if command.query or command.faces is not None or isinstance(command.action, SaveRoll):
        raise Refusal("A saved roll is a line that does something, without its faces.")
    if any(mark in name for mark in '@#="'):
        raise Refusal("A saved roll's name can't hold @, #, = or \".")
    if _PLAIN_DICE.fullmatch(name):
        raise Refusal(f"“{name}” is dice: choose another name.")
    return SaveRoll(name, line, tuple(line_reader.mentioned.items()))


def saved_roll_action(campaign: Campaign, name: str) -> Action:
    saved = next(saved for saved in campaign.state.saved_rolls if saved.name == name)
    line = saved.line
    try:
        action = read_command(Reader(campaign, line, dict(saved.names)), saved_rolls=False).action
    except Refusal as refusal:
        raise Refusal(f"{name} (“{line}”) no longer works: {refusal}") from None
    if action is None:
        raise Refusal(f"{name} (“{line}”) does nothing.")
    is_roll = isinstance(action, MakeRoll | PartyRoll)
    return replace(action, note=action.note or name) if is_roll else action
