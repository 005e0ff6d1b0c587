"""This module builds the Roll menu's items and single keys, as the campaign's rule
sets declare them.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gmscreen.games.registry import rulebook
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import dotted
from gmscreen.ui.frame import Frame, Item, Section
from gmscreen.ui.party.plan import Control, plan_for


class RuleKeys:
    """`others` are items of the same section that come and go by their own `shown`."""

    def __init__(
        self, frame: Frame, press: Callable[[Control], object], others: Sequence[Item]
    ) -> None:
        self._frame, self._press, self._others = frame, press, others
        self._book: Rulebook | None = None

    def refresh(self) -> None:
        book = rulebook(self._frame.controller.state)
        if book is not self._book:
            self._book = book
            items = map(self._item, plan_for(book).keyed())
            self._frame.menus.replace(Section.RULES, *items, *self._others)

    def _item(self, control: Control) -> Item:
        button, controller = control.button, self._frame.controller

        def meaning() -> str:
            who = "" if control.for_party else controller.state.name(controller.selected)
            return dotted(who, button.label)

        return Item(
            f"{control.rule}-{button.key}",
            button.label,
            partial(self._press, control),
            tip=button.tip,
            letter=button.key,
            meaning=meaning,
        )
