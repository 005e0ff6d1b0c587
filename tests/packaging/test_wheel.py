import json
import shutil
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

from gmscreen import __version__
from gmscreen.storage import campaign_file
from tests.packaging.programs import assert_it_serves_phones, output, pdf_text

ROOT = Path(__file__).parents[2]
PLACES = {"gmscreen": "gmscreen", "resources": "gmscreen/resources", "docs": "gmscreen/docs"}


def shipped():
    """Each file that the app needs, by its place in the wheel."""
    return {
        f"{place}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, place in PLACES.items()
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_every_kind_of_file_is_declared():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    data = settings["tool"]["setuptools"]["package-data"]
    declared = {Path(pattern).suffix for patterns in data.values() for pattern in patterns}
    assert {Path(name).suffix for name in shipped()} <= {".py", *declared}


def test_the_wheel_holds_the_whole_tree(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == shipped()


def test_installed_elsewhere_it_opens_and_prints_each_sample(dist, tmp_path, home):
    venv.create(tmp_path / "env", with_pip=True, symlinks=sys.platform != "win32")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    output(scripts / "python", "-m", "pip", "install", "--no-compile", next(dist.glob("*.whl")))
    assert __version__ in output(scripts / "gmscreen", "--version")
    assert shutil.which("gmscreen-window", path=scripts)
    script = Path(__file__).with_name("open_samples.py")
    seen = json.loads(output(scripts / "python", "-I", script, cwd=tmp_path))
    assert Path(seen["package"]).resolve().is_relative_to(tmp_path.resolve())
    assert seen["icon is drawn"]
    assert seen["manual"].startswith("Importing a party")
    for path in (ROOT / "resources" / "samples").glob("*.json"):
        name = campaign_file.read(path).state.settings.name
        assert name in seen["opened"][path.name]
        output(scripts / "gmscreen", "export", path.name, "log.pdf", cwd=tmp_path)
        assert name in pdf_text(tmp_path / "log.pdf")
    assert_it_serves_phones(scripts / "gmscreen", tmp_path / "lfg.json")
