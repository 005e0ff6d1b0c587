"""The rule sets and games that there are, and the rulebook that a campaign's settings make."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.state import Counter, House, Settings, State
from gmscreen.games import chips, dwindling, ladder, percentile, toll
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import RuleSet
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import listed

BUILT_IN: dict[str, Callable[[House], RuleSet]] = {
    module.NAME: module.rule_set for module in (percentile, dwindling, toll, ladder, chips)
}
LUCK_RULES = (percentile.NAME, dwindling.NAME, toll.NAME)
"""A campaign has one of these at most."""
NO_LUCK = "none"
ADD_ONS = (ladder.NAME, chips.NAME)
SHOWN_ALWAYS = {
    "level": "dwindling.level",
    "rerolls": "dwindling.rerolls",
    "clarity": "ladder.clarity",
    "vigor": "ladder.vigor",
    "toll": "toll.toll",
}
"""The numbers that `show` has promised, whatever rules are in use."""


class Game(NamedTuple):
    """What a campaign starts from."""

    title: str
    summary: str
    rules: tuple[str, ...]
    house: House = {}


GAMES = {
    "lfg": Game("Low Fantasy Gaming", "Luck that each success wears down.", (dwindling.NAME,)),
    "argosa": Game(
        "Tales of Argosa", "Dwindling Luck, with a floor of 5.", (dwindling.NAME,), dwindling.ARGOSA
    ),
    "destiny": Game(
        "Destiny Dice",
        "A d12 against a ladder of tasks.",
        (ladder.NAME,),
        {"health.initiative-dice": "d12"},
    ),
    "toll": Game("Luck and Toll", "Every d100 pays the roller or the GM.", (toll.NAME,)),
    "percentile": Game("Percentile Luck", "Luck as an ability score.", (percentile.NAME,)),
    "chips": Game("Chips", "Chips drawn at each sunrise.", (chips.NAME,)),
    "dice": Game("Just dice", "No rules: dice, fights and the binder.", ()),
}


def rulebook(state: State) -> Rulebook:
    return _rulebook(state.settings, tuple(state.counters.items()))


@lru_cache(maxsize=32)
def _rulebook(settings: Settings, counters: tuple[tuple[str, Counter], ...]) -> Rulebook:
    known = [make(settings.house) for make in BUILT_IN.values()]
    return Rulebook(known, settings.rules, settings.house, dict(counters))


def rule_set_names(settings: Settings) -> list[str]:
    """All that this campaign could switch on."""
    return [*BUILT_IN, *settings.games]


def switched(settings: Settings, name: str, on: bool) -> Settings:
    """Switching a Luck rule on switches the other off."""
    names = rule_set_names(settings)
    if name not in names:
        raise Refusal(f"A rule set is {listed(names, 'or')}, not “{name}”.")
    leaving = LUCK_RULES if on and name in LUCK_RULES else (name,)
    rules = {*settings.rules} - {*leaving} | ({name} if on else set())
    return replace(settings, rules=tuple(name for name in names if name in rules))


def with_luck(settings: Settings, luck: str) -> Settings:
    for name in LUCK_RULES:
        settings = switched(settings, name, False)
    return settings if luck == NO_LUCK else switched(settings, luck, True)


def with_game(settings: Settings, name: str) -> Settings:
    """That game's rules alone, with its house rules."""
    if name not in GAMES:
        raise Refusal(f"A game is {listed(GAMES, 'or')}, not “{name}”.")
    game = GAMES[name]
    # What another game set goes back to its default; what the GM set apart from those stays.
    presets = {key for other in GAMES.values() for key in other.house}
    house = {key: value for key, value in settings.house.items() if key not in presets}
    settings = replace(settings, rules=(), house=house | dict(game.house))
    for rule in game.rules:
        settings = switched(settings, rule, True)
    return settings
