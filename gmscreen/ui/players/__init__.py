"""This package holds the players' side of the screen."""

from gmscreen.ui.players.window import PlayersWindow

__all__ = ["PlayersWindow"]
