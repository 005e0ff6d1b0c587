"""This module mounts the monsters' panels in the window, and reads the bestiary when wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer

from gmscreen.importing.binder.shared_monsters import SharedMonsters
from gmscreen.play.fights.blocks import bestiary_of, fight_in_result
from gmscreen.play.fights.further_damage import amount_to_deal
from gmscreen.ui.frame import Dock, DockPlace, Frame, Layout
from gmscreen.ui.monsters.offers import TableFightOffer, TargetOffer, XpOffer
from gmscreen.ui.party.panel import PartyPanel
from gmscreen.ui.widgets import Panel

_STEP_SECONDS, _GAP_MS, _PAUSE_MS = 0.003, 2, 30


def mount(frame: Frame, party: Callable[[], PartyPanel]) -> None:
    controller = frame.controller

    def make() -> Panel:
        from gmscreen.ui.monsters.panel import StatBlockPanel

        panel = StatBlockPanel(controller)
        panel.foe.page_wanted.connect(frame.bar.page_wanted)
        panel.character.skill_chosen.connect(lambda *skill: party().skill_chosen.emit(*skill))
        return panel

    dock = Dock("stat-block", "Stat block", make, {Layout.FIGHT: DockPlace.RIGHT})
    frame.layouts.add(dock)
    looked_at: list[str] = []

    def come_forward() -> None:
        """Another foe's block covers the binder again, but never the order of turns."""
        nonlocal looked_at
        was, looked_at = looked_at, controller.fighters.selected[:1]
        if looked_at == was or not frame.layouts.is_open(dock):
            return
        covers_order = any(tab.objectName() == "fight" for tab in frame.tabifiedDockWidgets(dock))
        if not covers_order and any(who in controller.state.foes for who in looked_at):
            dock.raise_()

    controller.refreshed.connect(come_forward)
    _BestiaryReader(frame)
    frame.centre.add_strip(
        lambda row: bool(fight_in_result(controller.campaign, row)),
        partial(TableFightOffer, controller),
    )
    frame.centre.add_strip(lambda row: bool(amount_to_deal(row)), partial(TargetOffer, controller))
    frame.centre.add_footer(XpOffer(controller))


class _BestiaryReader(QObject):
    """This reads the bestiary in short steps, from the moment that a monster is first wanted."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._controller = frame.controller
        self._shared = SharedMonsters(self._controller.refused.emit)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read_on)
        self._controller.loaded.connect(self._serve_campaign)
        frame.installEventFilter(self)

    def _serve_campaign(self) -> None:
        self._timer.stop()
        shelf = self._controller.campaign.shelf
        shelf.shared_monsters, shelf.read_monsters_in_steps = self._shared.pages, self._begin

    def _begin(self) -> None:
        """Pause after each call, so that the key or click that made it is answered first."""
        if self._timer.isActive() or not self._step():
            self._timer.start(_PAUSE_MS)

    def _read_on(self) -> None:
        if not self._step():
            self._timer.start(_GAP_MS)
        elif bestiary_of(self._controller.campaign).everything():
            self._controller.refresh()  # A result or a page in view may name one of them.

    def _step(self) -> bool:
        bestiary = bestiary_of(self._controller.campaign)
        bestiary.read_for(_STEP_SECONDS)
        return bestiary.is_read

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A GM who comes back to the window may have put a file in the shared folder."""
        if event.type() == QEvent.Type.WindowActivate and self._shared.look():
            self._controller.campaign.shelf.forget_bestiary()
            self._controller.refresh()
        return False
