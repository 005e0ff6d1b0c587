"""This script measures the real window against its budgets. It needs Linux, Xvfb and openbox."""

import argparse
import shutil
from pathlib import Path

from tools.benchmark.bench import opened
from tools.benchmark.measures import MEASURES

_HEADINGS = ("Measure", "Entries", "Figure", "Budget", "Met")


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    cache = "keeps the campaigns and bytecode for the next run"
    parser.add_argument("--cache", metavar="FOLDER", type=Path, help=cache)
    against = "another checkout, set up by its own ./run test, to measure in the same run"
    parser.add_argument("--against", metavar="FOLDER", type=Path, help=against)
    sizes = "in the smaller campaign and the larger"
    parser.add_argument("--entries", nargs=2, type=int, default=(10_000, 100_000), help=sizes)
    options = parser.parse_args()
    if missing := [name for name in ("Xvfb", "openbox") if not shutil.which(name)]:
        parser.error(f"install {' and '.join(missing)} first")
    if options.against and not (options.against / ".venv" / "bin" / "python").exists():
        parser.error(f"set {options.against} up first, with its own ./run test")
    with opened(options.cache, options.entries, options.against) as bench:
        _print_row(_HEADINGS)
        _print_row(("---", "--:", "--:", "---", "---"))
        for name in options.only:
            for figure in MEASURES[name](bench):
                _print_row(figure.cells())


def _print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


main()
