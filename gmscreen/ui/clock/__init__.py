"""The story's clock and its timers, on the toolbar."""
