"""This package measures how quick and how small the real window is, after years of play."""
