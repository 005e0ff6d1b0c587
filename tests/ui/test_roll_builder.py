"""Saved rolls are built from choices, and reopen in them."""

import pytest

from gmscreen import commands
from gmscreen.games.registry import GAMES
from gmscreen.ui.bar.roll_builder import RollBuilder
from gmscreen.ui.campaign.samples import sample
from tests.ui.gm import find


def test_a_saved_roll_is_built_and_changed_by_mouse(gm):
    gm.open("dwindling", "add Brand level=5 dex=2", "add Mira").click("Other rolls")
    gm.choose("Save a roll")
    form = gm.popup
    gm.type("Tripwire")
    for name, text in (("What is rolled", "Save"), ("Who", "Brand"), ("Attribute", "Dex")):
        gm.pick(form, name, text)
    gm.click("Save")
    gm.load_dice(15)
    gm.click("Tripwire, 75%")
    assert gm.roll().success and gm.sheet("Brand") == 12
    gm.arrow(gm.window.bar, "Tripwire")
    gm.choose("Change")
    assert find(gm.popup, "Attribute").currentText().startswith("Dex")
    gm.pick(gm.popup, "Who", "The party")
    gm.click("Save")
    gm.click("Tripwire")
    assert len(gm.controller.shown_row().rolls) == 2


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("2d6+3 vs 9", "Dice"),
        ("Brand d20-1 adv", "Dice"),
        ("party save con dis +2", "Save"),
        ("table The Causeway/Road encounters", "A table of the binder"),
        ("Arne task heroic archery perception", "Task"),
        ("party task simple climbing", "Task"),
        ("task simple Adept", "Task"),
        ("4d6kh3", "Something typed"),
        ("Brand save # with a note", "Something typed"),
        ("Nobody's nonsense", "Something typed"),
    ],
)
def test_a_line_reopens_as_choices_only_if_they_mean_the_same(gm, line, what):
    gm.start().window.files.create(sample("luck"))
    builder, campaign = RollBuilder(gm.controller, line), gm.controller.campaign
    assert builder.what.currentText() == what
    if builder.line() != line:
        assert commands.parse(campaign, builder.line()) == commands.parse(campaign, line)


def test_every_roll_of_every_game_can_be_built(gm):
    gm.start()
    for game in GAMES:
        gm.controller.load(sample(game))
        builder = RollBuilder(gm.controller)
        builder._target.setValue(12)
        for place in range(builder.what.count() - 1):
            builder.what.setCurrentIndex(place)
            builder.what.activated.emit(place)
            assert commands.parse(gm.controller.campaign, builder.line()).action, builder.line()
