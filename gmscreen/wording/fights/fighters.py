"""Several fighters in a few words."""

from collections import Counter
from collections.abc import Iterable

from gmscreen.campaign.state import State
from gmscreen.text import folded, listed

MOST_NAMED = 3


def foes_label(kinds: Iterable[str], out_of: Iterable[str] = ()) -> str:
    """`6 skorn, ogre`, from the kind of each; `1 of 6 skorn`, where they are only some."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(folded(kind), kind) for kind in kinds)
    totals = Counter(map(folded, out_of))

    def label(kind: str, count: int) -> str:
        if count < (total := totals[folded(kind)]):
            return f"{count} of {total} {kind}"
        return f"{count} {kind}" if count > 1 else kind

    return ", ".join(label(kind, count) for kind, count in counts.items())


def names_of(state: State, ids: Iterable[str]) -> str:
    """`Brand and Mira`, or `Brand and 4 others`."""
    names = [state.name(who) for who in dict.fromkeys(ids)]
    return listed(names) if len(names) <= MOST_NAMED else f"{names[0]} and {len(names) - 1} others"
