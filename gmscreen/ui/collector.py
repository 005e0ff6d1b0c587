"""This module runs Python's garbage collector on the window's thread, and nowhere else.

Left to itself it runs on whichever thread happens to allocate, such as the saver's. If it frees a
widget there, Qt crashes.
"""

import gc

from PySide6.QtCore import QCoreApplication, QTimer

_EVERY_MILLISECONDS = 1000


def start(app: QCoreApplication) -> None:
    gc.disable()
    timer = QTimer(app)
    timer.timeout.connect(collect_what_is_due)
    timer.start(_EVERY_MILLISECONDS)


def collect_what_is_due() -> None:
    """Collect the oldest generation that has passed Python's own threshold, if any has."""
    levels = enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
    if due := [generation for generation, (count, most) in levels if count > most]:
        gc.collect(due[-1])
