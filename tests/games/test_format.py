"""What a game file can say, and how its mistakes are told."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.commands.character_lines import VERBS
from gmscreen.engine.game_examples import checked_game
from gmscreen.games.files import names
from gmscreen.games.files.faults import Faulty
from gmscreen.games.registry import FILES, shipped_text, with_file
from gmscreen.play.actions import ChangeSettings
from gmscreen.players.record import players_record
from gmscreen.rules.spans import Span, Undecided, largest, smallest
from gmscreen.storage.campaign_file import decode, encode
from gmscreen.wording import row_words
from tests.games.playing import playing

BASE = 'title = "Mine"\n[numbers.grit]\nmax = 6\nstart = 3\n[rolls.dare]\nasks = ["target"]\n'
GAME = BASE + 'dice = "2d6"\n'
WILD = """title = "Wild"
[numbers]
benny = { start = 3 }
agility = { kind = "stat", start = 8 }
[rolls.trait]
asks = ["modifier", "target"]
dice = { trait = "d{agility}!", wild = "d6!" }
face = "max(dice.trait, dice.wild)"
success = "total >= target and face > 1"
[follow_ups.benny]
pay = { benny = 1 }
reroll = "all"
keep = "better"
"""


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BASE + "dice = 2d6", 7, "straight quotes"),
        (BASE, 5, "needs a line dice"),
        (BASE + 'dice = "2d6 plus 1"', 7, "Did you mean +"),
        (GAME + 'sucess = "total > 7"', 8, "Did you mean success?"),
        (GAME + 'success = "totl > 7"', 8, "Did you mean total?"),
        (GAME + 'success = "total = 7"', 8, "write =="),
        (GAME + 'success = "total > 1d6"', 8, "can't throw dice"),
        (GAME + 'bonus = "total"', 8, "no name that this formula can use"),
        (GAME + 'under = "yes"', 8, "true or false"),
        (GAME + "bonus = 1.5", 8, "whole number"),
        (GAME + 'degrees = [\n{ name = "a, b" },\n# [x]\n{ name = "b", if = "x" },\n]', 11, "“x”"),
        (
            GAME
            + '[[rolls.dare.degrees]]\nname = "a"\n'
            + '[[rolls.dare.degrees]]\ntone = "grate"\nname = "b"',
            11,
            "great",
        ),
        (GAME + """on_result = [{ if = "degree == 'x'", add = { grit = 1 } }]""", 8, "no degree"),
        (GAME + "on_throw = [\n{ add = { grit = 1 } },\n{ add = { girt = 1 } }]", 10, "mean grit"),
        (GAME + "[follow_ups.spend]\nadjust = 1", 8, "taken by a command"),
        (GAME + "[follow_ups.push]\nrepeat = true", 8, "either adjust"),
        (GAME + '[follow_ups.push]\nadjust = 1\nrolls = ["dar"]', 10, "mean dare"),
        (GAME + "[events]\nlong = []", 9, "long_rest"),
        (GAME + "[numbers.total]", 8, "taken by the app"),
        (GAME + '[numbers."Big Luck"]', 8, "small letters"),
        (GAME + '[numbers.a]\nmax = "a"', 9, "worked out from"),
        (GAME + '[numbers.a]\nmax = "6 / grit"', 9, "plain number"),
        (GAME + "[numbers.a]\nmax = 2\nstart = 3", 10, "from 0 to 2"),
        (GAME + '[[examples]]\nlines = ["add A", "A dare @ 1 2"]\ntotal = 4', 10, "is 3, not 4"),
        (GAME + '[[examples]]\nrefused = true\nlines = [\n"add A",\n"A dare"]', 12, "its faces"),
        (GAME + 'bonus = "=grit"', 8, "Leave out the ="),
        (GAME + 'bonus = "IF(grit > 1, 2, 3)"', 8, "a if test else b"),
        (GAME + 'bonus = "if(grit = 1, 2, 3)"', 8, "a if test else b"),
        (GAME + 'bonus = "MAX(grit, 1)"', 8, "small letters"),
        (GAME + 'bonus = "max(grit; 1)"', 8, "commas"),
        (GAME + 'success = "total <> 7"', 8, "write !="),
        (GAME + 'success = "total => 7"', 8, "Write >="),
        (GAME + 'success = "total > 1 AND grit > 1"', 8, "Join tests"),
        (GAME + 'success = "roll == dare"', 8, "roll == 'dare'"),
        (GAME + 'success = "roll == "dare""', 8, "single quotes"),
        (GAME + 'degrees = [{ name = "weak", if = "7-9" }]', 8, "tests nothing"),
        (GAME + 'degrees = [\n{ name = "a" }\n{ name = "b" }]', 10, "comma is missing"),
        (BASE + 'dice = "2d6+grit"', 7, "{grit}"),
        (BASE + "dice = “2d6”", 7, "curly"),
        (BASE + 'dice = { wild = "d6" }\nface = "wild"', 8, "dice.wild"),
        (GAME + "under = True", 8, "small letters"),
        (GAME + 'summary = "Late"', 8, "at the top"),
        (GAME + "[numbers.hit points]", 8, "_ for a space"),
        (GAME + "[numbers.grit]", 8, "there already"),
        (GAME + "[examples]", 8, "[[examples]]"),
        (GAME + "[deeds.rally]\npay = { grit = 1", 9, "its }"),
        (GAME + "[deeds.rally]\npay = { grit = -1 }", 9, "write 1"),
        (GAME + '[follow_ups.push]\nreroll = "misses"', 9, "count successes"),
        ("```toml\n" + GAME, 1, "Leave out"),
        ("", 1, "needs a line title"),
        ("a = " + "[" * 5_000, 1, "too deep"),
        ("#" * 50_001, 1, "50,000 characters"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_told_at_its_line(text, line, cause):
    with pytest.raises(Faulty) as caught:
        checked_game("mine", text)
    fault = caught.value.faults[0]
    assert (fault.line, cause in fault.cause) == (line, True), fault


@pytest.mark.parametrize(
    "formula",
    [
        "open('x')",
        "grit.real.real",
        "grit.__class__",
        "9 ** 9 ** 9",
        "1 << 99",
        "'a' * 9",
        "[1][0]",
        "(lambda: 1)()",
        "(x := 1)",
        "f'{grit}'",
        "max",
        "1+" * 140 + "1",
        "-" * 290 + "1",
        "9999999",
    ],
    ids=lambda formula: formula[:20],
)
def test_a_formula_is_arithmetic_and_nothing_more(formula):
    with pytest.raises(Faulty, match="Line 8"):
        checked_game("mine", GAME + f'bonus = "{formula}"')


def test_no_game_can_take_a_word_of_the_command_language():
    assert VERBS.keys() <= names.VERBS


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_a_damaged_file_is_refused_at_a_line_or_plays(name, random):
    lines = shipped_text(name).split("\n")
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(lines))
        key, value = lines[at].partition("=")[0], random.choice(lines).partition("=")[2]
        lines[at] = random.choice(["", f"{key}={value}", random.choice(lines)])
    try:
        assert checked_game("mine", "\n".join(lines)).title
    except Faulty as faulty:
        assert all(1 <= fault.line <= len(lines) for fault in faulty.faults)


def test_a_formula_that_fails_in_play_refuses_that_roll_alone():
    text = GAME + 'success = "6 / (face - 7) > 0"\non_call = [{ pay = { grit = 1 } }]'
    table = playing(text, "add Ada")
    assert "divides by zero" in table.refusal("Ada dare vs 7 @ 3 4")
    assert table.result("Ada dare vs 7 @ 4 4")[0] is True


def test_a_cost_follows_the_result_and_is_never_paid_twice():
    text = GAME + 'on_result = [{ if = "not success", add = { grit = -1 } }]\n'
    table = playing(text + "[follow_ups.push]\nadjust = 1\nrepeat = true", "add Ada")
    held = [
        table(line, "show Ada")["numbers"]["grit"]
        for line in ("Ada dare vs 7 @ 2 3", "Ada push", "Ada push")
    ]
    assert held == [2, 2, 3]


def test_choices_and_dice_from_the_sheet():
    text = (
        BASE
        + """dice = "{grit}d6>=5"
choices = { pace = ["steady", "very_fast"] }
bonus = "-1 if pace == 'very_fast' else 0"
"""
    )
    table = playing(text, "add Ada")
    assert table.result("Ada dare vs 2 @ 5 6 1") == (True, 2, None)
    assert table.result("Ada dare very-fast vs 2 @ 5 6 1") == (False, 1, None)


def test_a_boost_buys_a_die_for_a_roll_that_has_degrees_and_no_target():
    text = """title = "Heist"
numbers = { stress = { max = 9 }, hunt = { kind = "attribute" } }
boosts.push.add.stress = 2
[rolls.action]
needs = ["attribute"]
dice = "{attribute + used.push}d6kh1"
degrees = [{ name = "Partial", if = "face > 3", success = true }, { name = "bad", success = false }]
"""
    table = playing(text, "add Ada hunt=2")
    assert table("odds Ada action hunt push")["chance"] == "7/8"
    assert table.result("Ada action hunt push @ 1 4 2") == (True, 4, "partial")
    assert table("show Ada")["numbers"]["stress"] == 2


def test_exploding_dice_under_a_formula_have_exact_odds_at_once():
    table = playing(WILD, "add Ada")
    miss = {4: Fraction(3, 8) * Fraction(3, 6), 10: Fraction(57, 64) * Fraction(33, 36)}
    for target, chance in miss.items():
        table(f"Ada trait vs {target} @ 2 3")
        assert table.campaign.log.rows[-1].rolls[0].chance == str(1 - chance)
    assert table.result("Ada benny @ 1 2") == (False, 3, None)
    assert "too long" in table.refusal("odds Ada trait vs 500")


def test_editing_the_game_is_one_undo_and_loses_no_numbers_or_log():
    table = playing(GAME, "add Ada grit=6", "Ada dare vs 7 @ 3 4")
    before = table.sentences()
    for text in (
        GAME.replace("max = 6", "max = 3"),
        GAME.replace("grit", "wit").replace("dare", "go"),
    ):
        table.act(ChangeSettings(with_file(table.campaign.state.settings, "mine", text)))
        assert table.sentences()[: len(before)] == before
        assert table.campaign.state.numbers(table.id("Ada"))["mine.grit"] == 6
        assert decode(encode(table.campaign.snapshot())) == table.campaign.snapshot()
        table("undo")
        assert table.campaign.state.settings.games == {"mine": GAME}


def test_a_house_rule_follows_the_file_until_the_gm_sets_it():
    def edit(table, default):
        text = GAME + f'bonus = "house.edge_size"\n[house.edge_size]\ndefault = {default}'
        table.act(ChangeSettings(with_file(table.campaign.state.settings, "mine", text)))
        return table("Ada dare @ 1 1")["total"]

    table = playing(GAME, "add Ada")
    assert [edit(table, 1), edit(table, 2)] == [3, 4]
    table("rules edge-size=5")
    assert edit(table, 3) == 7


SIGNS = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.lt, operator.le]
SIGNS += [operator.gt, operator.ge, operator.eq, operator.ne, largest, smallest]
SMALL = st.integers(-4, 4)


@settings(derandomize=True, database=None, max_examples=600)
@given(st.sampled_from(SIGNS), SMALL, SMALL, st.integers(1, 3), st.integers(0, 3), st.booleans())
def test_what_a_span_decides_holds_for_every_value_in_it(sign, a, b, wide, other, swapped):
    order = -1 if swapped else 1
    try:
        found = sign(*(Span(a, a + wide), Span(b, b + other) if other else b)[::order])
    except (Undecided, ZeroDivisionError):
        return
    low, high = (found.low, found.high) if isinstance(found, Span) else (found, found)
    for x in range(a, a + wide + 1):
        assert all(low <= sign(*(x, y)[::order]) <= high for y in range(b, b + other + 1))


def test_a_secret_number_shows_in_no_sum_and_no_rests_dice():
    text = """title = "Taint"
numbers.taint = { secret = true, max = 9 }
rolls.dare = { asks = ["target"], dice = "2d6", bonus = "0 - taint" }
events.long_rest = [{ add = { taint = "1d4" } }]"""

    def told(taint, face):
        table = playing(
            text, f"add Ada taint={taint}", "Ada dare vs 9 @ 2 3", f"rest long @ {face}"
        )
        record = players_record(table.campaign, 1)
        return [row_words(record.closing, row) for row in record.rows]

    assert told(3, 1) == told(1, 4)
    assert told(3, 1)[1].sentence() == "Ada: Dare. Failure."
