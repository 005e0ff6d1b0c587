"""Any text gives a reply or a refusal, and never another error."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.commands import completions
from gmscreen.commands.reader import tokenize
from gmscreen.play.checks import check_state
from gmscreen.refusal import Refusal
from tests.plays import LUCKS, random_move, seated

_ODD = """@ # = , " ' “ ” [ ] ( + - − & x ٣ ² İ ß 0 00 1 7 -1 +2 99 999999999 9999999999
    none skill. skill.x name and to vs d20 dF gm party pass fail x3 dex+1 Arne Old"""
ODD_WORDS = _ODD.split()


def try_line(table, line):
    campaign = table.campaign
    before = campaign.snapshot()
    start, options = completions(campaign, line)
    assert 0 <= start <= len(line)
    with suppress(Refusal):
        assert table.preview(line)
    assert campaign.snapshot() == before
    try:
        assert table(line)["text"]
        check_state(campaign.state)
    except Refusal as refusal:
        assert campaign.snapshot() == before
        assert len(str(refusal).splitlines()) == 1
        assert len(str(refusal)) < 1000
        assert refusal.span is None or 0 <= refusal.span[0] <= refusal.span[1] <= len(line)
    return options


@given(
    st.text(st.characters(), max_size=30), st.sampled_from(["", "Arne ", "add ", "note ", "d6 "])
)
def test_any_text(text, start):
    try_line(seated("dwindling"), start + text)


@pytest.mark.parametrize("luck", LUCKS)
def test_lines_grown_from_completions(luck, seed=1, lines=70):
    table, rng = seated(luck), Random(seed)
    for _ in range(lines):
        line = ""
        for _ in range(rng.randint(1, 7)):
            start, options = completions(table.campaign, line)
            follows = options and start == len(line) and rng.random() < 0.75
            line += rng.choice(options if follows else ODD_WORDS) + " "
            try_line(table, line)


@pytest.mark.parametrize("luck", LUCKS)
def test_good_lines_with_slips(luck, seed=1, lines=350):
    table, rng = seated(luck), Random(seed)
    for _ in range(lines):
        if isinstance(line := random_move(table, rng), str):
            words = [line[token.start : token.end] for token in tokenize(line)]
            place = rng.randint(0, len(words))
            words[place : place + rng.randint(0, 1)] = rng.sample(ODD_WORDS, rng.randint(0, 2))
            try_line(table, rng.choice((" ", " ", " ", "")).join(words))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("note " + "x" * 1_000_000, "8,000 characters at most"),
        ("note " + "x" * 4_001, "4,000 characters at most"),
        ("add " + "x" * 81, "80 characters at most"),
        ("1001d6", "1,000"),
        ("(" * 400 + "d6", "20"),
        ("Arne save +1000", "from -999 to 999"),
        ("Arne task epic " + "+1 " * 2_000, "from -999 to 999"),
        ("give Arne 10000000 red", "from 1 to 9"),
        ("turns add goblin x101", "from 1 to 100"),
        ("set Arne level=" + "9" * 5_000, "whole number"),
        ("x" * 7_000, "is no character"),
        ('"a\nb" save', "is no character"),
    ],
    ids=lambda value: value[:20],
)
def test_too_much_is_refused(line, cause):
    table = seated("dwindling")
    assert cause in table.refusal(line)
    try_line(table, line)
