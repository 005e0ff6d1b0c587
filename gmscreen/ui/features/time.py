"""Rests and days in the story, and sessions at the table."""

from functools import partial

from gmscreen.play.actions import JoinSession, NewAdventure, Rest, Sunrise
from gmscreen.ui.dialogs.time import PassTimePopup, new_session
from gmscreen.ui.frame import Frame, Item, MenuButton, Section, Slot
from gmscreen.ui.log.sessions import rename_session
from gmscreen.ui.widgets import Label


def mount(frame: Frame) -> None:
    controller, menus, session = frame.controller, frame.menus, frame.toolbar.session
    do = controller.do
    rest = MenuButton("Rest", lambda menu: menus.fill(menu, Section.RESTS), "Rests and days")
    day = Label(ink="muted")
    controller.refresh.connect(lambda: day.show_text(f"Day {controller.state.day} "))
    frame.toolbar.add(Slot.TIME, day)
    frame.toolbar.add(Slot.REST, rest)

    def number() -> int:
        return controller.campaign.session_number

    menus.add(
        Section.RESTS,
        Item("short", "Short rest", partial(do, Rest("short")), "Ctrl+R"),
        Item("long", "Long rest", partial(do, Rest("long")), "Ctrl+L"),
        Item("sunrise", "Sunrise", partial(do, Sunrise()), "Ctrl+D", "The next day begins"),
        Item("downtime", "Pass time…", partial(PassTimePopup, rest, controller), "Ctrl+T"),
        Item("adventure", "New adventure", partial(do, NewAdventure())),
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
