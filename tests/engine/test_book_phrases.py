"""Which of a book's words become links that roll."""

import pytest

from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from tests.table import Table


def links(text):
    table = Table("game:5e", "add Al")
    phrases = BookPhrases(Engine(table.campaign, table.dice, lambda: table.now))
    return {text[one.start : one.end]: one.line for one in phrases.within(text)}


def test_each_skill_of_a_choice_is_a_link_with_the_dc_and_the_advantage():
    text = "A DC 15 Charisma (Persuasion, Deception, or Intimidation) check with advantage works."
    assert links(text) == {
        "DC 15 Charisma (Persuasion": "check persuasion vs 15 adv",
        "Deception": "check deception vs 15 adv",
        "Intimidation) check with advantage": "check intimidation vs 15 adv",
    }


@pytest.mark.parametrize(
    ("brackets", "rolls"),
    [
        ("Acrobatics or Sleight of Hand", ["acrobatics", "sleight-of-hand"]),
        ("Thieves or Tinkers", ["dexterity"]),
        ("Sleight of Hand", ["sleight-of-hand"]),
    ],
)
def test_only_skills_are_linked_apart(brackets, rolls):
    lines = links(f"Make a DC 12 Dexterity ({brackets}) check.").values()
    assert list(lines) == [f"check {roll} vs 12" for roll in rolls]


def test_a_passive_score_is_no_roll():
    text = "With a passive DC 15 Wisdom (Insight) score or a DC 12 Wisdom (Insight) check, see."
    assert list(links(text).values()) == ["check insight vs 12"]
