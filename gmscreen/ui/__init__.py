"""The main window, its panels, dialogs and themes."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide6 reads the source of every module imported after it, in case one asks for its
# `__feature__`. None here does, and that reading is an eighth of the time spent on imports.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
