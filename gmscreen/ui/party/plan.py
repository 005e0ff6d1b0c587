"""This module works out where the buttons and numbers of all the rule sets that are on go, in one
party panel.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from gmscreen.campaign.rolls import RollRequest
from gmscreen.rules import free
from gmscreen.rules.fields import Field
from gmscreen.rules.rule_set import DIFFICULTY, CardButton, RuleSet
from gmscreen.rules.rulebook import Rulebook

MOST_PIPS = 6
MOST_IN_LINE = 4
"""A row of more buttons is drawn as small cells."""
_MOST_ON_A_SHARED_FACE = 2
_MOST_QUICK = 3
_PLAIN_ROLL = CardButton("Roll d20", RollRequest(free.NAME, free.ONE).having(dice="d20"), key="R")


class Control(NamedTuple):
    """This is a declared button, with the name of the rule set that declared it."""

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
    quick: list[Control]
    """These stand beside the selected character's name, and `tray` is folded away above them."""
    tray: list[TrayRow]
    party: list[Control]
    large: Field | None
    """The number that a card shows large."""
    pips: list[Field]
    tray_numbers: list[Field]
    """The cards leave these out: the numbers of a second game, and XP if they are crowded."""
    table: list[Field]
    skills: bool
    """With this, the tray offers the character's skills."""

    def controls(self) -> list[Control]:
        in_tray = (c for row in self.tray for c in (row.lead, *row.controls) if c)
        return [*self.face, *self.quick, *in_tray, *self.party]

    def keyed(self) -> list[Control]:
        return [control for control in self.controls() if control.button.key]


@lru_cache(maxsize=8)
def plan_for(book: Rulebook, with_ladder: bool = False) -> CardLayout:
    """Return where everything goes. What a card has no room for goes under the cards.

    Beside another game, the ladder's skills and numbers stay in its panel, unless `with_ladder`.
    """
    large = book.luck if book.luck and book.luck.high > MOST_PIPS else None
    games = sorted(book.games, key=lambda game: game.luck is not book.luck)
    keys = _key_owners(games)

    def controls(
        game: RuleSet, buttons: tuple[CardButton, ...], party: bool = False
    ) -> list[Control]:
        own = (b if keys.get(b.key) is b else b._replace(key="") for b in buttons)
        if len(faced) > 1 and game.luck and not party:
            own = (_beside_another(game, game.luck, button) for button in own)
        return [Control(game.name, button, party) for button in own]

    # Beside another game's face, a game with skills needs none: they lead to the same roll.
    faced = [game for game in games if game.card.face]
    faced = [game for game in faced if not game.skill_ranks] or faced
    leading = [
        *faced,
        *(game for game in games if game not in faced and (with_ladder or not game.card.face)),
    ]

    def counted(fields: Iterable[Field], for_table: bool = False) -> list[Field]:
        held = (f for f in fields if f.resource and not f.token and f is not large)
        return [field for field in held if field.for_table == for_table]

    # The cards show the numbers of the first game on them that has any.
    holders = [game for game in faced if counted(game.fields)] or leading
    first = holders[0].fields if holders else ()
    pips = counted((*first, *book.counter_fields))
    spare_numbers = counted(f for game in leading for f in game.fields if f not in first)
    table = counted(chain(*(game.fields for game in games), book.counter_fields), for_table=True)
    faces = {game.name: controls(game, game.card.face) for game in faced}
    face = _face(list(faces.values()), has_pips=bool(pips))
    face = face or [Control(free.NAME, _PLAIN_ROLL._replace(key="" if "R" in keys else "R"))]
    # XP is seldom wanted in play, so it takes neither a line of its own nor the Luck bar's room.
    if (len(face) > 1 or large) and len(pips) > 1 and (xp := book.words.get("xp")) in pips:
        pips, spare_numbers = [pip for pip in pips if pip != xp], [*spare_numbers, xp]
    tray: list[TrayRow] = []
    for game in games:
        spare = [control for control in faces.get(game.name, ()) if control not in face]
        rows = [TrayRow(heading, controls(game, row)) for heading, row in game.card.tray]
        tray += _tidied(spare, rows)
    party = [control for game in leading for control in controls(game, game.card.party, True)]
    quick, tray = _quick_ones(tray)
    skills = any(game.skill_ranks for game in leading)
    return CardLayout(face, quick, tray, party, large, pips, spare_numbers, table, skills)


def _beside_another(game: RuleSet, luck: Field, button: CardButton) -> CardButton:
    """Turn Hard into Hard Luck, since beside another game's rolls it could mean anything.

    Only the first button is left on the card, so it gets an arrow that offers every tier.
    """
    if button.request is None or not button.request.choice(DIFFICULTY):
        return button
    is_first = button.request == game.card.face[0].request
    request = button.request.having(difficulty="") if is_first else button.request
    return button._replace(label=f"{button.label} {luck.label}", request=request)


def _quick_ones(tray: list[TrayRow]) -> tuple[list[Control], list[TrayRow]]:
    """Take out the few controls that stay in view: all of a small tray, or the commonest two."""
    loose = [control for row in tray if not row.heading for control in row.controls]
    if len(loose) <= _MOST_QUICK and not any(row.heading for row in tray):
        return loose, []
    keyed = [control for control in loose if control.button.key or len(loose) < _MOST_QUICK]
    quick = keyed[: _MOST_QUICK - 1]
    rows = (row._replace(controls=[c for c in row.controls if c not in quick]) for row in tray)
    return quick, [row for row in rows if row.controls]


def _key_owners(games: list[RuleSet]) -> dict[str, CardButton]:
    """Return each key's button. Where two rule sets want one key, the first has it."""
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
    """Yield one rule set's rows, in as few lines as they can have."""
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
