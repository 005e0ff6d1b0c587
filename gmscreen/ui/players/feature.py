"""The players' screen, as the GM's window offers it."""

from collections.abc import Callable

from gmscreen.ui.frame import Frame, Item, MenuButton, Section, Slot
from gmscreen.ui.players.window import PlayersWindow
from gmscreen.ui.widgets import Label


def mount(frame: Frame) -> Callable[[], PlayersWindow]:
    """Returns the way to the players' window, which is made when it is first wanted."""
    made: PlayersWindow | None = None
    blank_note = Label("The players' screen is blank", "accent", 0.92)
    blank_note.hide()
    frame.status.add(blank_note)

    def window() -> PlayersWindow:
        nonlocal made
        if made is None:
            made = PlayersWindow(frame.controller)
            made.visibility_changed.connect(frame.menus.refresh)
            frame.closed.connect(made.close)
        return made

    def toggle_blank() -> None:
        window().set_blank(not window().blank)
        blank_note.setVisible(window().blank)

    frame.menus.add(
        Section.PLAYERS,
        Item(
            "players",
            "Players' screen",
            lambda: window().toggle(),
            "F5",
            "A second window, for the players to see",
            lambda: made is not None and made.isVisible(),
        ),
        Item(
            "blank",
            "Blank the players' screen",
            toggle_blank,
            checked=lambda: made is not None and made.blank,
            letter="B",
        ),
        Item("player-options", "Players' screen shows", submenu=lambda m: window().fill_menu(m)),
    )
    button = MenuButton(
        "Players", lambda menu: frame.menus.fill(menu, Section.PLAYERS), "The players' screen"
    )
    frame.toolbar.add(Slot.PLAYERS, button)
    return window
