"""This module names several fighters in a few words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gmscreen.campaign.state import State
from gmscreen.text import capitalised, folded, listed, unnumbered

MOST_NAMED = 3


def foes_label(kinds: Iterable[str], out_of: Iterable[str] = ()) -> str:
    """Return `Skorn ×6, Ogre` from the kind of each, or `Skorn (1 of 6)` where they are some."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(folded(kind), kind) for kind in kinds)
    totals = Counter(map(folded, out_of))

    def label(kind: str, count: int) -> str:
        if count < (total := totals[folded(kind)]):
            return f"{capitalised(kind)} ({count} of {total})"
        return capitalised(kind) + (f" ×{count}" if count > 1 else "")

    return ", ".join(label(kind, count) for kind, count in counts.items())


def names_of(state: State, ids: Iterable[str]) -> str:
    """Return `Brand and Mira`, `Wolf ×4, Mage`, or `Brand and 4 others`."""
    names = [state.name(who) for who in dict.fromkeys(ids)]
    if len(names) <= MOST_NAMED:
        return listed(names)
    kinds = list(map(unnumbered, names))
    is_few = len(set(kinds)) < MOST_NAMED
    return foes_label(kinds) if is_few else f"{names[0]} and {len(names) - 1} others"


def every_name_of(state: State, ids: Iterable[str]) -> str:
    """Name them all, and count only those of one kind: `Brand, Mira, Tove and Wolf ×3`."""
    names = [state.name(who) for who in dict.fromkeys(ids)]
    if len(names) <= MOST_NAMED:
        return listed(names)
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(unnumbered(name), []).append(name)
    return listed(
        f"{kind} ×{len(alike)}" if alike[1:] else alike[0] for kind, alike in kinds.items()
    )


def defences_of(state: State, ids: Iterable[str]) -> str:
    """Return what these foes resist, with the name of each kind if they aren't all alike."""
    foes = [state.foes[who] for who in ids if who in state.foes]
    if len({foe.defences for foe in foes}) == 1:
        return foes[0].defences
    each = (f"{capitalised(foe.kind or foe.name)}: {foe.defences}" for foe in foes if foe.defences)
    return " ".join(dict.fromkeys(each))


def group_label(
    state: State, own: Sequence[str], foes: Sequence[tuple[str, str]] = (), as_party: bool = False
) -> str:
    """Return `Party`, `Wolf ×3`, `Party and foes`, `Brand, Mira and Ogre` or `3 PCs`."""
    if not own:
        return rollers_label(foes)
    # Those who are away count, or a row would change its name when someone left.
    pcs = {
        w for w, sheet in state.characters.items() if not sheet.npc and sheet.status != "retired"
    }
    ours: Iterable[str] = ["Party"]
    if not as_party and pcs - {*own}:
        is_few = len(own) < MOST_NAMED or not pcs.issuperset(own)
        if not is_few and foes[1:]:
            return f"{len(own)} PCs and {len(foes)} foes"
        ours = map(state.name, own) if is_few else [f"{len(own)} PCs"]
    return listed((*ours, *(["foes"] if foes[1:] else (name for _, name in foes))))


def rollers_label(foes: Sequence[tuple[str, str]]) -> str:
    """Return `Wolf ×3` for an entry's foes, which it has by id and name, or one foe's own name."""
    names = [name for _, name in foes]
    return foes_label(unnumbered(name) if names[1:] else name for name in names)
