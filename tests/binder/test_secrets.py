"""No secret on a page reaches the players, by a passage or by a table's result."""

import random
from contextlib import suppress

import pytest

from gmscreen.binder.blocks import Quote, every_block
from gmscreen.binder.callouts import Audience
from gmscreen.binder.index import Found
from gmscreen.binder.passages import is_passage, passage
from gmscreen.binder.rolling import roll_table
from gmscreen.dice import notation
from gmscreen.play.actions import AddPages
from gmscreen.players.record import view_of
from gmscreen.refusal import Refusal
from tests.binder.shelf import binder_of, draw
from tests.table import Table

MARK = "XYZZY"
FILLINGS = (
    [MARK],
    ["%% why %%", MARK],
    [f"{MARK} %% why", f"not %% {MARK}"],
    [MARK, "---", MARK],
    [MARK, "===", "", MARK],
    [f"## {MARK}", f"1. {MARK}", f"2. {MARK}"],
    [f"| d2 | {MARK} |", "|-|-|", f"| 1 | {MARK} |", f"| 2 | {MARK} |", MARK],
    [f"d2 {MARK}", f"1 {MARK}", f"2 {MARK}", MARK],
    [f"1\t{MARK}\tx", f"2\t{MARK}\ty", MARK],
    [f"<table><tr><td>1<td>{MARK}<tr><td>2<td>{MARK}</table>", MARK],
    ['<div class="description">', f"<p>{MARK}</p>", "</div>", MARK],
    ["> [!quote]", f"> {MARK}", "", MARK],
    ["```", MARK, "```", MARK],
    ["^id", MARK],
    ["<!-- why -->", MARK],
)
WITHIN_A_LINE = (
    f'<section class="secret" id="secret-1">{MARK}</section>',
    f"<section class='secret'><p>{MARK}</p><section>x</section><p>{MARK}</p></section>",
    f"<span class=secret>[{MARK}](x)</span>",
    f"%% {MARK} %%",
    f"<!-- {MARK} -->",
    f"<br>> [!secret] {MARK}",
    f"^{MARK}",
)


def secret_block(rng):
    lines = rng.choice(FILLINGS)
    if rng.random() < 0.3:
        return ['<section class="secret">', *lines, "</section>"]
    opening = rng.choice(["[!secret]", f"[!Secret]- {MARK}", f"[!gm] {MARK}", "[!SECRET]+"])
    return [f"> {line}" for line in (opening, *lines)]


def piece(rng):
    block, inline = secret_block(rng), rng.choice(WITHIN_A_LINE)
    indented = [rng.choice(["   ", "\t", "    ", "  ", " ", ""]).join(["", ""])] * len(block)
    under = list(map(str.__add__, indented, block))
    return rng.choice(
        [
            block,
            ["1. Fog", *under, "2. Rain"],
            ["1-2. Fog", "3-4. Rain", *under],
            ["## Sky (d2)", "- Fog", *under, "- Rain"],
            ["d2 Sky", "1 Fog", *under, "2 Rain"],
            ["| d2 | Sky |", "|-|-|", "| 1 | Fog |", "| 2 | Rain |", *under],
            [f"1. {block[0]}", *(f"   {line}" for line in block[1:]), "2. Rain"],
            ["> Smoke hangs low.", *(f"> {line}" for line in block)],
            ["> Smoke hangs low.", *block],
            ['<div class="description">', "<p>Smoke hangs low.</p>", *block, "</div>"],
            ["{{descriptive", "Smoke hangs low.", *block, "}}"],
            [f"1. Fog {inline}", f"2. Rain {inline}"],
            ["| d2 | Sky | Sea |", "|-|-|-|", f"| 1-2 | Fog {inline} | Calm |"],
            [f"<table><tr><td>1<td>Fog {inline}</td><tr><td>2<td>Rain</table>"],
            [f"> Smoke hangs low. {inline}"],
            [f"## Sky {inline}", "1. Fog", "2. Rain"],
        ]
    )


def passages(blocks, in_quote=False):
    for block in blocks:
        if isinstance(block, Quote):
            if is_passage(block, in_quote):
                yield passage(block)
            if block.audience is not Audience.SECRET:
                yield from passages(block.blocks, True)
        else:
            for item in getattr(getattr(block, "written", block), "items", ()):
                yield from passages(item, in_quote)


def all_that_can_be_shown(text, rng):
    binder = binder_of(Page=text)
    page = binder.pages[0]

    def throw(dice):
        return (), notation.roll(notation.parse(dice), lambda sides: rng.randint(1, sides)).total

    yield from passages(page.document.blocks)
    for table in page.document.tables * 5:
        with suppress(Refusal):
            part = roll_table(binder, Found(page, table), throw)
            yield f"{part.table}: {part.story}"


@pytest.mark.parametrize("seed", range(6))
def test_no_marker_in_a_secret_can_be_shown(seed):
    rng, shown = random.Random(seed), ""
    for _ in range(60):
        text = "\n\n".join("\n".join(piece(rng)) for _ in range(rng.randint(1, 2)))
        own = " ".join(all_that_can_be_shown(text, rng))
        assert MARK not in own.upper(), text
        shown += own
    assert all(words in shown for words in ("Fog", "Rain", "Smoke hangs low."))


def test_the_gm_sees_a_rows_secret_with_its_dice_rolled():
    part = draw(
        binder_of(Road="1. A monk\n   > [!secret] He has 1d4 knives.\n2. Rain"), "road", 1, 3
    )
    assert (part.story, part.logged) == ("A monk", "A monk [He has 3 knives.]")


def test_a_comment_or_a_rule_does_not_end_a_callout():
    text = "> [!secret]\n> One\n%% why %%\n> Two\n> ---\n> Three"
    blocks = every_block(binder_of(Page=text).pages[0].document.blocks)
    assert [b.audience for b in blocks if isinstance(b, Quote)] == [Audience.SECRET]


def test_a_result_that_is_shown_leaves_its_secret_out_of_the_players_record():
    table = Table("game:dice")
    table.act(AddPages((("Road", f"1. A monk ^{MARK}\n   > [!secret] {MARK}\n2. Rain"),)))
    table("table road @ 1", "reveal")
    record = repr(view_of(table.campaign, 1).entries)
    assert "A monk" in record
    assert MARK not in record.upper()
