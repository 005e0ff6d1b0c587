"""Reading whom a fight's line is about: fighters, other characters, the party, or like foes."""

from collections.abc import Callable, Iterable
from copy import copy

from gmscreen.commands.reader import Reader
from gmscreen.play.fights.fighters import kind_of, like_foes
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, HP
from gmscreen.text import folded

Then = Callable[[int], bool]
"""Whether a name may end so many tokens ahead."""
AND = ("and", "&")


def _names(reader: Reader, ids: Iterable[str]) -> dict[str, str]:
    return {who: reader.state.name(who) for who in ids}


def after_comma(reader: Reader) -> bool:
    return "," in reader.line[reader.tokens[reader.index - 1].end : reader.span()[0]]


def foe_in_full(reader: Reader, ahead: int = 0) -> bool:
    """Wolf is the foe rather than Wolfgang, unless the first release could have had that foe."""
    foes = reader.state.foes.items()
    names = {who: f.name for who, f in foes if f.pack or f.attacks or AC.key in f.numbers}
    trial = copy(reader)
    trial.index, trial.expected = reader.index + ahead, {}
    if (who := trial.named(names, whole=True)) is None:
        return False
    typed = folded(trial.line[trial.tokens[reader.index + ahead].start :].lstrip('"“„'))
    rivals = [
        name for name in map(folded, reader.names().values()) if name.startswith(folded(names[who]))
    ]
    return bool(rivals) and not any(map(typed.startswith, rivals))


def kind_named(reader: Reader, then: Then) -> tuple[str, ...]:
    """`all skorn`."""
    start, kinds = reader.index, dict[str, str]()
    for who, foe in reader.state.foes.items():
        kinds.setdefault(folded(kind_of(foe)), who)
    if kinds and reader.word(["all"]):
        if kind := reader.named({kind: kind for kind in kinds}, then):
            return like_foes(reader.state, kinds[kind])
        reader.index = start
    return ()


def fighters(reader: Reader, then: Then) -> tuple[str, ...]:
    if who := reader.named(_names(reader, reader.state.turns.order), then):
        return (who,)
    if found := kind_named(reader, then):
        return found
    raise reader.missing("a name in the turn order")


def _anyone(reader: Reader, then: Then) -> tuple[str, ...]:
    """A name cut short is a fighter's first, unless it is the whole name of one who can be hurt."""
    state, start = reader.state, reader.index
    others = [who for who in state.order if who not in state.turns.places]
    hurtable = (*state.turns.order, *(who for who in others if HP.key in state.numbers(who)))
    if others and (who := reader.named(_names(reader, hurtable), then, whole=True)) in others:
        whole_until, reader.index = reader.index, start
        try:
            rival = reader.named(_names(reader, state.turns.order), then)
        except Refusal:
            rival = None
        if rival is None or reader.index <= whole_until:
            reader.index = whole_until
            return (who,)
    for ids in (state.turns.order, others):
        reader.index = start
        if who := reader.named(_names(reader, ids), then):
            return (who,)
    if reader.word(["party"]):
        if not state.party():
            raise Refusal("No PC is present.")
        return tuple(state.party())
    if found := kind_named(reader, then):
        return found
    later_words = {w: state.name(w).partition(" ")[2] for w in state.order}
    if who := reader.named({w: words for w, words in later_words.items() if words}, then, True):
        return (who,)
    if reader.done():
        raise reader.missing("a name")
    raise reader.wrong(f"Nobody is called “{reader.tokens[reader.index].text}”.")


def several(reader: Reader, ends: Then, more_follows: bool = True) -> tuple[str, ...]:
    """Names with `and` or commas between them. `ends` tells where what follows them begins."""

    def then(ahead: int) -> bool:
        cuts_a_list = reader.peek(ahead - 1) in AND and not ends(ahead)
        return not cuts_a_list and not (more_follows and reader.done(ahead))

    found = _anyone(reader, then)
    while not reader.done():
        if not (reader.word(AND) or (after_comma(reader) and _name_ahead(reader))):
            break
        found += _anyone(reader, then)
    return tuple(dict.fromkeys(found))


def _name_ahead(reader: Reader) -> bool:
    state, typed = reader.state, folded(reader.tokens[reader.index].text)
    names = (folded(state.name(who)) for who in (*state.order, *state.foes))
    return not typed.isdecimal() and any(name.startswith(typed) for name in (*names, "all"))
