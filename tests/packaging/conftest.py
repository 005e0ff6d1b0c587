import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def dist():
    if not os.environ.get("GMSCREEN_DIST"):
        pytest.skip("GMSCREEN_DIST names no folder that packaging/bundle.py has built into")
    return Path(os.environ["GMSCREEN_DIST"]).resolve()


@pytest.fixture
def sample(tmp_path, pytestconfig):
    source = pytestconfig.rootpath / "resources" / "samples" / "lfg.json"
    return Path(shutil.copy(source, tmp_path))
