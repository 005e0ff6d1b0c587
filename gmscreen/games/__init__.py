"""This package holds the games: each rule set in its own module or file.

The rest of the app uses the registry.
"""
