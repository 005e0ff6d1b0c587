"""This is GM Screen.

Its public surface is the command line and the campaign file, not these modules.
"""

__version__ = "3.0.0"
