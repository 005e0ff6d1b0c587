"""This module builds the buttons under a page for its monsters, and for a hazard's XP."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.binder.pages import BinderPage
from gmscreen.model.controller import Controller
from gmscreen.play.actions import AdjustParty
from gmscreen.play.fights.experience import hazard_awards, was_awarded
from gmscreen.play.fights.rooms import room_fights
from gmscreen.ui.monsters import add_foes
from gmscreen.ui.widgets import MenuButton, add_item
from gmscreen.wording.fights.monsters import foes_words

_MOST_LISTED, _MOST_ROOMS = 12, 3


class PageMonsters(MenuButton):
    def __init__(self, controller: Controller, top_line: Callable[[], int]) -> None:
        super().__init__(
            "⚔ Add to a fight", self._fill, "The rooms and stat blocks at this place of the page"
        )
        self._controller, self._top_line = controller, top_line
        self._page: BinderPage | None = None
        self.hide()

    def show_page(self, page: BinderPage | None) -> None:
        """Give it the page that is in view, whose text has been read."""
        if page is not self._page:
            self._page = page
            self.setVisible(page is not None and any(part.monsters for part in page.stretches))

    def _fill(self, menu: QMenu) -> None:
        if self._page is None:
            return
        self._add_rooms(menu, self._page)
        monsters = self._page.monsters
        above = sum(monster.line <= self._top_line() for monster in monsters)
        first = max(0, min(above - 1, len(monsters) - _MOST_LISTED))
        for monster in monsters[first : first + _MOST_LISTED]:
            found = FoundMonster(self._page, monster)
            add_item(menu, monster.name, partial(add_foes, self, self._controller, found))

    def _add_rooms(self, menu: QMenu, page: BinderPage) -> None:
        """List the room that is in view, and the next few."""
        fights = room_fights(self._controller.campaign, page)
        first = max(0, sum(fight.line <= self._top_line() for fight in fights) - 1)
        for _, room, action in fights[first : first + _MOST_ROOMS]:
            words = f"⚔ {room}: {foes_words(action.newcomers)}"
            add_item(menu, words, partial(self._controller.do, action))
        if fights:
            menu.addSeparator()


class PageHazards(MenuButton):
    """Only the GM knows when a hazard is overcome, since that needs no fight."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("XP for a hazard", self._fill, "Give it once they are past the hazard")
        self._controller = controller
        self._awards: list[tuple[str, AdjustParty]] = []
        self.hide()

    def show_page(self, page: BinderPage | None) -> None:
        self._awards = list(hazard_awards(self._controller.state, page)) if page else []
        self.setVisible(bool(self._awards))

    def _fill(self, menu: QMenu) -> None:
        for name, award in self._awards:
            again = " (already given)" * was_awarded(self._controller.campaign, name)
            words = f"{name}: {award.amount} XP each{again}"
            add_item(menu, words, partial(self._controller.do, award))
