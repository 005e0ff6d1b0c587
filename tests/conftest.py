import os
import sys

import pytest
from hypothesis import settings

from gmscreen.ui import collector

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # Off screen, Qt doesn't ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["SYSTEMROOT"] + r"\Fonts")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder in place of the user's own, on every system."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GMSCREEN_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def qapp(qapp):
    """Once there are Qt objects, garbage is collected as it is in the app."""
    collector.start(qapp)
    return qapp


@pytest.fixture(autouse=True)
def garbage():
    """The collector's timer never fires in a test that has no event loop."""
    yield
    collector.collect_what_is_due()
