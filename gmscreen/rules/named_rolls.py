"""This module finds the skills and saves of a campaign's game, for whatever calls for
one by name.
"""

from gmscreen.campaign.fights.state import bears
from gmscreen.campaign.state import State
from gmscreen.rules.health import is_down
from gmscreen.rules.modifiers import modifiers_on
from gmscreen.rules.rule_set import NamedRoll
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import hyphenated


def named_rolls(book: Rulebook) -> list[NamedRoll]:
    return [named for rule in book.games for named in rule.named_rolls]


def find_named_roll(book: Rulebook, name: str, is_save: bool = False) -> NamedRoll | None:
    """Return the check that is called `Stealth` or `Str`, or with `is_save` the `Dex` save."""
    word = f"save.{hyphenated(name)}" if is_save else hyphenated(name)
    return next((named for named in named_rolls(book) if word in named.bonus.words), None)


def passive_scores(book: Rulebook, state: State, skill: NamedRoll) -> list[tuple[str, int]]:
    """Return each of the party with their passive score, highest first and the senseless last."""
    scores = []
    for who in state.party():
        counted = modifiers_on(book.fights.modifiers, state.sheet(who), ["passive"])
        if field := skill.passive:
            scores.append((who, field.value(state.numbers(who)) + sum(one.add for one in counted)))
    return sorted(scores, key=lambda score: (is_senseless(state, score[0]), -score[1]))


def is_senseless(state: State, who: str) -> bool:
    sheet = state.characters[who]
    return is_down(sheet.numbers) or bears(sheet.conditions, "Unconscious")
