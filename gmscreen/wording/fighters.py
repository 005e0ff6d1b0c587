"""Several fighters in a few words."""

from collections import Counter
from collections.abc import Iterable

from gmscreen.campaign.state import State
from gmscreen.text import folded, listed

_MOST_NAMED = 3


def foes_label(kinds: Iterable[str]) -> str:
    """`6 skorn, ogre`, from the kind of each."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(folded(kind), kind) for kind in kinds)
    return ", ".join(f"{count} {kind}" if count > 1 else kind for kind, count in counts.items())


def names_of(state: State, ids: Iterable[str]) -> str:
    """`Brand and Mira`, or `Brand and 4 others`."""
    names = [state.name(who) for who in dict.fromkeys(ids)]
    return listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} others"
