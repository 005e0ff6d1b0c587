"""`find`, and the order of what it finds."""

import pytest

from gmscreen.binder.search import search
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages
from gmscreen.report.binder_pages import MadePages
from tests.binder.shelf import binder_of
from tests.table import Table

PAGES = {
    "Keep": "Ghouls.\n## Cellar\nEach person must hold the rope.",
    "Priest": "# Priest\n## Tactics\nShe casts *hold person* at once.",
    "Glossary": "Intro to hold person.\n\n**Hold Person.** It stops one foe.",
    "Spells": "# Spells\n## Mass Hold Person\nMany.\n## Hold Person\n\nOne foe can't move.",
}


def test_names_go_before_mentions_and_each_has_a_line_of_its_text():
    hits = search(binder_of(**PAGES).pages, "HOLD person")
    assert [(hit.page.title, hit.heading, hit.excerpt("hold person")) for hit in hits] == [
        ("Spells", "Hold Person", "One foe can't move."),
        ("Spells", "Mass Hold Person", "Many."),
        ("Glossary", "", "Hold Person. It stops one foe."),
        ("Priest", "Tactics", "She casts hold person at once."),
        ("Keep", "Cellar", "Each person must hold the rope."),
    ]


def test_a_name_is_found_by_the_start_of_a_word_and_not_its_middle():
    pages = binder_of(Plan="## Strategy\nWait.", Cellar="## Giant Rats\nBite.").pages
    assert [(hit.page.title, hit.is_name) for hit in search(pages, "rat")] == [
        ("Cellar", True),
        ("Plan", False),
    ]


def test_a_table_is_found_by_its_caption():
    pages = binder_of(
        A="No bar snacks.", Inn="**Ales**\n1. a\n2. b\n\n**Bar snacks**\n1. c\n2. d"
    ).pages
    first = search(pages, "bar snacks")[0]
    assert (first.page.title, first.name, first.line) == ("Inn", "Bar snacks", 5)


def test_find_gives_pages_and_headings_best_first():
    table = Table("game:5e")
    table.campaign.shelf.made_pages = MadePages(table.campaign, lambda: table.now)
    block = "A bog newt bites.\n\n```statblock\nname: Bog Newt\nac: 12\nhp: 5\n```"
    table.act(AddPages((*PAGES.items(), ("Road", "A bog newt, prone."), ("Fen", block))))
    keys = table("find hold person")
    assert keys["found"] == ["Spells", "Glossary", "Priest", "Keep"]
    assert keys["hits"][0] == {"page": "Spells", "heading": "Hold Person"}
    assert table("find keep")["hits"] == [{"page": "Keep", "heading": None}]
    assert table("find bog newt")["text"].startswith("Bog Newt · Fen · AC 12 · HP 5\n")
    assert table("find prone")["hits"][0] == {
        "page": "Rules reference",
        "heading": "Prone",
    }


@pytest.mark.parametrize(
    ("game", "text", "called"),
    [
        ("game:5e", "A DC 14 Wisdom (Perception) check", ["check perception vs 14"]),
        ("game:5e", "Make a DC 13 Dexterity saving throw.", ["save dexterity vs 13"]),
        ("game:5e", "With Sleight of Hand (DC 9)", ["check sleight-of-hand vs 9"]),
        ("game:5e", "DC 12 Dexterity (Thieves' Tools)", ["check dexterity vs 12"]),
        (
            "game:5e",
            "DC 12 Strength (Athletics) or Dexterity (Acrobatics) check",
            ["check athletics vs 12", "check acrobatics vs 12"],
        ),
        ("game:5e", "Luck (Dex) save. Difficult task. The check. Stealth. DC 9 Cooking", []),
        ("game:pf2e", "DC 20 basic Reflex save", ["save reflex vs 20"]),
        ("game:lfg", "A Luck (Dex) save, then a Luck check", ["save dex", "check"]),
        ("game:lfg", "Roll a Perc check", ["test perc"]),
        ("dwindling", "Each Difficult task, a simple task", ["task difficult"]),
        ("dwindling", "A Heroic Climbing task", ["task heroic climbing"]),
        ("percentile", "A hard Luck roll, or an Extreme Luck check", ["luck hard", "luck extreme"]),
        ("percentile", "A Luck roll (hard). A lucky Luck roll", ["luck hard", "luck"]),
        ("percentile", "A secret, hard Group Luck roll", ["secret party luck hard"]),
        ("game:5e", "A hard DC 20 Strength check", ["check strength vs 20"]),
        ("game:5e", "A DC 12 group Dexterity (Stealth) check", ["party check stealth vs 12"]),
        ("game:5e", "A DC 12 Stealth group check", ["party check stealth vs 12"]),
        ("game:5e", "A DC 9 secret Insight check", ["secret check insight vs 9"]),
        ("game:5e", "A DC 9 Insight check, made in secret", ["secret check insight vs 9"]),
        ("game:5e", "A DC 9 Wisdom save with advantage.", ["save wisdom vs 9 adv"]),
        ("game:5e", "A DC 9 Wisdom save (at disadvantage)", ["save wisdom vs 9 dis"]),
        ("game:5e", "A DC 9 Wisdom save, with advantage if it is hurt", ["save wisdom vs 9"]),
        ("percentile", "A Luck roll with advantage", []),
        ("game:dice", "DC 14 Wisdom (Perception) check", []),
    ],
)
def test_a_books_words_call_the_rolls_of_the_rules_in_use(game, text, called):
    engine = Engine(Table(game, "add Mira").campaign)
    assert [phrase.line for phrase in BookPhrases(engine).within(text)] == called
