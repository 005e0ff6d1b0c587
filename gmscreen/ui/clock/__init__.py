"""This package holds the story's clock and its timers, on the toolbar."""
