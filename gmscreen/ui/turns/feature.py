"""The turn order's panel, its layout and its keys."""

from functools import partial

from gmscreen.play.fight_actions import StepTurn
from gmscreen.ui.frame import Dock, Frame, Item, Layout, Place, Section
from gmscreen.ui.turns.panel import TurnsPanel


def mount(frame: Frame) -> None:
    controller, layouts = frame.controller, frame.layouts
    make = partial(TurnsPanel, controller)
    places = {Layout.FIGHT: Place.RIGHT, Layout.PLAY: Place.TAB}
    dock = layouts.add(Dock("turns", TurnsPanel.title, make, places, closed_in=[Layout.PLAY]))
    layouts.bring_up(Layout.FIGHT, lambda: bool(controller.state.turns.order))

    def add_fighters() -> None:
        layouts.show(Layout.FIGHT)
        layouts.reveal(dock).focus_newcomers()

    forwards, back = (partial(controller.do, StepTurn(backwards=way)) for way in (False, True))
    frame.menus.add(
        Section.FIGHT,
        Item("fight", "Add to the turn order", add_fighters, letter="I"),
        Item("next-turn", "Next turn", forwards, "Ctrl+Return; Ctrl+Enter", letter="]"),
        Item("last-turn", "Previous turn", back, "Ctrl+Shift+Return", letter="["),
    )
