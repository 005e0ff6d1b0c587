"""This module offers the players' screen in the GM's window."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.play.actions import ChangeSettings
from gmscreen.players.scene import Handout
from gmscreen.ui.frame import Frame, Item, Section, Slot
from gmscreen.ui.widgets import Label, MenuButton, QuietButton

if TYPE_CHECKING:
    from gmscreen.ui.players.window import PlayersWindow


def mount(frame: Frame) -> Callable[[], "PlayersWindow"]:
    """Return the way to the players' window, which is made when it is first wanted."""
    made: PlayersWindow | None = None
    shown: Handout | None = None
    controller = frame.controller
    take_down = QuietButton("Take down the handout", lambda: controller.engine.show_handout(None))
    onward = QuietButton("Next page ›", lambda: window().turn_page(1))
    back = QuietButton("‹ Previous page", lambda: window().turn_page(-1))
    for button in (take_down, onward, back):
        button.hide()
        frame.status.add(button)
    blank_note = Label("The players' screen is blank", "accent", 0.92)
    blank_note.hide()
    frame.status.add(blank_note)

    def window() -> "PlayersWindow":
        from gmscreen.ui.players.window import PlayersWindow

        nonlocal made
        if made is None:
            made = PlayersWindow(controller)
            made.visibility_changed.connect(frame.menus.refresh)
            made.page_changed.connect(follow_page)
            frame.closed.connect(made.close)
        return made

    def follow_page() -> None:
        page = window().page
        for button, is_open in ((back, page.number > 0), (onward, page.has_more)):
            button.setVisible(page.number > 0 or page.has_more)
            button.setEnabled(is_open)
        if page.has_more and page.number == 0:
            controller.said.emit("The handout takes more than one page of the players' screen.")

    def toggle_blank() -> None:
        window().set_blank(not window().blank)
        blank_note.setVisible(window().blank)

    def follow_handout() -> None:
        nonlocal shown
        if controller.engine.handout is not shown:
            shown = controller.engine.handout
            take_down.setVisible(shown is not None)
            if shown and not window().isVisible():
                window().toggle()
            elif shown:
                window().raise_()

    def toggle_window() -> None:
        """On one display it may lie behind the GM's window, where it would close unseen."""
        window().toggle()
        now = "open" if window().isVisible() else "closed. F5 opens it again"
        controller.said.emit(f"The players' screen is {now}.")

    def toggle_hit_points() -> None:
        settings = controller.state.settings
        see = not settings.players_see_hit_points
        controller.do(ChangeSettings(replace(settings, players_see_hit_points=see)))

    def toggle_targets() -> None:
        settings = controller.state.settings
        see = not settings.players_see_targets
        controller.do(ChangeSettings(replace(settings, players_see_targets=see)))

    controller.refreshed.connect(follow_handout)
    frame.menus.add(
        Section.PLAYERS,
        Item(
            "players",
            "Players' screen",
            toggle_window,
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
            lambda: controller.engine.show_handout(None),
            shown=lambda: controller.engine.handout is not None,
        ),
        Item(
            "players-see-hit-points",
            "Players see their hit points",
            toggle_hit_points,
            tip="Their own, on their screen and in their copy of the log. Never a foe's",
            checked=lambda: controller.state.settings.players_see_hit_points,
        ),
        Item(
            "players-see-targets",
            "Players see DCs and foes' ACs",
            toggle_targets,
            tip="The number that their roll must reach, wherever they see the roll",
            checked=lambda: controller.state.settings.players_see_targets,
        ),
        Item("player-options", "Players' screen shows", submenu=lambda m: window().fill_menu(m)),
    )
    players = MenuButton(
        "Players",
        lambda menu: frame.menus.fill(menu, Section.PLAYERS),
        "The players' screen",
        "screen",
    )
    frame.toolbar.add(Slot.PLAYERS, players)
    return window
