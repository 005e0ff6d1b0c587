"""Every game gets its ledger, chart, party sheet and reference card from what it declares."""

import pytest

from gmscreen.games.registry import GAMES, rulebook
from gmscreen.play import actions as a
from gmscreen.report.document import Document
from gmscreen.report.paper.handouts import party_printout, reference_printout
from gmscreen.report.paper.output import as_pdf
from gmscreen.report.party_sheet import party_cards
from gmscreen.report.text_formats import as_markdown
from tests.report.test_export import pdf_pages
from tests.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", GAMES)
def test_a_game_prints_in_its_own_words_alone(game):
    table = Table(f"game:{game}", "add Ana hp=20 ac=13", "damage ana 3")
    book = rulebook(table.campaign.state)
    luck, numbers = book.luck, table.campaign.state.numbers(table.id("Ana"))
    expected, course = {"HP": (20, 17)}, None
    if luck:
        start = luck.value(numbers)
        step = 1 if start < luck.limits(numbers)[1] else -1
        table.act(a.Adjust(table.id("Ana"), luck.key, step))
        expected[luck.label], course = (start, start + step), f"{start} → {start + step}"
    report = next(Document(table.campaign).reports())
    lines = {line.label: (line.start, line.end) for line in report.ledger.accounts[0].lines}
    assert lines == expected
    assert (report.chart and report.chart.course(report.chart.tracks[0])) == course
    (sheet,) = pdf_pages(as_pdf(party_printout(table.campaign)))
    (card,) = pdf_pages(as_pdf(reference_printout(table.campaign.state)))
    assert all(squeezed(words) in squeezed(sheet) for words in (*expected, "AC 13"))
    assert all(squeezed(rule.about.notice) in squeezed(card) for rule in book.games)
    everything = sheet + card + as_markdown(Document(table.campaign)).decode()
    own = repr([(rule.title, rule.about.reference, rule.fields) for rule in book.games])
    off = [word for word in ("Vigor", "Clarity", "chip", "Luck", "Toll") if word not in own]
    assert off and [word for word in off if word in everything] == []


def test_the_party_sheet_has_a_pcs_hit_points_and_conditions_but_no_npcs_numbers():
    table = Table("game:5e", "add Ana hp=20 ac=13", "add Guide npc shown hp=44 ac=17")
    table("damage ana 3", "mark ana broken arm")
    assert not any(box.text for box in party_cards(table.campaign)[0].tallies[-1].boxes)
    table("rules players-see-hp=on")
    ana, guide = party_cards(table.campaign)
    assert ana.facts == ["Max HP 20 · AC 13", "Broken arm"]
    assert [(t.label, t.boxes[0].text) for t in ana.tallies] == [("Inspiration", "1"), ("HP", "17")]
    assert guide.facts == ["NPC"] and [t.label for t in guide.tallies] == ["Inspiration"]


def test_a_tick_prints_as_its_name_alone():
    table = Table("game:5e", "add Ana halfling=1", "add Bo halfling=0")
    ana, bo = (" · ".join(card.facts).split(" · ") for card in party_cards(table.campaign))
    assert "Halfling" in ana and not any("Halfling" in fact for fact in bo)
