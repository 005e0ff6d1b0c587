"""This package holds the binder in the window: its pages as they play, their editor,
and a table's result.
"""
