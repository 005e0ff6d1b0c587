"""Writing a game file beside its live card."""
