"""This module keeps the window up with the timers that run in real time."""

from datetime import datetime

from PySide6.QtCore import QTimer

from gmscreen.campaign.entry import Ended
from gmscreen.model.controller import Controller
from gmscreen.play.real_time import timer_now
from gmscreen.rules.clock import minutes
from gmscreen.ui.clock.alarms import Alarms

_TICK_MS = 1000


class RealTimeWatch(QTimer):
    """This ticks only while such a timer runs, and refreshes the panels only when a
    minute turns.
    """

    def __init__(self, alarms: Alarms, controller: Controller) -> None:
        super().__init__(alarms, interval=_TICK_MS)
        self._alarms, self._controller = alarms, controller
        self._seen: dict[tuple[str, datetime], tuple[int, int]] = {}
        """By each timer's name and start: its minutes left, and how often it has run out."""
        self.timeout.connect(self._tick)
        controller.refreshed.connect(self._follow)

    def _follow(self) -> None:
        if not any(timer.since for timer in self._controller.state.timers):
            self.stop()
        elif not self.isActive():
            self.start()

    def _tick(self) -> None:
        engine, seen = self._controller.engine, {}
        for timer in engine.state.timers:
            if timer.since:
                now, times = timer_now(timer, engine.campaign, engine.clock())
                key = (timer.name, timer.since)
                seen[key] = minutes(now.left), times
                if times > self._seen.get(key, (0, 0))[1]:
                    self._alarms.ring(Ended(timer.name))
        if seen != self._seen:
            self._seen = seen
            engine.refresh()
