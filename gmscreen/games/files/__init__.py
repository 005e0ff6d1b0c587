"""This package implements game files: a rule set written in TOML. docs/games.md has the format.

`reading` turns text into the `schema`, refusing each mistake at its line; `building` turns that
into a rule set like any built-in one. A file is untrusted: it holds only data and `formulas`.
"""
