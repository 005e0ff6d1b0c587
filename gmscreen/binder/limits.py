"""This module defines how large a binder and a roll on it may be."""

MAX_PAGE = 500_000
"""Characters."""
MAX_PAGES = 2_000
"""In a campaign, and in each linked folder."""
MAX_ROWS = 10_000
MAX_COLUMNS = 100
MAX_DEPTH = 20
"""Tables within tables."""
MAX_DRAWS = 200
"""Tables and dice in one result."""
MAX_RESULT = 20_000
"""Characters."""
