"""What the campaign's rules add: their keys, and the ladder's and the chips' panels."""

from functools import partial

from gmscreen.games.registry import ADD_ONS
from gmscreen.ui.chip_tray import ChipTray
from gmscreen.ui.frame import Dock, Frame, Item, Layout, Place, Section
from gmscreen.ui.ladder import LadderPanel

_PLACES = {Layout.PLAY: Place.RIGHT, Layout.FIGHT: Place.TAB}


def mount(frame: Frame) -> tuple[Dock[LadderPanel], Dock[ChipTray]]:
    controller, layouts = frame.controller, frame.layouts

    def uses(name: str) -> bool:
        return name in controller.state.settings.rules

    has_ladder, has_chips = (partial(uses, name) for name in ADD_ONS)

    def make_tray() -> ChipTray:
        tray = ChipTray(controller)
        tray.task_bump_chosen.connect(
            lambda who, colour: layouts.reveal(ladder).prepare_bump(who, colour)
        )
        return tray

    make_ladder = partial(LadderPanel, controller)
    ladder = layouts.add(Dock("ladder", LadderPanel.title, make_ladder, _PLACES, used=has_ladder))
    chips = layouts.add(Dock("chips", ChipTray.title, make_tray, _PLACES, used=has_chips))
    frame.menus.add(
        Section.RULES,
        Item(
            "task",
            "Task, on the last rung",
            lambda: ladder.panel().roll(),
            shown=has_ladder,
            letter="D",
        ),
        Item(
            "ladder",
            "Go to the ladder",
            lambda: layouts.reveal(ladder).focus_rungs(),
            shown=has_ladder,
            letter="G",
        ),
    )
    return ladder, chips
