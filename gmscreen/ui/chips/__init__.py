"""The chip tray."""
