"""Where the buttons and numbers of all the rule sets that are on go, in one party panel."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmscreen.rules.fields import Field
from gmscreen.rules.rule_set import CardButton, RuleSet
from gmscreen.rules.rulebook import Rulebook

MOST_PIPS = 6
MOST_IN_LINE = 4
"""A row of more buttons is drawn as small cells."""
_MOST_ON_A_SHARED_FACE = 2


class Control(NamedTuple):
    """A declared button, with the name of the rule set that declared it."""

    rule: str
    button: CardButton
    for_party: bool = False


class TrayRow(NamedTuple):
    heading: str
    controls: list[Control]
    lead: Control | None = None
    """A button that has the heading's words, and stands in its place."""


class CardLayout(NamedTuple):
    face: list[Control]
    tray: list[TrayRow]
    party: list[Control]
    large: Field | None
    """The number that a card shows large."""
    pips: list[Field]
    table: list[Field]

    def controls(self) -> list[Control]:
        in_tray = (c for row in self.tray for c in (row.lead, *row.controls) if c)
        return [*self.face, *in_tray, *self.party]

    def keyed(self) -> list[Control]:
        return [control for control in self.controls() if control.button.key]


@lru_cache(maxsize=8)
def plan_for(book: Rulebook) -> CardLayout:
    """Cards stay short: what a face has no room for goes in the tray."""
    large = book.luck if book.luck and book.luck.high > MOST_PIPS else None
    fields = (*(field for game in book.games for field in game.fields), *book.counter_fields)
    counted = [f for f in fields if f.resource and not f.token and f is not large]
    pips, table = ([f for f in counted if f.for_table == whose] for whose in (False, True))
    games = sorted(book.games, key=lambda game: game.luck is not book.luck)
    keys = _key_owners(games)

    def controls(
        game: RuleSet, buttons: tuple[CardButton, ...], party: bool = False
    ) -> list[Control]:
        own = (b if keys.get(b.key) is b else b._replace(key="") for b in buttons)
        return [Control(game.name, button, party) for button in own]

    # Beside another game's face, a game with skills needs none: they lead to the same roll.
    faced = [game for game in games if game.card.face]
    faced = [game for game in faced if not game.skill_ranks] or faced
    faces = {game.name: controls(game, game.card.face) for game in faced}
    face = _face(list(faces.values()), has_pips=bool(pips))
    tray: list[TrayRow] = []
    for game in games:
        spare = [control for control in faces.get(game.name, ()) if control not in face]
        rows = [TrayRow(heading, controls(game, row)) for heading, row in game.card.tray]
        tray += _tidied(spare, rows)
    leading = (game for game in games if game in faced or not game.card.face)
    party = [control for game in leading for control in controls(game, game.card.party, True)]
    return CardLayout(face, tray, party, large, pips, table)


def _key_owners(games: list[RuleSet]) -> dict[str, CardButton]:
    """Where two rule sets want one key, the first has it."""
    owners: dict[str, CardButton] = {}
    for card in (game.card for game in games):
        for button in (*card.face, *(b for _, row in card.tray for b in row), *card.party):
            owners.setdefault(button.key, button)
    return owners


def _face(faces: list[list[Control]], has_pips: bool) -> list[Control]:
    if len(faces) == 1:
        return faces[0][:_MOST_ON_A_SHARED_FACE] if has_pips else faces[0]
    return [face[0] for face in faces[:_MOST_ON_A_SHARED_FACE]]


def _tidied(spare: list[Control], rows: list[TrayRow]) -> Iterator[TrayRow]:
    """One rule set's rows, in as few lines as they can have."""
    loose = [*spare, *(control for row in rows if not row.heading for control in row.controls)]
    by_label = {control.button.label: control for control in loose}
    headed = [row._replace(lead=by_label.get(row.heading)) for row in rows if row.heading]
    loose = [control for control in loose if all(row.lead is not control for row in headed)]
    groups = [loose]
    if len(loose) > MOST_IN_LINE:
        groups = [[c for c in loose if c in spare], [c for c in loose if c not in spare]]
    for group in groups:
        for start in range(0, len(group), MOST_IN_LINE):
            yield TrayRow("", group[start : start + MOST_IN_LINE])
    yield from (row for row in headed if row.controls)
