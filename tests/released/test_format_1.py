"""What the first release answered and saved, as `tools/record_release.py` recorded it."""

import json
from pathlib import Path

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.play.records import session_record
from gmscreen.report.cast import cast_of
from gmscreen.report.ledger import ledger_of
from gmscreen.storage import campaign_file
from gmscreen.wording import row_words
from tests.plays import LUCKS
from tests.table import Table

RECORDED = Path(__file__).parent / "format-1"
UNDONE_AT_A_TIME = 50


def recorded(name):
    return [json.loads(line) for line in (RECORDED / name).read_text("utf-8").splitlines()]


def opened(luck):
    table = Table(luck)
    table.campaign = Campaign(campaign_file.read(RECORDED / f"{luck}-campaign.json"))
    return table, recorded(f"{luck}-contents.jsonl")[0]


def released_part(keys, released):
    """Later releases may add keys, to a reply and to each sheet in it."""
    part = {key: keys[key] for key in released}
    if "party" in released:
        pairs = zip(keys["party"], released["party"], strict=True)
        part["party"] = [released_part(*pair) for pair in pairs]
    return part


@pytest.mark.parametrize("script", ["documented", "random"])
@pytest.mark.parametrize("luck", LUCKS)
def test_the_same_lines_give_the_same_keys(luck, script):
    table = Table(luck)
    for number, (line, keys) in enumerate(recorded(f"{luck}-{script}.jsonl"), 1):
        assert released_part(table(line), keys) == keys, f"line {number}: {line}"


@pytest.mark.parametrize("luck", LUCKS)
def test_a_saved_campaign_has_the_same_rows_and_ledgers(luck):
    table, contents = opened(luck)
    assert table.campaign.notes == contents["notes"]
    assert table.campaign.session_number == len(contents["sessions"])
    for number, session in enumerate(contents["sessions"], 1):
        record = session_record(table.campaign, number)
        assert record.title == session["title"]
        assert [
            [row.id, row.struck, row.secret, row_words(record.closing, row).sentence()]
            for row in record.rows
        ] == session["rows"]
        ledger = ledger_of(record, cast_of(record)).tables()
        assert [list(account) for account in ledger] == session["ledger"]


@pytest.mark.parametrize("luck", LUCKS)
def test_a_saved_campaign_undoes_through_the_same_numbers_and_redoes_them(luck):
    table, contents = opened(luck)
    campaign, saved = table.campaign, table.campaign.snapshot()
    for shown in contents["undone"]:
        assert released_part(table("show"), shown) == shown
        for _ in range(UNDONE_AT_A_TIME):
            if campaign.entries:
                table("undo")
    assert not campaign.entries
    while len(campaign.undone) > len(saved.redo):
        table("redo")
    assert campaign.snapshot() == saved
