"""Lets a package name its functions without loading them, which keeps the start quick."""

import sys
from collections.abc import Callable
from importlib import import_module


def loader(package: str, **modules: str) -> Callable[[str], object]:
    """A package's `__getattr__`. Each keyword is a name, with the module that holds it."""

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(name)
        found = getattr(import_module(f"{package}.{modules[name]}"), name)
        setattr(sys.modules[package], name, found)
        return found

    return load
