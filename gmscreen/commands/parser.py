"""From a line to a command: who it is about, what they do, the faces and the note."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.commands import (
    binder_lines,
    clock_lines,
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
from gmscreen.commands.reader import Reader, tokenize
from gmscreen.commands.roll_lines import deeds, follow_up_kinds, roll_kinds
from gmscreen.dice.sources import Dice, TypedDice
from gmscreen.play.actions import Action, MakeRoll, PartyRoll, PassTime, SaveRoll
from gmscreen.play.fights.actions import StepTurn
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Deed, RollKind
from gmscreen.text import MAX_LINE, checked_text, folded

_LINES = party_lines.LINES | table_lines.LINES | fight_lines.LINES
_YIELDING_LINES: dict[str, Line] = {
    **binder_lines.YIELDING_LINES,
    **clock_lines.YIELDING_LINES,
    **fight_lines.YIELDING_LINES,
    **pin_lines.YIELDING_LINES,
}
"""These give way to a campaign's own names: they are tried only if the line means nothing else."""
_LAST_READINGS = (fight_foes.foe_line, roll_lines.labelled_dice, binder_lines.bare_table)
_QUERIES = ("undo", "redo", "show", "odds", "help", "lowest")
_LONG_QUOTATION = re.compile("(“[^”]{80})[^”]+")
_OTHER_KEYWORDS = ("secret", "remember", "party", "gm")
_SHOWN_WHEN_BARE = {
    "turns": fight_lines.turns_reply,
    "notes": standing.notes_reply,
    "rules": standing.rules_reply,
}


class Command(Struct, frozen=True):
    action: Action | None = None
    query: Literal["", "undo", "redo", "odds", "help", "question"] = ""
    """For what logs nothing."""
    question: Lookup | None = None
    faces: tuple[str, ...] | None = None
    faces_span: tuple[int, int] | None = None
    cautions: tuple[str, ...] = ()
    """Where other dice rollers would read the line otherwise."""

    @property
    def only_asks(self) -> bool:
        return self.query not in ("", "undo", "redo")

    def typed_dice(self) -> Dice | None:
        return None if self.faces is None else TypedDice(self.faces, self.faces_span)


def parse(campaign: Campaign, line: str) -> Command:
    reader = Reader(campaign, checked_text(line, "A line", MAX_LINE))
    try:
        return read_command(reader)
    except Refusal as refusal:
        hinted = _with_quoting_hint(Reader(campaign, line), refusal)
        message = " ".join(_LONG_QUOTATION.sub(r"\1…", str(hinted)).split())
        raise Refusal(message, hinted.span, hinted.suggestion) from None


def parse_roll_of(campaign: Campaign, who: str, line: str) -> Command | None:
    """For a line that names a character's roll and no character, such as `save dex`."""
    reader = Reader(campaign, checked_text(line, "A line", MAX_LINE))
    kind = roll_kinds(reader).get(reader.peek())
    if kind is None or kind[1].alone != "character" or not reader.book.uses(kind[0].name):
        return None
    return _tail(reader, roll_lines.roll(reader, who), secret=False)


def is_keyword(reader: Reader, word: str) -> bool:
    """Whether a line that begins with this word is about something else than a character."""
    kinds = roll_kinds(reader)
    nameless = word in kinds and kinds[word][1].alone != "character"
    keywords = {*_LINES, *_QUERIES, *TABLE_VERBS, *_OTHER_KEYWORDS}
    return nameless or _is_table_deed(reader, word) or word in keywords


def _is_table_deed(reader: Reader, word: str) -> bool:
    found = deeds(reader).get(word)
    return found is not None and found[1].alone == "anyone"


def _with_quoting_hint(reader: Reader, refusal: Refusal) -> Refusal:
    word = reader.peek()
    names = [name for name in reader.names().values() if folded(name).split()[:1] == [word]]
    if len(names) != 1 or not is_keyword(reader, word) or not _is_verb(reader, 1):
        return refusal
    quoted = f'"{names[0]}"'
    message = f"“{word}” is a command: for the character, write {quoted} in quotes."
    return Refusal(message, reader.span(), quoted)


def read_command(reader: Reader, saved_rolls: bool = True, yielding: bool = True) -> Command:
    query = "" if _own_words_ahead(reader, saved_rolls) else reader.word(_QUERIES) or ""
    if len(reader.tokens) == 1 and (reply := _SHOWN_WHEN_BARE.get(reader.peek())):
        return Command(query="question", question=Lookup(partial(reply, reader.campaign)))
    if query not in ("", "odds"):
        return _query(reader, query)
    secret = not _own_words_ahead(reader, saved_rolls) and bool(reader.word(["secret"]))
    start = reader.index
    try:
        reader.expect(_YIELDING_LINES if yielding else ())
        foes_own = _foe_reading(reader) if yielding else None
        command = _tail(reader, foes_own or _action(reader, saved_rolls), secret)
    except Refusal:
        if not yielding or (other := _other_reading(reader, start)) is None:
            raise
        command = _tail(reader, other, secret)
    if query and command.question:
        raise Refusal("Odds are for a roll, as in: odds d20+5 vs 15.")
    return replace(command, query=query or command.query)


def _query(reader: Reader, query: str) -> Command:
    if query == "show" and (foe := fight_lines.foe_shown(reader)):
        return Command(query="question", question=foe)
    who = reader.character() if query == "show" and not reader.done() else GM
    reader.expect(reader.names().values() if query == "show" and who == GM else ())
    if query != "help" and not reader.done():
        raise reader.unexpected()
    if query == "show":
        return Command(
            query="question", question=Lookup(partial(standing.shown, reader.state, who))
        )
    if query == "lowest":
        return Command(query="question", question=Lookup(partial(standing.lowest, reader.state)))
    return replace(Command(), query=query)


def _foe_reading(reader: Reader) -> Action | None:
    start = reader.index
    if fight_foes.is_about_a_foe(reader) and (action := fight_foes.foe_line(reader)):
        return action
    reader.index = start
    return None


def _other_reading(reader: Reader, start: int) -> Action | Lookup | None:
    reader.index, reader.roll = start, None
    if line := _YIELDING_LINES.get(reader.peek()):
        reader.take()
        return line(reader)
    for reading in _LAST_READINGS:
        reader.index = start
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


def _is_verb(reader: Reader, ahead: int) -> bool:
    word = reader.peek(ahead)
    known = (VERBS, *(f(reader) for f in (roll_kinds, follow_up_kinds, deeds)))
    return any(word in words for words in known) or roll_lines.looks_like_dice(reader, ahead)


def _own_words_ahead(reader: Reader, saved_rolls: bool) -> bool:
    """Long John, or the saved roll Short sword, typed in full, isn't the keyword it begins with."""

    def lengths(names: Iterable[str]) -> Iterator[int]:
        for name in names:
            if reader.peek() and folded(name).startswith(reader.peek()):
                words = [folded(token.text) for token in tokenize(name)]
                if words == [reader.peek(n) for n in range(len(words))]:
                    yield len(words)

    saved = (roll.name for roll in reader.state.saved_rolls if saved_rolls)
    return any(map(reader.done, lengths(saved))) or any(
        length > 1 and _is_verb(reader, length) for length in lengths(reader.names().values())
    )


def _action(reader: Reader, saved_rolls: bool) -> Action:
    kinds = roll_kinds(reader)
    in_use = [kind for rule in reader.book.in_use for kind in rule.spoken_rolls()]
    if not _own_words_ahead(reader, saved_rolls):
        if word := reader.word(_LINES):
            return _LINES[word](reader)
        if reader.word(["remember"]):
            if not saved_rolls:
                raise Refusal("One saved roll can't save another.")
            return _remember(reader)
        if reader.word(["party"]):
            reader.expect(kind.name for kind in in_use if kind.party != "never")
            if reader.peek() not in kinds:
                raise reader.missing("a roll that the party makes")
            return roll_lines.roll(reader, GM, party=True)
        reader.expect((*TABLE_VERBS, *(k.name for k in in_use if k.alone == "anyone")))
        alone = kinds[reader.peek()][1].alone if reader.peek() in kinds else ""
        if alone == "never":
            return roll_lines.roll(reader, GM, party=True)
        nameless = reader.peek() in TABLE_VERBS or _is_table_deed(reader, reader.peek())
        if alone == "anyone" or nameless or reader.word(["gm"]):
            return _deed_of(reader, GM)
    return _named_action(reader, saved_rolls)


def _named_action(reader: Reader, saved_rolls: bool) -> Action:
    start, names = reader.index, reader.names()
    saved = {roll.name: roll.name for roll in reader.state.saved_rolls if saved_rolls}
    for whole in (True, False):
        if whole and (name := reader.named(saved, whole=True)) and reader.done():
            return saved_roll_action(reader.campaign, name)
        reader.index = start
        who = reader.named(names, lambda ahead: _is_verb(reader, ahead), whole)
        if who and (not whole or _is_verb(reader, 0)):
            return _deed_of(reader, who)
        reader.index = start
        if roll_lines.looks_like_dice(reader):
            return roll_lines.free_roll(reader, GM)
    if name := reader.named(saved):
        return saved_roll_action(reader.campaign, name)
    if reader.done():
        raise reader.missing("a name, a command or dice; help lists them")
    typed = reader.tokens[start].text
    if _is_verb(reader, 0):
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
    raise reader.missing(f"what {reader.state.name(who)} does")


def _remember(reader: Reader) -> SaveRoll:
    name = reader.text_until(lambda: reader.peek() == "=")
    reader.need_word(["="], "a sign between the name and its line")
    return checked_saved_roll(reader.campaign, name, reader.rest())


def checked_saved_roll(campaign: Campaign, name: str, line: str) -> SaveRoll:
    """Refused unless the line can be read, and the name will reach it."""
    line_reader = Reader(campaign, line)
    try:
        command = read_command(line_reader, saved_rolls=False)
    except Refusal as refusal:
        raise Refusal(f"That line can't be saved: {refusal}") from None
    if command.query or command.faces is not None or isinstance(command.action, SaveRoll):
        raise Refusal("A saved roll is a line that does something, without its faces.")
    if any(mark in name for mark in '@#="'):
        raise Refusal("A saved roll's name can't hold @, #, = or \".")
    if _is_command(Reader(campaign, name)):
        raise Refusal(f"“{name}” is already a command: choose another name.")
    return SaveRoll(name, line, tuple(line_reader.mentioned.items()))


def _is_command(reader: Reader) -> bool:
    """A saved roll's whole name goes before a line that yields, and before labelled dice."""
    try:
        action = read_command(reader, saved_rolls=False, yielding=False).action
    except Refusal:
        return is_keyword(reader, folded(reader.line.strip()))
    # The first release had neither `next round` nor `pass 10 minutes`, so they may be names.
    match action:
        case StepTurn(whole_round=True):
            return False
        case PassTime(seconds=seconds) if seconds:
            return False
    dice = reader.roll
    return not (dice and (dice.label or dice.times > 1 or dice.under))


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
