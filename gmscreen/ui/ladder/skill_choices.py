"""This module finds the skills that a list offers for a task."""

from collections.abc import Sequence

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.text import folded, signed


def skill_choices(state: State, rollers: Sequence[str]) -> list[tuple[str, str]]:
    """Return the words and name of no skill, of the rollers' own skills, and of each bare rank."""
    untrained, *ranks = every_rank = rulebook(state).skill_ranks
    labels = {rank.value: f", {rank.label}" for rank in every_rank}
    own = {}
    for character in filter(None, map(state.characters.get, rollers)):
        for skill in character.skills:
            rank = "" if rollers[1:] else f"{labels.get(skill.rank, '')} {signed(skill.rank)}"
            own[folded(skill.name)] = (skill.name + rank, skill.name)
    bare = [(f"{rank.label} {signed(rank.value)}", rank.label) for rank in ranks]
    return [(f"{untrained.label} +0", ""), *own.values(), *bare]
