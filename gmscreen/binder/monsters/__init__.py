"""Stat blocks, found on a page by their fields and read into monsters."""
