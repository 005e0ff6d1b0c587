import json
import runpy
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from gmscreen.campaign.entries import AnyEntry, EditedByHand
from gmscreen.campaign.history import Campaign
from gmscreen.play import gate
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file, layout
from gmscreen.storage.campaign_file import Damaged, decode, encode, read
from gmscreen.wording import row_words
from tests.plays import LUCKS, played
from tests.table import Table

ROOT = Path(__file__).parents[2]
FORMATS = Path(__file__).parent / "formats"
SAMPLE = FORMATS / f"version-{layout.FORMAT}.json"


def edited(place, value):
    """The sample, with a value put at a place such as `state/day`."""
    holder = document = json.loads(SAMPLE.read_bytes())
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("/"))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize("seed", range(3))
def test_saving_then_loading_changes_nothing(luck, seed):
    snapshot = played(luck, seed, steps=250).campaign.snapshot()
    data = encode(snapshot)
    assert decode(data) == snapshot
    assert encode(decode(data)) == data
    assert json.loads(data) == {"format": 3, **json.loads(msgspec.json.encode(snapshot))}


def test_the_text_is_the_same_in_blocks_of_any_size(monkeypatch):
    snapshot = played("toll", 4, steps=60).campaign.snapshot()
    whole = encode(snapshot)
    monkeypatch.setattr(layout, "_BLOCK", 7)
    assert encode(snapshot) == whole


def test_each_entry_is_one_readable_line():
    lines = encode(Table("none", "note Zoë", "d6").campaign.snapshot()).decode().splitlines()
    entries = [json.loads(line.rstrip(",")) for line in lines if '{"kind"' in line]
    assert [entry["kind"] for entry in entries] == ["note", "roll"]
    assert '    "day": 1,' in lines
    assert any("Zoë" in line for line in lines)


@pytest.mark.parametrize("version", range(1, layout.FORMAT + 1))
def test_every_format_still_opens(version):
    campaign = Campaign(read(FORMATS / f"version-{version}.json"))
    assert [c.name for c in campaign.state.characters.values()] == ["Brand", "Zoë"]
    assert (campaign.state.day, campaign.title(2)) == (4, "The Abbey")
    assert gate.redo(campaign).rolls[0].total == 30
    while campaign.entries:
        gate.undo(campaign)
    assert campaign.state == campaign.session(campaign.session_number).opening


def test_the_current_sample_uses_every_kind_of_entry():
    kinds = set(map(type, Campaign(read(SAMPLE)).newest_first()))
    assert kinds == set(get_args(AnyEntry)) - {EditedByHand}


def test_the_manual_names_every_kind_of_entry():
    manual = (ROOT / "docs" / "file-format.md").read_text("utf-8")
    tags = (kind.__struct_config__.tag for kind in get_args(AnyEntry))
    assert [tag for tag in tags if f"`{tag}`" not in manual] == []


def test_the_schema_is_current():
    tool = runpy.run_path(str(ROOT / "tools" / "make_schema.py"))
    assert json.loads(tool["SCHEMA"].read_bytes()) == json.loads(tool["schema_text"]())


def test_the_log_reads_without_its_rules():
    campaign = Campaign(decode(edited("sessions/0/entries/6/rolls/0/ask/rule", "forgotten")))
    rows = [campaign.log_of(1).row(7), Campaign(read(SAMPLE)).log_of(1).row(7)]
    assert len({row_words(campaign.state, row).sentence() for row in rows}) == 1


def test_a_house_rule_that_a_file_lacks_is_at_its_default():
    document = json.loads(encode(Table("dwindling", "add Ana", "Ana save @ 1").campaign.snapshot()))
    for state in (document["state"], document["sessions"][0]["opening"]):
        del state["settings"]["house"]["dwindling.long-rest"]
    table = Table("none")
    table.campaign = Campaign(decode(json.dumps(document).encode()))
    assert table("rest long", "show Ana")["luck"] == 11


@pytest.mark.parametrize("data", [b'{"format": 99, "shape": []}', edited("format", 99)], ids=len)
def test_a_newer_format_is_not_called_damaged(data):
    with pytest.raises(Refusal, match=r"newer version.*Update") as caught:
        decode(data)
    assert not isinstance(caught.value, Damaged)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: json.dumps(
            json.loads(text, object_pairs_hook=lambda p: dict(p[::-1]))
        ).encode(),
    ],
)
def test_an_editors_habits_change_nothing(resave):
    assert encode(decode(resave(SAMPLE.read_text("utf-8")))) == encode(read(SAMPLE))


ROLL = "sessions/0/entries/6/rolls/0"


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("colour", 1, "top level.*unknown field `colour`"),
        ("state/characters/c2/hair", "red", "state.characters.c2: .*unknown field `hair`"),
        ("state/characters/c2/numbers/toll.luck", "9", "c2.numbers.toll.luck: Expected `int`"),
        ("state/characters/c2/numbers/toll.luck", 900, "c2.numbers.toll.luck: Luck runs from"),
        ("state/settings/rules/0", "gurps", "state.settings: .*gurps"),
        ("sessions", [], "at least one session"),
        ("sessions/1/opening/day", 0, r"sessions\[1\].opening.day"),
        ("sessions/1/entries", [], r"sessions\[1\].entries"),
        ("sessions/0/entries/6/id", 2, r"entries\[6\].*count upward"),
        ("sessions/0/entries/6/time", "2026-03-06T19:30:00", r"entries\[6\].time"),
        ("sessions/0/entries/6/rolls", [], r"entries\[6\].*“rolls”"),
        ("sessions/0/entries/7/about", None, r"entries\[7\].*“about”"),
        ("sessions/0/entries/7/changes/0/0", "weather", r"entries\[7\].*“weather”"),
        ("sessions/0/entries/7/changes/0/1", "5", r"entries\[7\].*Expected `int`"),
        ("sessions/0/entries/11/kind", "pink", r"entries\[11\].*pink"),
        ("state/characters/c1/numbers/chips.quality", 3, "chips.quality: Luck quality is 50"),
        ("state/former/c1", "Old Brand", "can't be used again"),
        ("state/turns/current", "c9", "state.turns: It is the turn of"),
        ("pages/0/id", "a/b", "id of its own"),
        (f"{ROLL}/mood", 1, r"entries\[6\].rolls\[0\]: .*unknown field `mood`"),
        (f"{ROLL}/chance", "1/0", "“1/0”"),
        (f"{ROLL}/dice/0/1", 21, "d20 has no face 21"),
        ("redo/0/id", 3, r"redo\[0\]"),
    ],
)
def test_a_wrong_value_is_reported_with_its_place(place, value, message):
    with pytest.raises(Damaged, match=message):
        decode(edited(place, value))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:3000], "cut short"),
        (lambda data: b"[1, 2]", "isn't a campaign"),
        (lambda data: data.replace(b'"format": 3,', b'"format": 3'), "line 3, column 3"),
        (lambda data: data.decode().encode("cp1252"), r"line \d\d+: .*UTF-8"),
        (lambda data: data.replace(b'"c2": {', b'"c1": {', 1), "“c1” is given twice"),
        (lambda data: data.replace(b"null,", b"[" * 3_000_000), "nested|Expected"),
        (lambda data: b'{"a":' * 3_000_000, "nested"),
    ],
)
def test_damage_is_named(damage, message):
    with pytest.raises(Damaged, match=message):
        decode(damage(SAMPLE.read_bytes()))


def test_a_huge_file_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign_file, "MAX_MEGABYTES", 1)
    (tmp_path / "big.json").write_bytes(bytes(1_000_001))
    with pytest.raises(Refusal, match="over 1 MB"):
        read(tmp_path / "big.json")
