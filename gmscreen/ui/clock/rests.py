"""Rests and days in the story, and sessions at the table."""

from collections.abc import Callable
from functools import partial

from gmscreen.campaign.state import Event, State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import JoinSession, NewAdventure, Rest, Sunrise
from gmscreen.play.handlers.events import ENDS
from gmscreen.rules.clock import RESTS
from gmscreen.ui.clock.downtime import PassTimePopup, new_session
from gmscreen.ui.frame import Frame, Item, Section, Slot
from gmscreen.ui.log.sessions import rename_session
from gmscreen.ui.widgets import MenuButton


def mount(frame: Frame) -> None:
    controller, menus, session = frame.controller, frame.menus, frame.toolbar.session
    do = controller.do
    rest = MenuButton(
        "Rest", lambda menu: menus.fill(menu, Section.RESTS), "Rests and days", "moon"
    )
    frame.toolbar.add(Slot.REST, rest)

    def heeded(event: Event) -> Callable[[], bool]:
        return lambda: _does_something(controller.state, event)

    def number() -> int:
        return controller.campaign.session_number

    menus.add(
        Section.RESTS,
        Item("short", "Short rest", partial(do, Rest("short")), "Ctrl+R", shown=heeded("short")),
        Item("long", "Long rest", partial(do, Rest("long")), "Ctrl+L", shown=heeded("long")),
        Item("sunrise", "Sunrise", partial(do, Sunrise()), "Ctrl+D", "The next day begins"),
        Item("downtime", "Pass days…", partial(PassTimePopup, rest, controller), "Ctrl+T"),
        Item("adventure", "New adventure", partial(do, NewAdventure()), shown=heeded("adventure")),
    )
    menus.add(
        Section.SESSION,
        Item(
            "session", "New game session…", lambda: new_session(session, controller), "Ctrl+Shift+N"
        ),
        Item(
            "rename", "Rename this session…", lambda: rename_session(session, controller, number())
        ),
        Item(
            "join",
            "Join it to the one before",
            lambda: do(JoinSession(number())),
            shown=lambda: number() > 1,
        ),
    )


def _does_something(state: State, event: Event) -> bool:
    if rulebook(state).heeds(event) or any(c.effects.get(event) for c in state.counters.values()):
        return True
    if event not in RESTS:
        return False
    ends_one = any(
        c.until in ENDS[event] for sheet in state.characters.values() for c in sheet.conditions
    )
    return ends_one or bool(RESTS[event].of(state.settings.house))
