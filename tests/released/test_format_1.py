"""What the first release answered and saved, as `tools/record_format_1.py` recorded it."""

import json
import re
from pathlib import Path

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.play.actions import Fix
from gmscreen.play.cast import cast_of
from gmscreen.play.records import session_record
from gmscreen.report.document import Document
from gmscreen.report.ledger import ledger_of
from gmscreen.storage import campaign_file
from gmscreen.wording import row_words
from tests.plays import LUCKS
from tests.table import Table

RECORDED = Path(__file__).parent / "format-1"
UNDONE_AT_A_TIME = 50
UPGRADE_STEPS = {
    # `turns add` now brings foes as `fight` does, so like foes share an initiative.
    r"^turns add (goblin|ogre) .*": r"\g<0> together=off",
    # A command now goes before a name that is cut short.
    r"^(mark|pin|page) (d[0-9]+|save) @": r'"\1" \2 @',
}
"""Every recorded line that is read differently on purpose, and the changelog's way to mend it."""


def recorded(name):
    return [json.loads(line) for line in (RECORDED / name).read_text("utf-8").splitlines()]


def upgraded(line):
    for pattern, replacement in UPGRADE_STEPS.items():
        line = re.sub(pattern, replacement, line)
    return line


def comparable(sentence):
    """Rows after a correction now run on from it, so only how far each number moved is compared.

    A deal is now told by its faces. The ledger, which is compared too, holds what it came to.
    """
    sentence = re.sub(r"(chips? dealt|Draws chips).*", r"\1", sentence)
    sentence = sentence.replace("A draw, without a new day", "Everyone draws")
    sentence = re.sub(
        r"^(\w+(, \w+)* and \w+|\d PCs): ", "Party: ", sentence
    )  # Once its only name.
    sentence = sentence.replace("Failure, by", "Short by").replace(", as Luck was then", "")
    sentence = sentence.replace("Yes. The lucky answer, and it costs no Luck.", "Success.")
    sentence = re.sub(r"(Oracle.*\. )No\b", r"\1Failure", sentence)

    def amount(found):
        net = int(found[2]) - int(found[1])
        return f"{'up' if net > 0 else 'down'} {abs(net)}"

    sentence = re.sub(r" \(earned [^)]*\)| Earned \d+ Luck, spent \d+\.", "", sentence)
    return re.sub(r"(\d+) → (\d+)(?=[,.;])", amount, sentence)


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
        assert released_part(table(upgraded(line)), keys) == keys, f"line {number}: {line}"


@pytest.mark.parametrize("luck", LUCKS)
def test_a_saved_campaign_has_the_same_rows_and_ledgers(luck):
    table, contents = opened(luck)
    assert table.campaign.notes == contents["notes"]
    assert table.campaign.session_number == len(contents["sessions"])
    for number, session in enumerate(contents["sessions"], 1):
        record = session_record(table.campaign, number)
        assert record.title == session["title"]
        assert [
            [row.id, row.struck, row.secret, comparable(row_words(record.closing, row).sentence())]
            for row in record.rows
        ] == [[*marks, comparable(words)] for *marks, words in session["rows"]]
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


@pytest.mark.parametrize("luck", LUCKS)
def test_a_saved_campaign_needs_no_mending_and_its_old_rolls_can_be_mended(luck):
    loaded = campaign_file.load((RECORDED / f"{luck}-campaign.json").read_bytes())
    assert (loaded.format, loaded.notices) == (1, ())
    table, mended = opened(luck)[0], 0
    while table.campaign.session_number > 1:
        table(f"join session {table.campaign.session_number}")
    for row in [row for row in table.campaign.log.rows if row.rolls and not row.struck]:
        roll = row.rolls[0]
        if (
            roll.dice
            and not roll.follow_ups_taken
            and not roll.request.choice("bump")
            and not roll.request.shares
        ):
            fix = Fix(roll.who, row.id, new_faces=True)
            if roll.who in ("", *table.campaign.state.characters):
                again = table.act(fix, *(die.face for die in roll.dice)).roll
                assert (again.title, again.total, again.success) == (
                    roll.title,
                    roll.total,
                    roll.success,
                )
                mended += 1
    assert mended > 15


@pytest.mark.parametrize(("fault", "word"), [("turn", "left the fight"), ("name", "cut to 80")])
def test_a_file_that_the_first_release_spoiled_opens_whole_and_mended(fault, word):
    loaded = campaign_file.load((RECORDED / f"spoiled-{fault}.json").read_bytes())
    assert [word in notice for notice in loaded.notices] == [True]
    table = Table("none")
    table.campaign = Campaign(loaded.snapshot)
    assert table.sentences()[-1] == "GM: d20 · the last roll. 7."
    while table.campaign.entries:
        table("undo")
    assert not campaign_file.load(campaign_file.encode(table.campaign.snapshot())).notices


@pytest.mark.parametrize("fault", ["joined", "deleted"])
def test_a_file_that_a_hand_edit_spoiled_opens_and_prints(fault):
    campaign = Campaign(campaign_file.read(RECORDED / f"spoiled-{fault}.json"))
    names = [campaign.state.name(who) for who in campaign.state.order]
    assert names == {"joined": ["Ana", "Wren", "Bo"], "deleted": ["Ana"]}[fault]
    everything = range(1, campaign.session_number + 1)
    assert "Spy" not in repr(list(Document(campaign, everything, players=True).reports()))
    assert not campaign_file.load(campaign_file.encode(campaign.snapshot())).notices


def test_an_old_d66_keeps_its_face_and_can_be_mended():
    table = Table("none")
    table.campaign = Campaign(campaign_file.read(RECORDED / "old-d66.json"))
    assert table.sentences() == ["GM: 1d66. 57."]
    assert table("gm fix +1")["total"] == 58
