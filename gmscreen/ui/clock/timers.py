"""What can be done with the timers, as a menu."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.state import Timer
from gmscreen.model.controller import Controller
from gmscreen.play.actions import RemoveTimer, SetTimer
from gmscreen.refusal import Refusal
from gmscreen.rules.clock import HOUR
from gmscreen.text import folded
from gmscreen.ui.clock.popups import TimerPopup
from gmscreen.ui.widgets import add_item, escaped
from gmscreen.wording.time import timer_words

_TORCH = Timer("Torch", HOUR, HOUR, shown=True)


def fill_timers(owner: QWidget, controller: Controller, menu: QMenu) -> None:
    timers = controller.state.timers
    for timer in sorted(timers, key=lambda timer: timer.left):
        own = menu.addMenu(escaped(timer_words(timer)))
        add_item(own, "Start it again", partial(restart, controller, timer))
        if timer.line:
            add_item(own, f"Run {timer.line}", partial(run_line, controller, timer))
        showing = SetTimer(replace(timer, shown=not timer.shown))
        shown = add_item(own, "The players see it", partial(controller.do, showing))
        shown.setCheckable(True)
        shown.setChecked(timer.shown)
        add_item(own, "Change…", partial(TimerPopup, owner, controller, timer))
        add_item(own, "Remove", partial(controller.do, RemoveTimer(timer.name)))
    if all(folded(timer.name) != folded(_TORCH.name) for timer in timers):
        add_item(menu, "Light a torch, for 1 hour", partial(controller.do, SetTimer(_TORCH)))
    add_item(menu, "New timer…", partial(TimerPopup, owner, controller))


def restart(controller: Controller, timer: Timer) -> bool:
    return controller.do(SetTimer(replace(timer, left=timer.length)))


def run_line(controller: Controller, timer: Timer) -> bool:
    def run() -> None:
        command = controller.engine.read(timer.line)
        if command.query or command.action is None:
            raise Refusal(f"{timer.name}'s line (“{timer.line}”) does nothing.")
        controller.run(command)

    return controller.showing_refusal(run)
