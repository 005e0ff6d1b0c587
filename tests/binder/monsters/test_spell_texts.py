from gmscreen.binder.monsters.spell_texts import spell_text
from gmscreen.binder.pages import BinderPage

NOTE = """\
### `= this.file.name`
`= "**{kind}** " + this.level`

A spark deals 2d4 fire damage.

**Source:** `= this.source`
"""


def text_of(kind):
    return spell_text([BinderPage("a", "Spark", lambda: NOTE.format(kind=kind))], "spark")


def test_a_note_whose_heading_is_a_query_gives_its_words_without_the_queries():
    assert text_of("Spell") == ["A spark deals 2d4 fire damage."]


def test_such_a_note_about_an_item_is_no_spell():
    assert text_of("Item") == []
