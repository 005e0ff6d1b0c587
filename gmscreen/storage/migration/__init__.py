"""This package brings a campaign of an older format up to the present one."""

from collections.abc import Callable

from gmscreen.campaign.history import Snapshot
from gmscreen.storage.file_checks import check_snapshot
from gmscreen.storage.migration import fight_rules, secrecy, shipped_games, stored_lines
from gmscreen.storage.migration.dropped_number import without_luck_at_rest
from gmscreen.storage.migration.format_1.campaign import from_format_1

__all__ = ["from_format_1", "from_format_2"]

_STEPS: tuple[Callable[[Snapshot], tuple[Snapshot, list[str]]], ...] = (
    secrecy.decided,
    shipped_games.updated,
    stored_lines.keeping_their_meaning,
    fight_rules.updated,
)
"""Each returns the campaign, and a sentence for each change that the GM should hear of."""


def from_format_2(snapshot: Snapshot) -> tuple[Snapshot, list[str]]:
    """Check and update a campaign. The present types read format 2, which only lacks some keys."""
    notices: list[str] = []
    check_snapshot(snapshot := without_luck_at_rest(snapshot))
    for step in _STEPS:
        snapshot, sentences = step(snapshot)
        notices += sentences
    return snapshot, notices
