"""This package implements the running game, without Qt.

The window, the command line and the phones are its clients.
"""
