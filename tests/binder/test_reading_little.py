"""A large binder is read only as far as a question needs."""

from gmscreen.binder import pages
from gmscreen.binder.monsters.bestiary import Bestiary
from gmscreen.binder.pages import BinderPage
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.engine import Engine
from tests.binder.monsters.test_pathfinder import HAZARDS, SLUICE
from tests.table import Table

BLOCK = """### Eel {}

**Armor Class** 12

**Hit Points** 11 (2d8 + 2)

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 12 (+1) | 15 (+2) | 12 (+1) | 3 (-4) | 12 (+1) | 6 (-2) |

"""


def never(*_):
    raise AssertionError("It was read.")


def test_a_foes_block_is_found_without_reading_other_pages():
    eels = BinderPage("a", "Eels", lambda: BLOCK.format("Queen"))
    found = Bestiary([BinderPage("b", "Other", never), eels]).named("Eels/Eel Queen")
    assert found.monster.hp == 11


def test_no_stat_block_is_parsed_to_see_whether_a_word_names_a_table(monkeypatch):
    monkeypatch.setattr(pages, "_has_table", never)
    page = BinderPage("a", "Eels", lambda: "".join(map(BLOCK.format, range(200))))
    assert not page.may_have_table([" int ", " hit points "])


def test_a_books_phrases_are_never_taken_for_the_names_of_tables(monkeypatch):
    table = Table("game:5e", "add Brand")
    monkeypatch.setattr(type(table.campaign), "binder", property(never))
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    phrases = BookPhrases(engine).within("They attempt a DC 12 Wisdom saving throw.")
    assert [phrase.line for phrase in phrases] == ["save wisdom vs 12"]


def test_a_result_names_a_fight_only_with_a_hazard_that_strikes_or_takes_turns():
    bestiary = Bestiary([BinderPage("a", "Traps", lambda: HAZARDS + SLUICE)])
    bestiary.everything()
    named = bestiary.mentioned_in("A soft bank, an eel chute and a flooding sluice")
    assert named == [(1, "Eel Chute"), (1, "Flooding Sluice")]
