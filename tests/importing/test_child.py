import os
import sys
import time
from functools import partial

import psutil
import pytest

from gmscreen.importing import child
from gmscreen.importing.binder.bringing import bring
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.importing.child import ChildProcess, Overwhelmed
from gmscreen.importing.grids import read_bytes
from gmscreen.refusal import Refusal
from tests.importing.files import put
from tests.importing.grids.books import ods, rewritten, xlsx


def python(source):
    return partial(exec, source, {})


@pytest.fixture
def process():
    with ChildProcess() as process:
        yield process


def test_one_child_does_many_jobs_whatever_they_print(process):
    pid = process.run(os.getpid)
    process.run(partial(print, "noise", flush=True))
    with pytest.raises(Refusal, match=r"^Not so\.$"):
        process.run(python("from gmscreen.refusal import Refusal\nraise Refusal('Not so.')"))
    assert process.run(os.getpid) == pid != os.getpid()


@pytest.mark.parametrize(
    ("source", "seconds", "cause"),
    [
        ("while True: pass", 0.2, "over 0.2 seconds"),
        ("import time; time.sleep(60)", 0.05, "over 0.05 seconds"),
        ("import os; os._exit(3)", 5, "damaged, or far too large"),
        ("import time; held = b'x' * 150_000_000; time.sleep(60)", 5, "over 100 MB"),
    ],
)
def test_a_job_past_a_limit_is_refused_and_the_next_is_done(
    process, monkeypatch, source, seconds, cause
):
    monkeypatch.setattr(child, "MAX_MEMORY", 100_000_000)
    first = psutil.Process(process.run(os.getpid))
    with pytest.raises(Overwhelmed, match=cause):
        process.run(python(source), seconds)
    first.wait(5)
    assert process.run(partial(sum, [1, 2])) == 3


def test_an_error_in_a_reader_is_logged(process, home):
    with pytest.raises(Refusal, match="The details are in"):
        process.run(python("1 / 0"))
    assert "ZeroDivisionError" in (home / "log/errors.log").read_text()


def test_whoever_watches_sees_the_progress_and_can_stop_the_job():
    def watch(share):
        if share == 0.5:
            raise KeyboardInterrupt

    source = "from gmscreen.importing.child import *\nreport_progress(0.5)\nwhile True: pass"
    with ChildProcess(watch) as process:
        running = psutil.Process(process.run(os.getpid))
        with pytest.raises(KeyboardInterrupt):
            process.run(python(source))
        running.wait(5)


def test_a_python_file_in_the_current_folder_is_not_run(process, tmp_path, monkeypatch):
    put(tmp_path / "pickle.py", "raise SystemExit")
    monkeypatch.setattr("sys.path", list(filter(os.path.isabs, sys.path)))
    monkeypatch.chdir(tmp_path)
    assert process.run(partial(time.sleep, 0)) is None


def test_many_small_files_cost_one_process(tmp_path, monkeypatch):
    starts, start = [], ChildProcess._start
    monkeypatch.setattr(ChildProcess, "_start", lambda self: starts.append(start(self)))
    for number in range(30):
        put(tmp_path / f"{number}.csv", "d2,Dish\n1,Eel\n2,Pie")
    assert len(bring([tmp_path]).pages) == 30
    assert len(starts) == 1
    assert all("Eel" in page.text for page in LinkedFolder(tmp_path).pages)
    assert len(starts) <= 2


FAR_ROW = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    '<table:table-row><table:table-cell table:number-columns-repeated="16000"/>'
    '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
)
FAR_CELLS = {
    "far.ods": rewritten(ods({"A": [["Name"]]}), "</table:table>", f"{FAR_ROW}</table:table>"),
    "far.xlsx": rewritten(xlsx({"A": [["Name"]]}, stray="XFD1048576"), '"', "'"),
    "nearer.xlsx": rewritten(xlsx({"A": [["Name"]]}, stray="CA1000000"), '"', "'"),
}


@pytest.mark.parametrize("name", FAR_CELLS)
def test_a_workbook_with_one_far_cell_is_refused_for_party_binder_and_link(tmp_path, name):
    with pytest.raises(Refusal, match="workbook"):
        read_bytes(FAR_CELLS[name])
    with pytest.raises(Refusal, match=f"{name} can't be added"):
        bring([put(tmp_path / name, FAR_CELLS[name])])
    assert "can't be read" in LinkedFolder(tmp_path).pages[0].text
