"""What is left out, joined and marked to make the printout worth keeping."""

import csv
import io

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PySide6.QtGui import QPageSize

from gmscreen.play import actions as a
from gmscreen.report.document import USUAL_PARTS, Document, ReportPart
from gmscreen.report.paper.blocks import gap
from gmscreen.report.paper.log_table import log_blocks
from gmscreen.report.paper.output import as_pdf, paper_of
from gmscreen.report.paper.pages import paginate
from gmscreen.report.paper.report_pages import report_printout
from gmscreen.report.progress import Progress
from gmscreen.report.text_formats import as_csv, as_html, as_markdown
from tests.report.test_export import as_read, pdf_pages
from tests.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


def report(table, **choices):
    return next(Document(table.campaign, **choices).reports())


def printed(table, **choices):
    return "\n".join(pdf_pages(as_pdf(report_printout(Document(table.campaign, **choices)))))


def readings(table, **choices):
    html, markdown = (
        write(Document(table.campaign, **choices)) for write in (as_html, as_markdown)
    )
    pdf = " ".join(printed(table, **choices).split())
    return [pdf, as_read(html, ".html"), as_read(markdown, ".md")]


def rows(table, delimiter=","):
    text = as_csv(Document(table.campaign)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_a_ledger_in_which_nothing_moved_is_left_out():
    table = Table("percentile", "add Malach luck=9", "malach luck @ 49")
    assert not any("Ledger" in text or "Luck ledger" in text for text in readings(table))
    table("give malach red")
    assert all("Ledger" in text for text in readings(table))
    ((_, lines),) = report(table).ledger.tables()
    assert [line[0] for line in lines] == ["Red chip"]


def test_empty_columns_are_left_off_the_page_but_not_out_of_what_scripts_read():
    table = Table("dwindling", "add Brand", "brand save @ 1")
    assert "Start Spent End" in " ".join(printed(table).split())
    assert "| Start | Gained | Spent | End |" in as_markdown(Document(table.campaign)).decode()
    table("session", "brand save @ 20")
    pdf, html, markdown = readings(table)
    assert ["Changes" in text for text in (pdf, html, markdown)] == [False, False, True]
    assert rows(table)[0][:12] == [
        *("Session", "Date", "Time", "Day", "Who", "What", "Note", "Dice", "Outcome", "Changes"),
        *("Details", "Secret"),
    ]


@pytest.mark.parametrize(
    ("rules", "line", "dice"),
    [
        ("percentile", "sable luck hard @ 73", "73, needs 25 or less (50/25/10)"),
        ("toll", "sable luck @ 49", "49, needs 70 or less"),
        ("none", "sable task difficult archery @ 9", "9 + 2 Archery = 11, needs 10"),
    ],
)
def test_the_dice_keep_to_one_line(rules, line, dice):
    table = Table(rules, 'add "Sable Quickfinger" skill.archery=2', line)
    assert any(dice in " ".join(line.split()) for line in printed(table).splitlines())


def test_a_long_outcome_runs_on_under_changes_where_it_has_none():
    table = Table("dwindling", 'add "Sable Quickfinger" skill.archery=2', "add Pip")
    table(*["sable task difficult archery +1 @ 9", "sable save advantage @ 1 2"] * 4)
    table("sable save @ 1", "pip save @ 1", "sable roll 12d6+3d8+4 vs 20", "retreat @ 20 20")
    outcome = report(table).log[-1].words.outcome
    assert any(outcome in " ".join(line.split()) for line in printed(table).splitlines())


def test_a_target_that_a_strike_has_outdated_says_so():
    table = Table("dwindling", "add Wren", "Wren save @ 1")
    first = table.campaign.log.rows[-1].id
    table("Wren save @ 2")
    table.act(a.Strike(about=first))
    table("Wren save @ 3")
    assert [(line.words.working, line.words.cost) for line in report(table).log[-2:]] == [
        ("2, needs 10 or less, as Luck was then", "Luck 11 → 10"),
        ("3, needs 10 or less", "Luck 10 → 9"),
    ]


def test_without_luck_or_chips_the_ledger_has_no_word_of_them():
    table = Table("none", "rules chips=off ladder=off", "add Ana", "counter Hope", "ana spend hope")
    table("set ana hope=5")
    for text in readings(table):
        assert "Ledger" in text and "Other: neither" in text
        assert "Luck" not in text and "chip that" not in text


def test_idle_time_is_joined_until_something_happens():
    table = Table("none", "timer Torch 30 minutes", *["pass 10 minutes"] * 5, "d6", "pass 1 hour")
    assert [(line.words.what, line.words.remark) for line in report(table).log] == [
        ("Time passes, 30 minutes, to 06:30", "Torch has run out."),
        ("Time passes, 20 minutes, to 06:50", ""),
        ("d6", ""),
        ("Time passes, 1 hour, to 07:50", ""),
    ]
    assert all("Torch has run out." in text for text in readings(table))
    assert len(rows(table)) == 1 + 7


def test_a_timer_that_ends_at_a_sunrise_is_told_in_its_band():
    table = Table("none", "timer Ward 2 hours", "sunrise")
    assert all("Ward has run out." in text for text in readings(table))


def test_a_pin_is_marked_even_after_a_later_session_is_done_with_it():
    table = Table("none", "note The door", "pin The debt")
    assert [row[-1] for row in rows(table)] == ["Pinned", "", "Pinned"]
    table("session")
    table.act(a.Unpin(table.campaign.state.pins[0]))
    assert [line.marks for line in report(table, sessions=[1]).log] == [[], ["Pinned"]]
    assert all("pinned" in text.lower() for text in readings(table, sessions=[1]))


def test_last_time_heads_each_session_if_it_is_ticked():
    table = Table("none", "note The bridge fell", "secret note poison", "session", "note Ferry")
    table("session", "d6")
    assert not any("Last time" in text for text in readings(table, sessions=[2, 3]))
    for text in readings(
        table, sessions=[2, 3], players=True, parts=USUAL_PARTS | {ReportPart.RECAP}
    ):
        assert text.count("Last time") == 2 and "poison" not in text
        assert text.index("Last time") < text.index("The bridge fell") < text.index("The log")


@pytest.mark.parametrize(
    ("note", "address"),
    [
        ("See https://example.org/wiki/Old_Keep#Crypt.", "https://example.org/wiki/Old_Keep#Crypt"),
        ("(http://example.org/_a_/b_(c)?x=1&y=~2)", "http://example.org/_a_/b_(c)?x=1&y=~2"),
        ("*www.example.org/Old_Keep*", "https://www.example.org/Old_Keep"),
        ("https://example.org/a|<b>", "https://example.org/a"),
    ],
)
def test_a_web_address_stays_a_link_in_markdown(note, address):
    table = Table("none")
    table.act(a.Note(note=note))
    markdown = as_markdown(Document(table.campaign))
    tokens = MarkdownIt().enable("table").parse(markdown.decode())
    inner = [child for token in tokens for child in token.children or ()]
    assert [child.attrs["href"] for child in inner if child.type == "link_open"] == [address]
    assert note in as_read(markdown, ".md")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_separator_finds_a_formula_in_the_csv(delimiter):
    table = Table("none", "add Ana", "ana roll d6 # first;=1+1", "ana aside =2+2;@x")
    cells = [cell for row in rows(table, delimiter) for cell in row]
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    assert "=1+1" in "".join(cells) and "=2+2" in "".join(cells)


def test_a_tables_result_is_told_in_full_and_to_the_players_once_it_is_revealed():
    table = Table("none")
    table.act(a.AddPages((("Road", "1. Curlews\n2. 1d4 wolves, hunting"),)))
    table("table Road @ 2 3")
    assert report(table).log[0].story == ("Table", "Road · d2 → 2 · 1d4 → 3", "3 wolves, hunting")
    assert all("3 wolves, hunting" in text for text in readings(table))
    assert not any("wolves" in text for text in readings(table, players=True))
    table("gm reveal")
    assert all("3 wolves, hunting" in text for text in readings(table, players=True))


@pytest.fixture
def fought():
    table = Table("dwindling", "add Brand hp=26 ac=15", "session")
    table("fight ogre hp=43 ac=12 club=+4/2d8", "turns roll", "next", "ogre attack brand @ 14 3 5")
    table("damage ogre 37", "next round", "damage ogre 9 # the last blow", "turns end")
    return table


def test_a_fight_has_a_heading_and_a_summary_and_its_blows_are_a_choice(fought):
    heading, noted, end = report(fought).log
    assert (heading.divides, heading.words.what) == (True, "Fight: Ogre · 2 rounds")
    assert heading.summary == ("Foes down: Ogre.", "Damage taken: Brand 8.")
    assert (noted.words.note, end.words.what) == ("the last blow", "The fight ends")
    for text in readings(fought):
        assert "Damage taken: Brand 8." in text and "Hit for 8" not in text
    for text in readings(fought, parts=USUAL_PARTS | {ReportPart.BLOWS}):
        assert all(words in text for words in ("Damage taken", "Hit for 8", "Round 2", "Takes 37"))
    assert "Hit for 8" in [row[8] for row in rows(fought)]


def test_hit_points_are_in_the_ledger_and_in_the_players_only_if_the_gm_likes(fought):
    fought("heal brand 3")
    wounds = ["HP", "26", "+3", "−8", "21"]
    assert wounds in report(fought).ledger.tables()[0][1]
    assert report(fought, players=True).ledger is None
    fought("rules players-see-hp=on")
    assert wounds in report(fought, players=True).ledger.tables()[0][1]
    for text in readings(fought, players=True, parts=frozenset(ReportPart)):
        assert "Hit for 8" in text
        assert not any(number in text for number in ("Takes 37", "43", "2d8", "AC 1"))


def test_a_fight_that_goes_on_from_last_session_has_a_heading_too():
    table = Table("none", "add Brand hp=26", "fight ogre hp=4", "turns roll", "next", "session")
    table("note Where were we", "damage brand 2", "damage ogre 4", "turns end", "d6")
    assert [line.words.what for line in report(table).log if line.words.what != "Note"] == [
        "The rest of the fight: Ogre · 1 round",
        "d6",
    ]


def test_luck_that_never_moves_has_neither_a_chart_nor_a_line_of_the_ledger():
    table = Table("game:percentile", "add Malach", "add Mira hp=9", "mira luck @ 81")
    assert (report(table).chart, report(table).ledger) == (None, None)
    table("damage Mira 2")
    assert [line.label for a in report(table).ledger.accounts for line in a.lines] == ["HP"]


def test_a_nudge_accounts_for_the_luck_that_its_roll_earned():
    table = Table("game:toll", "add Wren luck=45", "Wren test 55 @ 58", "Wren nudge 3")
    assert report(table).log[-1].words.cost == "Luck 45 → 43 (earned 1 Luck, spent 3)"
    table("Wren test 55 @ 56", "Wren nudge 1")
    assert report(table).log[-1].words.cost == "Earned 1 Luck, spent 1"


def test_the_chart_marks_luck_rolls_and_not_attribute_tests():
    table = Table("game:lfg", "add Sel score.str=12", "sel test str @ 19", "sel save @ 1")
    assert [point.success for point in report(table).chart.tracks[0].points] == [None, True]


def test_a_partys_wounds_are_printed_beside_their_lines():
    table = Table("none", *(f"add {name} hp=20" for name in ("Ann", "Bo", "Cy", "Di", "Ed")))
    table("damage party 2d6 @ 2 1")
    wounds = report(table).log[-1]
    no_changes = replace(wounds, words=replace(wounds.words, cost=""))
    heights = [
        list(log_blocks([x], Progress(), 5000, 7000))[1].height for x in (wounds, no_changes)
    ]
    assert len(wounds.words.details) == 5 and heights[0] < heights[1] * 1.2


def test_only_the_whole_party_is_called_the_party():
    table = Table("dwindling", "add Ana", "add Bo", "add Cy", "add Di", "party save")
    table("party save except Di", "party save except Bo and Di")
    assert [line.words.who for line in report(table).log[-3:]] == ["Party", "3 PCs", "Ana and Cy"]


def test_markdown_has_one_full_stop_between_a_remark_and_its_details():
    table = Table("game:5e", "add Ana hp=4", "add Bo hp=4", "damage party 5")
    assert " down. Ana" in (markdown := as_markdown(Document(table.campaign)).decode())
    assert ".." not in markdown


@pytest.mark.parametrize(("lines", "pages"), [(50, 1), (51, 1), (60, 2), (102, 2)])
def test_a_last_page_with_a_line_or_two_is_saved(qapp, lines, pages):
    paper = paper_of(QPageSize(QPageSize.PageSizeId.A4))
    laid_out = paginate([gap(paper.height / 50.1)] * lines, paper, "Title")
    assert len(laid_out) == pages
    assert all(page.body.height <= paper.height for page in laid_out)


@pytest.mark.parametrize(("players", "copy"), [(False, "GM's copy"), (True, "Players' copy")])
def test_a_printout_says_whose_copy_it_is_and_has_an_award_on_one_line(players, copy):
    table = Table("none", "add Al", "add Bo", "counter XP", "party gain xp 20")
    page = " ".join(printed(table, players=players).split())
    assert copy in page and "Al: XP 0 → 20 · Bo: XP 0 → 20" in page


def test_a_name_that_fills_the_log_keeps_its_number_on_its_line():
    table = Table("game:5e", "add Al hp=90 ac=10", "fight zombie shambler x2 fist=+4/d4")
    table(*["zombie shambler 1 attack Al"] * 3)
    page = printed(table, parts=USUAL_PARTS | {ReportPart.BLOWS}).replace("\t", " ")
    assert page.count("Zombie shambler 1") == 3


def test_blows_after_a_step_back_stand_under_their_own_round():
    table = Table("game:5e", "add Al hp=9", "fight rat hp=9", "next", "next round", "back")
    table("damage rat 1", "next")
    assert table.sentences()[-4:-2] == ["Round 2.", "Back to round 1."]
    for players in (False, True):
        log = report(table, parts=USUAL_PARTS | {ReportPart.BLOWS}, players=players).log
        told = [line.words.who or line.words.what for line in log[2:]]
        assert told == ["Round 1", "Rat", "Round 2"]


@pytest.mark.parametrize(
    ("between", "place"), [(("damage ogre 4",), 0), (("rest long", "damage ogre 4"), 2), ((), 1)]
)
def test_a_resumed_fight_is_headed_before_the_rolls_that_open_it(between, place):
    table = Table("dwindling", "add Brand", "fight ogre hp=4", "turns roll", "next", "session")
    table("Brand check @ 3", *between, "turns end")
    told = [line.words.what for line in report(table).log]
    assert told.index("The rest of the fight: Ogre · 1 round") == place
