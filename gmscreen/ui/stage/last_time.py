"""This module builds what the stage shows before the evening's first roll."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmscreen.model.controller import Controller
from gmscreen.play.actions import Unpin
from gmscreen.players.recap import last_time, pins
from gmscreen.ui.stage.reading import StageParagraph, headline, recap_paragraphs
from gmscreen.ui.widgets import add_item
from gmscreen.ui.widgets.keys import native
from gmscreen.wording.recap import Recap

_LONGEST_ITEM = 70


class Opening:
    """The recap is kept until the campaign changes, as making it reads whole sessions."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._recap: Recap | None = None
        self._players: Recap | None = None
        controller.changed.connect(self._forget)
        controller.loaded.connect(self._forget)

    def recap(self) -> Recap | None:
        controller = self._controller
        if controller.campaign.session_number == 1 and not controller.engine.evening_is_over():
            return None
        self._recap = self._recap or last_time(controller.campaign, controller.clock())
        return self._recap

    def paragraphs(self) -> list[StageParagraph]:
        recap = self.recap()
        if recap is None:
            undo = f"{native('Ctrl+Z')} undoes anything."
            hint = f"Click a roll on a card, or a die under the log.\n{undo}"
            return [headline("Nothing rolled yet"), StageParagraph(hint)]
        hint = "Notes, fights, table results and pins are told here when the next session opens."
        campaign, now = self._controller.campaign, self._controller.clock()
        self._players = self._players or last_time(campaign, now, players=True)
        return recap_paragraphs(recap, self._players) or [StageParagraph(hint, "muted")]

    def offer_unpinning(self, menu: QMenu) -> None:
        controller = self._controller
        for pin in pins(controller.campaign, controller.state):
            text = pin.text if len(pin.text) <= _LONGEST_ITEM else f"{pin.text[:_LONGEST_ITEM]}…"
            add_item(menu, text, partial(controller.do, Unpin(pin.row)))

    def _forget(self) -> None:
        self._recap = self._players = None
