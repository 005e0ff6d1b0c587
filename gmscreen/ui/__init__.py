"""This package holds the main window, its panels, dialogs and themes."""
