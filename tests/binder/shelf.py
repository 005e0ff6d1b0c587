from gmscreen.binder.index import Binder
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.rolling import roll_table
from gmscreen.dice import notation


def binder_of(**texts):
    return Binder(
        BinderPage(title, title.replace("_", " "), lambda text=text: text)
        for title, text in texts.items()
    )


def faces(*shown):
    """A throw that gives these faces, and whose `left` holds those that weren't asked for."""

    def throw(dice):
        return (), notation.roll(notation.parse(dice), one).total

    def one(sides):
        face = throw.left.pop(0)
        assert 1 <= face <= sides
        return face

    throw.left = list(shown)
    return throw


def draw(binder, name, *shown, **options):
    throw = faces(*shown)
    part = roll_table(binder, binder.table_named(name), throw, **options)
    assert not throw.left
    return part
