"""This package holds the chip tray."""
