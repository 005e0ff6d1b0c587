"""This module reads whom a fight's line is about: fighters, other characters, the
party, or like foes.
"""

from collections.abc import Iterable

from gmscreen.commands.reader import Reader, Then
from gmscreen.play.fights.fighters import kind_of, like_foes
from gmscreen.play.fights.regeneration import gets_turn
from gmscreen.refusal import Refusal
from gmscreen.text import folded

AND = ("and", "&")


def _names(reader: Reader, ids: Iterable[str]) -> dict[str, str]:
    return {who: reader.state.name(who) for who in ids}


def after_comma(reader: Reader) -> bool:
    return "," in reader.line[reader.tokens[reader.index - 1].end : reader.span()[0]]


def kind_named(reader: Reader, then: Then) -> tuple[str, ...]:
    """Read `all skorn` as every foe of that kind, or read nothing."""
    start, kinds = reader.index, dict[str, str]()
    for who, foe in reader.state.foes.items():
        kinds.setdefault(folded(kind_of(foe)), who)
    if kinds and reader.word(["all"]):
        if first := reader.named({who: kind for kind, who in kinds.items()}, then):
            return like_foes(reader.state, first)
        reader.index = start
    return ()


def foes_named(reader: Reader, then: Then) -> tuple[str, ...]:
    """Read a foe's name or `all skorn`. Read nothing if the name is a character's."""
    if found := kind_named(reader, then):
        return found
    start, characters = reader.index, reader.names()
    who = reader.named(characters | reader.foe_names(), then, prefer=characters)
    if who and who not in characters:
        return (who,)
    reader.index = start
    return ()


def fighters(reader: Reader, then: Then) -> tuple[str, ...]:
    if who := reader.named(_names(reader, reader.state.turns.order), then):
        return (who,)
    if found := kind_named(reader, then):
        return found
    raise reader.missing("a name in the turn order")


def _anyone(reader: Reader, then: Then, spares_fallen: bool) -> tuple[str, ...]:
    """Read one name or group. A name that is cut short is a fighter's before anyone else's."""
    state = reader.state
    everyone = _names(reader, (*state.turns.order, *state.order))
    is_keyword = reader.peek() in ("party", "all") and not reader.runs(everyone, whole=True)
    if not is_keyword and (who := reader.named(everyone, then, prefer=state.turns.places)):
        return (who,)
    if reader.word(["party"]):
        if not state.party():
            raise Refusal("No PC is present.")
        return tuple(state.party())
    if found := kind_named(reader, then):
        return _still_fighting(reader, found) if spares_fallen else found
    later_words = {w: state.name(w).partition(" ")[2] for w in state.order}
    if who := reader.named({w: words for w, words in later_words.items() if words}, then, True):
        return (who,)
    if reader.done():
        raise reader.missing("a name")
    raise reader.wrong(f"Nobody is called “{reader.tokens[reader.index].text}”.")


def _still_fighting(reader: Reader, foes: tuple[str, ...]) -> tuple[str, ...]:
    """Keep those who stand or may regenerate, unless that leaves nobody."""
    return tuple(who for who in foes if gets_turn(reader.campaign, reader.state, who)) or foes


def several(
    reader: Reader, ends: Then, more_follows: bool = True, spares_fallen: bool = False
) -> tuple[str, ...]:
    """Read names joined by `and` or commas. `ends` tells where what follows them begins.

    With `spares_fallen`, `all skorn` means only those who are still in the fight.
    """

    def then(ahead: int) -> bool:
        cuts_a_list = reader.peek(ahead - 1) in AND and not ends(ahead)
        return not cuts_a_list and not (more_follows and reader.done(ahead))

    found = _anyone(reader, then, spares_fallen)
    while not reader.done():
        if not (reader.word(AND) or (after_comma(reader) and _name_ahead(reader))):
            break
        found += _anyone(reader, then, spares_fallen)
    return tuple(dict.fromkeys(found))


def _name_ahead(reader: Reader) -> bool:
    state, typed = reader.state, folded(reader.tokens[reader.index].text)
    names = (folded(state.name(who)) for who in (*state.order, *state.foes))
    return not typed.isdecimal() and any(name.startswith(typed) for name in (*names, "all"))
