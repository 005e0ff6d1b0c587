"""The side panels in the real window, whose single keys must leave their fields alone."""


def test_a_fight_with_notes_lasts_through_a_restart(gm):
    gm.open("dwindling", "add Brand", "add Mira")
    gm.menu("View", "Turn order")
    turns = gm.dock("turns").panel()
    with gm.taking(clicks=2, keys=15):
        gm.click(turns, "Party")
        gm.type("bandits x2 +1\n\n")
        gm.click(turns.roll_button)
    gm.press("]", "]", "F5")
    second = gm.state.fighter_name(gm.state.turns.lineup()[1])
    assert len(turns.fighters.rows) == 4 and gm.window.players().scene.heading.turn == second
    gm.press("F5")
    gm.menu("View", "Notes and reference")
    gm.click(gm.dock("notes").panel().editor)
    gm.type("boss 2 fled")
    gm.press("Ctrl+Z", "Ctrl+Y")
    gm.type(" north")
    gm.restart()
    assert gm.dock("notes").panel().editor.text() == "boss 2 fled north"
    assert gm.state.turns.round == 1 and not gm.controller.secret


def test_one_key_begins_a_fight_and_the_newest_foe_is_in_view(gm):
    gm.open("dwindling", "add Brand", "add Mira").press("I")
    gm.type("party\ngoblin x12\nogre\n")
    *_, ogre = gm.dock("turns").panel().fighters.rows.values()
    assert len(gm.state.turns.order) == 15
    assert ogre.visibleRegion().boundingRect() == ogre.rect()
