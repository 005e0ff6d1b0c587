"""This module says where the app keeps things.

`GMSCREEN_HOME` puts them all under one folder instead.
"""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def campaigns_folder() -> Path:
    """Return a folder where a GM can find campaigns, and where they outlive the app
    and its Python.
    """
    if os.environ.get("GMSCREEN_HOME"):
        return data_folder() / "campaigns"
    return platformdirs.user_documents_path() / "GM Screen"


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path)


def config_folder() -> Path:
    return _folder("config", platformdirs.user_config_path)


def log_folder() -> Path:
    return _folder("log", platformdirs.user_log_path)


def _folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("GMSCREEN_HOME")
    return Path(home, name) if home else usual("gmscreen", appauthor=False)
