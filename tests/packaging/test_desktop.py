import shutil
from pathlib import Path

import pytest

from tests.packaging.programs import output

LINUX = Path(__file__).parents[2] / "packaging" / "linux"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} isn't installed")


@needs("desktop-file-validate")
def test_the_desktop_entry_is_valid():
    assert output("desktop-file-validate", LINUX / "gmscreen.desktop") == ""


@needs("appstreamcli")
def test_the_appstream_data_is_valid():
    report = output("appstreamcli", "validate", "--no-net", *LINUX.glob("*.metainfo.xml"))
    assert not [line for line in report.splitlines() if line.startswith(("E:", "W:"))]
