from collections import Counter
from contextlib import suppress

import pytest

from gmscreen.binder import reading
from gmscreen.binder.index import Binder
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.rolling import roll_again
from gmscreen.refusal import Refusal
from tests.binder.shelf import binder_of, draw, faces

ROAD = """# The Barrow Road
## Road encounters
1. Nothing but curlews
2. A pedlar, with one of the [[Rumours]], for [[The Reeve]]
3-4. 1d6+2 raiders, who are [[Reaction]]
5. Storm `party save con`
6. `dice: 2[[Rumours^heard]]`

## Reaction
| 2d6 | They are |
|---|---|
| 2-5 | hostile |
| 6-9 | wary |
| 10-12 | willing |

## Weather
| d2 | Summer | Winter |
|---|---|---|
| 1 | Hot | 1d4 feet of snow |
| 2 | Rain | Sleet |
"""


@pytest.fixture
def binder():
    return binder_of(
        The_Barrow_Road=ROAD,
        Rumours="- Wolves\n- Gold\n- Plague\n^heard",
        The_Reeve="A hard man. He owns:\n- a dog\n- a key",
    )


def test_inner_dice_and_tables_take_faces_in_reading_order(binder):
    part = draw(binder, "Road", 4, 3, 5, 2)
    assert (part.total, part.result) == (4, "5 raiders, who are wary")
    assert (
        draw(binder, "road enc", 2, 3).result == "A pedlar, with one of the Plague, for The Reeve"
    )
    assert draw(binder, "The Barrow Road", 6, 1, 2).result == "Wolves, Gold"
    assert [part.kind for part in draw(binder, "Road", 5).parts] == ["words", "line"]


def test_one_part_is_rolled_again(binder):
    part = draw(binder, "Road", 4, 3, 5, 2)
    assert roll_again(binder, part, (2,), faces(6, 6)).result == "5 raiders, who are willing"
    assert roll_again(binder, part, (0,), faces(6)).result == "8 raiders, who are wary"
    weather = draw(binder, "Weather", 1, 3)
    assert weather.result == "Summer: Hot · Winter: 3 feet of snow"
    assert roll_again(binder, weather, (2,), faces(2)).result == "Summer: Hot · Winter: Sleet"


def test_a_page_of_bare_names_is_drawn_from_evenly():
    assert draw(binder_of(Names="Ada\nBo\nCy\n"), "names", 2).result == "Bo"


def test_a_page_of_sentences_is_drawn_from_only_when_asked():
    binder = binder_of(Notes="He lies.\nShe knows.\nThey owe.", Road="1. See [[Notes]]\n2. Dust")
    assert draw(binder, "notes", 2).result == "She knows."
    assert draw(binder, "road", 1).result == "See Notes"
    assert [found.table.name for found in binder.tables()] == ["Road"]


def test_one_column(binder):
    assert draw(binder, "Weather", 1, column="Summer").result == "Hot"


def test_a_modifier_stops_at_the_ends(binder):
    assert draw(binder, "Reaction", 2, 3, modifier=1).result == "wary"
    assert draw(binder, "Reaction", 6, 6, modifier=3).result == "willing"
    assert draw(binder, "Reaction", 1, 1, modifier=-3).result == "hostile"
    tens = binder_of(T="11-16. Low\n21-66. High")
    assert draw(tens, "T", 1, 6, modifier=1).result == "High"
    assert draw(tens, "T", 2, 1, modifier=-1).result == "Low"


def test_fresh_rows_until_there_are_none(binder):
    drawn, results = Counter(), []
    fresh = {"fresh": True, "history": lambda _: drawn.copy()}
    for _ in range(3):
        part = draw(binder, "Rumours", 2, **fresh)
        drawn.update(part.rows)
        results.append(part.result)
    assert results == ["Gold", "Plague", "Wolves"]
    with pytest.raises(Refusal, match="Every row"):
        draw(binder, "Rumours", **fresh)
    longer = binder_of(Rumours="- Fire\n- Wolves\n- Gold\n- Plague")
    assert draw(longer, "Rumours", 3, **fresh).result == "Fire"


def test_shared_numbers_all_come_up_and_a_gap_says_so():
    binder = binder_of(T="## T (d4)\n1. Rain\n1-2. Wind\n4. Sun")
    assert draw(binder, "T", 1).result == "Rain; Wind"
    assert draw(binder, "T", 3).result == "No row for 3: a gap in T"


def test_a_table_with_no_way_out_is_refused_before_any_die():
    binder = binder_of(A="1. [[B]]\n2. [[A]] [[A]]", B="1. [[A]]\n2. [[B]]")
    with pytest.raises(Refusal, match="refers to itself"):
        draw(binder, "A")


def test_roll_twice_more_is_allowed_within_the_limits():
    binder = binder_of(A="1. gem\n2. [[A]] and [[A]]")
    assert draw(binder, "A", 2, 1, 1).result == "gem and gem"
    with pytest.raises(Refusal, match="20 deep"):
        draw(binder, "A", *[2] * 30)
    with pytest.raises(Refusal, match="200 rolls"):
        draw(binder_of(A="1. x\n2. " + "d2 " * 300), "A", *[2] * 300)


def test_names_that_fit_several_are_refused():
    binder = binder_of(Wood="# Beasts\n1. a\n2. b", Hill="# Beasts\n1. c\n2. d")
    with pytest.raises(Refusal, match="Wood/Beasts or Hill/Beasts"):
        binder.table_named("beasts")
    assert draw(binder, "hill/beasts", 1).result == "c"
    assert binder.table_named("dragons") is None


def test_only_the_page_that_is_wanted_is_parsed():
    texts = [f"## Beasts of vale {n}\n1. vale 77 wolf\n2. boar" for n in range(100, 200)]
    binder = Binder(BinderPage(f"{n}", f"P{n}", lambda t=t: t) for n, t in enumerate(texts))
    assert draw(binder, "beasts of vale 177", 2).result == "boar"
    assert sum(page.is_parsed for page in binder.pages) == 1
    for typed in ("b", "beasts of", "vale", "wolf"):
        with suppress(Refusal):
            binder.table_named(typed)
    assert sum(page.is_parsed for page in binder.pages) <= 6


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("2d6 (7) silver", "3 silver"),
        ("Takes 8 (2d6 + 1) damage", "Takes 4 damage"),
        ("2d6 (3) silver", "3 (3) silver"),
        ("Room 17 (2d6) rats", "Room 17 (3) rats"),
    ],
)
def test_a_printed_average_gives_way_to_the_roll(row, result):
    assert draw(binder_of(Loot=f"1. {row}\n2. Dust"), "Loot", 1, 1, 2).result == result


def test_a_link_to_a_monsters_page_stays_its_name():
    goblin = "# Goblin\nSmall and mean.\n## Tactics\n1. Hide\n2. Shoot"
    binder = binder_of(Road="1. [[Goblin|Goblins]] attack\n2. [[Tactics]]", Goblin=goblin)
    assert draw(binder, "Road", 1).result == "Goblins attack"
    assert draw(binder, "Road", 2, 2).result == "Shoot"


def test_a_dice_roller_link_may_be_written_as_markdown():
    binder = binder_of(Road="1. `dice: [](Loot.md#^coins)`\n2. x", Loot="1. cp\n2. gp\n\n^coins")
    assert draw(binder, "Road", 1, 2).result == "gp"


def test_a_table_without_repeats_starts_again_once_every_row_has_come_up():
    binder, drawn, results = binder_of(Deck="## Deck (no repeats)\n1. a\n2. b\n3. c"), Counter(), ""
    for _ in range(4):
        part = draw(binder, "Deck", 2, history=lambda _: drawn.copy())
        drawn.update(part.rows)
        results += part.result
    assert (part.table, results) == ("Deck", "bcab")


def test_naming_a_table_reads_no_part_of_a_long_page_that_lacks_the_name(monkeypatch):
    read, read_page = [], reading.read_page
    monkeypatch.setattr(reading, "read_page", lambda *page: read.append(page) or read_page(*page))
    parts = "".join(f"## Fight {n}\n|Players|Change|\n|-|-|\n|3|Fewer|\n\n" for n in range(600))
    binder = binder_of(Book=f"{parts}## Gifts\n|Roll|Gift|\n|-|-|\n|1|a|\n|2|b|", Sky="1. a\n2. b")
    assert draw(binder, "Sky", 1).result == "a"
    assert [title for title, _ in read] == ["Sky"]
    assert draw(binder, "Gifts", 2).result == "b"
