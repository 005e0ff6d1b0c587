"""Each measure, with its budgets."""

from statistics import median, quantiles
from typing import NamedTuple

from tools.benchmark.campaigns import evening_of_rolls, roll_lines

SMALL, YEAR, DECADE = SIZES = (1_000, 10_000, 100_000)
STARTS = 7


class Figure(NamedTuple):
    name: str
    entries: int | None
    value: float
    unit: str
    budget: float | None = None
    basis: str = ""
    """How the budget was reached, if it is relative."""

    def cells(self):
        entries = f"{self.entries:,}" if self.entries else ""
        if self.budget is None:
            return self.name, entries, self._amount(self.value), "", ""
        budget = self._amount(self.budget) + (f" ({self.basis})" if self.basis else "")
        met = "yes" if self.value <= self.budget else "**no**"
        return self.name, entries, self._amount(self.value), budget, met

    def _amount(self, value):
        return f"{float(f'{value:.3g}'):,g} {self.unit}".strip()


def start(bench):
    """The floor and the campaigns take turns, so that a busy moment falls on all alike."""
    files = {None: "floor"} | {size: bench.campaign(size) for size in SIZES}
    runs = {size: [] for size in files}
    for _ in range(1 + STARTS):
        for size, file in files.items():
            runs[size].append(bench.window("start", file))
    for name, key, scale, unit, budgets in (
        ("Start to a usable window", "start", 1000, "ms", {YEAR: 2, DECADE: 4}),
        ("Memory", "memory", 1, "MB", {YEAR: 1.75, DECADE: 4}),
    ):
        # The first run of each caches the bytecode.
        values = {size: median(run[key] for run in runs[size][1:]) * scale for size in runs}
        floor = values.pop(None)
        yield Figure(f"{name}: the floor", None, floor, unit)
        for size, value in values.items():
            budget = budgets[size] * floor if size in budgets else None
            basis = f"{budgets.get(size)} × the floor; it is {value / floor:.2f} ×"
            yield Figure(name, size, value, unit, budget, basis)


def click(bench):
    return _clicks(bench, "clicks", "Click to painted result", 16)


def players(bench):
    return _clicks(bench, "clicks_with_players", "Click, with the players' window", 25)


def save(bench):
    for size in (YEAR, DECADE):
        stalls = bench.window("saves", bench.campaign(size))["stalls"]
        yield Figure("Longest stall in a save, median of ten", size, median(stalls), "ms", 16)


def search(bench):
    for size, budget in ((YEAR, 16), (DECADE, 50)):
        found, name = bench.window("search", bench.campaign(size)), "Search keystroke"
        yield Figure(f"{name}, median", size, median(found["keys"]), "ms", budget)
        yield Figure(f"{name}, 95th percentile", size, _high(found["keys"]), "ms")
        yield Figure(f"{name} while indexing, median", size, median(found["early"]), "ms", budget)
        yield Figure("First search, until all is indexed", size, found["indexed"], "s")


def pdf(bench):
    file = bench.folder / "evening.json"
    file.write_bytes(evening_of_rolls(300))
    times = [bench.command("export", file, file.with_suffix(".pdf")) for _ in range(4)]
    yield Figure("`gmscreen export` of 300 rolls as a PDF", None, median(times[1:]), "s", 1)


def do(bench):
    _, few, many = (
        bench.command("do", bench.campaign(SMALL), lines=roll_lines(count))
        for count in (10, 1_000, 10_000)
    )
    yield Figure("`gmscreen do`, 1,000 lines", SMALL, few, "s")
    basis = f"12 × 1,000 lines; it is {many / few:.1f} ×"
    yield Figure("`gmscreen do`, 10,000 lines", SMALL, many, "s", 12 * few, basis)


def idle(bench):
    percent = bench.window("idle", bench.campaign(YEAR))["percent"]
    yield Figure("CPU while idle", YEAR, percent, "%", 0.1)


def growth(bench):
    found = bench.window("growth", bench.campaign(SMALL))
    budget, basis = 2 * found["log"], "2 × the new entries' own size"
    yield Figure("Memory gained in 5,000 clicks", SMALL, found["megabytes"], "MB", budget, basis)
    yield Figure("Widgets gained in 5,000 clicks", SMALL, found["widgets"], "", 0)
    found = bench.window("growth_without_log", bench.campaign(SMALL))
    yield Figure("Memory gained in 5,000 clicks, each undone", SMALL, found["megabytes"], "MB", 1)


MEASURES = {m.__name__: m for m in (start, click, players, save, search, pdf, do, idle, growth)}


def _clicks(bench, script, name, budget):
    times = {size: bench.window(script, bench.campaign(size))["clicks"] for size in SIZES}
    relative = (1.25 * median(times[SMALL]), "1.25 × that at 1,000")
    for size, limit in zip(SIZES, ((), (budget,), relative), strict=True):
        yield Figure(f"{name}, median", size, median(times[size]), "ms", *limit)
    for size in (YEAR, DECADE):
        yield Figure(f"{name}, 95th percentile", size, _high(times[size]), "ms", 50)


def _high(times):
    return quantiles(times, n=20, method="inclusive")[-1]
