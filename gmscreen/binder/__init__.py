"""This package reads pages of Markdown in which everything that can be rolled is a button.

See docs/binder.md.
"""
