"""Rolling on the binder's tables."""

from gmscreen.play.draft import Handlers

HANDLERS: Handlers = {}
