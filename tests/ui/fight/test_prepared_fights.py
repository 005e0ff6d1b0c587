from gmscreen.ui.binder.page_editor import PageEditor


def prep(gm, text=""):
    gm.open("game:5e", "add Brand hp=26 ac=15")
    gm.press("F6")
    editor = gm.window.findChild(PageEditor)
    editor.setPlainText(text)
    return editor


def test_the_fight_button_writes_a_line_from_the_form(gm):
    editor = prep(gm)
    gm.click(editor.parent(), "Fight")
    gm.click("Add to the page")
    assert "needs a name" in gm.dialog.message.text()
    for name, text in {"Name": "goblin", "How many": "4", "AC": "12", "Dex save": "2"}.items():
        gm.fill(name, text)
    gm.click("Another kind of foe")
    gm.fill("Name", "cave bear")
    gm.fill("Damage 1", "2d6")
    gm.click("Add to the page")
    assert '`fight goblin x4 ac=12 save.dex=+2 and "cave bear" Attack=/2d6`' in editor.toPlainText()


def test_a_prepared_fight_reopens_in_the_form_and_keeps_the_rest_of_the_page(gm):
    editor = prep(gm, "🐺 Here: `fight wolf x1d4 hp=9 stealth=+3 and ogre # The ford` and on.")
    gm.click(editor.parent(), "Fight")
    gm.choose("Change Wolf ×1d4, Ogre")
    gm.fill("Hit points", "2d8")
    gm.dialog.tabs.setCurrentIndex(1)
    gm.click("Remove this kind")
    gm.click("Save")
    assert editor.toPlainText() == "🐺 Here: `fight wolf x1d4 hp=2d8 stealth=+3 # The ford` and on."
