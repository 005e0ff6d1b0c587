"""Whatever is played, nothing that is private reaches anything that the players get."""

import pytest
from msgspec.structs import replace

from gmscreen.players import filter as filtering
from gmscreen.players import party
from gmscreen.players.parts import PARTS
from gmscreen.players.recap import last_time
from gmscreen.players.record import record_for, view_of
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_csv, as_html, as_markdown
from tests.campaign.test_random_fights import fought
from tests.players.markers import FOUND, marked_campaign
from tests.plays import LUCKS, played
from tests.table import Table

SEEN_BY_ALL = (
    "add Zed hp=9 ac=9",
    "timer Lamp 1 hour shown",
    "fight wight hp=9 ac=9 claw=+1/1d4",
    "wight attack Zed @ 20 1",
    "mark wight dazed for 2 rounds",
)


def all_that_they_get(campaign, now, players=True):
    sessions = range(1, campaign.session_number + 1)
    document = Document(campaign, sessions, players, frozenset(ReportPart))
    got = [write(document).decode() for write in (as_markdown, as_html, as_csv)]
    got += [repr(record_for(campaign, number, players)) for number in sessions]
    view = view_of(campaign, campaign.session_number)
    got += [party.heading_of(view.state, PARTS), party.seats_of(view, view.state, PARTS)]
    got += [party.fight_of(view, view.state), last_time(campaign, now, players)]
    return str(got)


def leaks(table):
    told = all_that_they_get(marked_campaign(table.campaign), table.now)
    return [told[max(0, found.start() - 60) : found.end()] for found in FOUND.finditer(told)][:3]


@pytest.mark.parametrize("luck", LUCKS)
def test_no_marker_reaches_them_in_random_play(luck):
    table = played(luck, seed=7, steps=200)
    table(*SEEN_BY_ALL, "table Weather", "reveal")
    assert not leaks(table)


@pytest.mark.parametrize("seed", range(2))
def test_no_marker_reaches_them_in_random_fights(seed):
    assert not leaks(fought(seed, steps=150))


@pytest.mark.parametrize("field", ["remark", "line", "folders", "page", "aside"])
def test_a_private_field_that_slips_through_the_filter_is_found(field, monkeypatch):
    table, public_part = played("none", seed=1, steps=0), filtering.public_part
    table(*SEEN_BY_ALL, "table Weather", "reveal")

    def leaking(saved):
        seen = public_part(saved)
        if hasattr(saved, "settings") and field == "folders":
            return replace(seen, settings=saved.settings)
        return replace(seen, **{field: getattr(saved, field)}) if hasattr(saved, field) else seen

    for module in ("filter", "entries"):
        monkeypatch.setattr(f"gmscreen.players.{module}.public_part", leaking)
    assert leaks(table)


def test_the_gm_gets_the_markers():
    table = Table("none", *SEEN_BY_ALL)
    assert FOUND.search(all_that_they_get(marked_campaign(table.campaign), table.now, False))
