"""One seeded script, typed into the window and given to `gmscreen do`, makes the same file."""

import json
from datetime import timedelta
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gmscreen import cli
from gmscreen.dice.sources import Dice
from gmscreen.engine import engine
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.ui.bar.field import CommandField
from tests.plays import random_move
from tests.table import EVENING, Table, campaign_under

EVENINGS, LINES_EACH = 3, 40


def script(luck):
    """Return each evening's lines. A fix without faces is left out, as the window asks for them."""
    table, rng, falls, evenings = Table(luck), Random(5), Random(1), []
    table.dice, opening = Dice(falls), [f"add {name} hp=12" for name in ("Arne", "Brand", "Mira")]
    for _ in range(EVENINGS):
        lines = []
        while len(lines) < LINES_EACH:
            line = opening.pop() if opening else random_move(table, rng, sessions=False)
            if isinstance(line, str) and ("fix" not in line.split() or "@" in line):
                before = falls.getstate()
                try:
                    table(line)
                    lines.append(line)
                except Refusal:
                    falls.setstate(before)
        evenings.append(lines)
        table.now += timedelta(days=7)
    return evenings


def without_id(data):
    return {key: value for key, value in json.loads(data).items() if key != "id"}


@pytest.mark.parametrize("luck", ["dwindling", "toll"])
def test_the_same_script_makes_the_same_file(gm, tmp_path, monkeypatch, luck):
    path, dice = tmp_path / "do.json", Dice(Random(1))
    path.write_bytes(campaign_file.encode(campaign_under(luck).snapshot()))
    gm.dice = Dice(Random(1))
    gm.open(luck)
    bar = gm.window.findChild(CommandField)
    monkeypatch.setattr(cli, "local_time", lambda: gm.now)
    monkeypatch.setattr(engine, "Dice", lambda: dice)
    for week, lines in enumerate(script(luck)):
        gm.now = EVENING + timedelta(weeks=week)
        assert cli.main(["do", str(path), *lines]) == 0
        for line in lines:
            bar.setText(line)
            QTest.keyClick(bar, Qt.Key.Key_Return)
            assert not bar.text(), line
    campaign = gm.controller.campaign
    assert campaign.session_number == EVENINGS
    assert without_id(campaign_file.encode(campaign.snapshot())) == without_id(path.read_bytes())
