"""What the window frees, and on which thread."""

import gc
import threading
import weakref

from PySide6.QtWidgets import QApplication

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
