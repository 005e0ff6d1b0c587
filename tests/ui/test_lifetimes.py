"""What the window frees, and on which thread."""

import gc
import threading
import weakref

from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.ui.binder.adding import LeftOutDialog
from gmscreen.ui.fight.foe_dialog import FoeDialog
from gmscreen.ui.party_files import import_text
from tests.ui.gm import settle
from tests.ui.looks import dialogs_and_pop_ups


def test_garbage_is_collected_on_the_windows_thread_alone(qtbot):
    freed_on = []

    class Knot:
        def __init__(self):
            self.itself = self

        def __del__(self):
            freed_on.append(threading.current_thread())

    def make_garbage():
        for _ in range(20_000):
            Knot()

    worker = threading.Thread(target=make_garbage)
    worker.start()
    worker.join()
    qtbot.waitUntil(lambda: bool(freed_on))
    assert set(freed_on) == {threading.main_thread()}


def test_each_dialog_and_pop_up_is_freed_with_all_its_parts(gm):
    def loose_widgets():
        settle()
        gc.collect()
        return [w for w in QApplication.topLevelWidgets() if w.parent() is None]

    gm.open("dwindling", "add Brand", "give Brand gold", "Brand save @ 20")
    before = len(loose_widgets())
    opened = {name: weakref.ref(front) for name, front in dialogs_and_pop_ups(gm)}
    gm.press("Ctrl+N")  # Esc only hides this one, so that what was typed is there next time.
    gm.click("Start playing")
    assert len(loose_widgets()) == before
    assert [name for name, front in opened.items() if front() is not None] == []


def _item(name):
    return lambda gm: gm.window.menus.actions[name].trigger()


OTHERS = {
    **{name: _item(name) for name in ("restore", "game-editor", "timer", "span", "rename")},
    **{name: _item(name) for name in ("manual", "about")},
    "history": lambda gm: gm.click("History"),
    "skills": lambda gm: gm.click("Skill or save"),
    "foe": lambda gm: FoeDialog(gm.window, gm.controller, *gm.state.foes).open(),
    "prepared fight": lambda gm: (gm.tool("Prep"), gm.click(gm.window.middle, "Fight")),
    "import": lambda gm: import_text(gm.window, gm.controller, "Name\tHP\nAna\t7"),
    "left out": lambda gm: LeftOutDialog(gm.window, 1, ["A file"]).show(),
}


def test_so_is_each_window_that_play_seldom_opens(gm):
    gm.open("game:5e", "add Brand", "fight ogre hp=9").tool("Play")
    for name, opener in OTHERS.items():
        opener(gm)
        settle()
        (front,) = (w for w in gm.window.findChildren(QWidget) if w.isWindow() and w.isVisible())
        front.close()
        remains = weakref.ref(front)
        del front
        settle()
        gc.collect()
        assert remains() is None, name
