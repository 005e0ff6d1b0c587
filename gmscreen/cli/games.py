"""This module handles the command line's work with games: starting from one, listing them, and
checking a file.
"""

from pathlib import Path

from gmscreen.campaign.state import Settings
from gmscreen.games import registry
from gmscreen.importing.game_files import read_game_text
from gmscreen.refusal import Refusal
from gmscreen.text import counted, listed


def first_settings(name: str, game: str | None, luck: str | None) -> Settings:
    """Return a new campaign's settings. `game` is a name or a path; without one, add-ons are on."""
    if game is None:
        return registry.with_luck(Settings(name, registry.ADD_ONS), luck or registry.NO_LUCK)
    settings, word = Settings(name), game.lower()
    names = registry.game_names(settings)
    if word not in names:
        if not Path(game).suffix and not Path(game).is_file():
            raise Refusal(f"A game is {listed(names, 'or')}, or a game file; not “{game}”.")
        word, text = _checked(Path(game), with_examples=False)
        settings = registry.with_file(settings, word, text)
    settings = registry.with_game(settings, word)
    if luck in (None, registry.NO_LUCK):
        return settings
    if own := [rule for rule in settings.rules if rule in registry.LUCK_RULES and rule != luck]:
        raise Refusal(f"That game has the Luck rule {own[0]}, so it can't have {luck} as well.")
    return registry.with_luck(settings, str(luck))


def games(name: str | None) -> str:
    """Return the list of games, or the file of the one that is named."""
    if name is None:
        return "\n".join(_listed(name) for name in registry.game_names(Settings("")))
    if name.lower() in registry.FILES:
        return registry.shipped_text(name.lower()).rstrip("\n")
    files = listed(registry.FILES)
    if name.lower() in registry.GAMES:
        raise Refusal(f"{name} is built in, and has no file to print. These have: {files}.")
    raise Refusal(f"There is no game “{name}”. Those with a file are {files}.")


def check(path: Path) -> str:
    from gmscreen.games.files.reading import read_game

    game = read_game(_checked(path, with_examples=True)[1])
    count = len(game.examples)
    examples = f"{counted(count, 'example')} passed" if count else "it has no examples to run"
    return f"{game.title}: no mistakes, and {examples}."


def _listed(name: str) -> str:
    if game := registry.GAMES.get(name):
        return f"{name:18}{game.title}: {game.summary}"
    rule = registry.file_rule_set(name, registry.shipped_text(name), {})
    return f"{name:18}{rule.title}: {rule.about.summary}"


def _checked(path: Path, with_examples: bool) -> tuple[str, str]:
    from gmscreen.engine.game_examples import checked_game
    from gmscreen.games.files.faults import Faulty
    from gmscreen.games.files.reading import read_game

    name, text = registry.file_name(path.stem), read_game_text(path)
    try:
        if with_examples:
            checked_game(name, text)
        else:
            read_game(text)
    except Faulty as faulty:
        raise Refusal(f"{path.name}: {' '.join(map(str, faulty.faults))}") from None
    return name, text
