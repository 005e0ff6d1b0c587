"""The main window, its panels, dialogs and themes."""
