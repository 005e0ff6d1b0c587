"""This module gives rounds and rests their lengths, and a campaign of Tales of Argosa
its own fights.
"""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.state import Setting, State
from gmscreen.games import dwindling
from gmscreen.games.registry import rulebook
from gmscreen.rules import clock, health
from gmscreen.storage.migration.rewriting import rewritten

_ONCE_ZERO = (clock.ROUND, *clock.RESTS.values(), health.REST_HEALING["long"][1])
"""House rules that began at 0 in every campaign."""
_ARGOSA_OF_VERSION_2 = {
    dwindling.FLOOR.key: 5,
    dwindling.NATURAL_20.key: True,
    dwindling.SMALL_POOL.key: True,
}


def updated(snapshot: Snapshot) -> tuple[Snapshot, list[str]]:
    settings, notices = snapshot.state.settings, []
    if dwindling.NAME in settings.rules and _ARGOSA_OF_VERSION_2.items() <= settings.house.items():
        sessions = (replace(s, opening=_with_argosa(s.opening)) for s in snapshot.sessions)
        snapshot = replace(snapshot, state=_with_argosa(snapshot.state), sessions=tuple(sessions))
        notices.append("Fights, rests and the cap of 18 now follow Tales of Argosa.")
    book, changed = rulebook(snapshot.state), []
    for rule in (book.house_rules[rule.key] for rule in _ONCE_ZERO):
        if rule.default and settings.house.get(rule.key) == 0:
            path = f"settings/house/{rule.key}"
            snapshot = rewritten(snapshot, path, partial(_in_place_of_zero, rule.default))
            changed.append(f"{rule.label}: {rule.default:,}")
    if changed:
        notices.append(f"House rules that were still at 0 have changed. {'. '.join(changed)}.")
    return snapshot, notices


def _in_place_of_zero(usual: Setting, value: Setting) -> Setting:
    return value or usual


def _with_argosa(state: State) -> State:
    house = state.settings.house | dict(dwindling.ARGOSA)
    return replace(state, settings=replace(state.settings, house=house))
