"""The players' screen, as the GM's window offers it."""

from collections.abc import Callable

from msgspec.structs import replace

from gmscreen.model.controller import Handout
from gmscreen.play.actions import ChangeSettings
from gmscreen.ui.frame import Frame, Item, MenuButton, Section, Slot
from gmscreen.ui.players.window import PlayersWindow
from gmscreen.ui.widgets import Button, Label


def mount(frame: Frame) -> Callable[[], PlayersWindow]:
    """Returns the way to the players' window, which is made when it is first wanted."""
    made: PlayersWindow | None = None
    shown: Handout | None = None
    controller = frame.controller
    take_down = Button("Take down the handout", lambda: controller.show_handout(None), role="small")
    take_down.hide()
    frame.status.add(take_down)
    blank_note = Label("The players' screen is blank", "accent", 0.92)
    blank_note.hide()
    frame.status.add(blank_note)

    def window() -> PlayersWindow:
        nonlocal made
        if made is None:
            made = PlayersWindow(controller)
            made.visibility_changed.connect(frame.menus.refresh)
            frame.closed.connect(made.close)
        return made

    def toggle_blank() -> None:
        window().set_blank(not window().blank)
        blank_note.setVisible(window().blank)

    def follow_handout() -> None:
        nonlocal shown
        if controller.handout is not shown:
            shown = controller.handout
            take_down.setVisible(shown is not None)
            if shown and not window().isVisible():
                window().toggle()

    def toggle_hit_points() -> None:
        settings = controller.state.settings
        see = not settings.players_see_hit_points
        controller.do(ChangeSettings(replace(settings, players_see_hit_points=see)))

    controller.refresh.connect(follow_handout)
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
        Item(
            "take-down",
            "Take down the handout",
            lambda: controller.show_handout(None),
            shown=lambda: controller.handout is not None,
        ),
        Item(
            "players-see-hit-points",
            "Players see their hit points",
            toggle_hit_points,
            tip="Their own, on their screen and in their copy of the log. Never a foe's",
            checked=lambda: controller.state.settings.players_see_hit_points,
        ),
        Item("player-options", "Players' screen shows", submenu=lambda m: window().fill_menu(m)),
    )
    button = MenuButton(
        "Players", lambda menu: frame.menus.fill(menu, Section.PLAYERS), "The players' screen"
    )
    frame.toolbar.add(Slot.PLAYERS, button)
    return window
