"""What the command bar asks while a line is being typed: completions and a preview."""

import pytest

from gmscreen.commands import completions
from gmscreen.refusal import Refusal
from tests.table import Table


@pytest.fixture
def table():
    return Table(
        "dwindling",
        'add Arne skill.archery=2 skill."Animal Handling"=1 green=1',
        "add Old Tom",
        "add Rest",
        "remember Goblin arrow = d20+4 vs 13",
        "Arne save @ 18",
    )


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("ar", ["Arne"]),
        ("old t", ["Old Tom"]),
        ("gob", ["Goblin arrow"]),
        ("sun", ["sunrise"]),
        ("rest", ["Rest", "rest"]),
        ("secret Arne sa", ["secret Arne save"]),
        ("Arne task dif", ["Arne task difficult"]),
        ("Arne task epic arc", ["Arne task epic Archery"]),
        ("Arne task epic animal h", ["Arne task epic Animal Handling"]),
        ("Arne task epic bump g", ["Arne task epic bump green", "Arne task epic bump gold"]),
        (
            "party ",
            ["party retreat", "party save", "party test", "party task", "party gain", "party lose"],
        ),
        ("party save except Arne, o", ["party save except Arne, Old Tom"]),
        ('show "ol', ["show Old Tom"]),
        ("set Arne qu", ["set Arne quality="]),
        ("set Arne quality=tr", ["set Arne quality=tragic"]),
        ("Arne save @ p", ["Arne save @ pass"]),
        ("Arne nu", []),
        ("Arne save # d", []),
        ("note ar", []),
    ],
)
def test_completions(table, typed, finished):
    start, options = completions(table.campaign, typed)
    assert [typed[:start] + option for option in options] == finished


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("arne save +1 # a trap", "Arne: Luck save · a trap · needs 12 or less (11 + 1) · 60%"),
        ("secret d20 vs 11", "GM: Secret · d20 · needs 11 · 50%"),
        ("2d6+3", "GM: 2d6+3"),
        ("100d100 vs 5000", "GM: 100d100 · needs 5000 · no quick exact odds"),
        ("odds 100d100 vs 5000", "GM: 100d100 · needs 5000 · no quick exact odds"),
        ("odds Arne task epic bump gold", "Arne: Epic task, Gold bump · needs 16 · 6%"),
        ("party retreat", "Retreat · 57% · Arne 55%, Old Tom 55%, Rest 55%"),
        ("Arne save @ 3", "Arne: Luck save. 3, needs 11 or less. Success. Luck 11 → 10."),
        ("Arne reroll", "Arne: Reroll · for 1 reroll · 55%"),
        ("Arne soak 9 green", "Arne: Soak, Green chip · 9 − 2d6"),
        ("sunrise", "Sunrise, day 2: deals chips"),
        ("rest short", "Short rest. Nothing changed."),
        ("undo", "Undo Arne's roll"),
    ],
)
def test_a_preview_says_what_enter_would_do(table, line, words):
    before = table.campaign.snapshot()
    assert table.preview(line) == words
    assert table.campaign.snapshot() == before


@pytest.mark.parametrize(
    "line", ["Arne chip red", "Arne task epic bump blue", "odds sunrise", "redo"]
)
def test_a_preview_is_refused_as_its_line_would_be(table, line):
    with pytest.raises(Refusal) as refused:
        table.preview(line)
    assert str(refused.value) == table.refusal(line)
