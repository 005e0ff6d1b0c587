"""This module tells whether the measured window is still writing its campaign."""

import threading


def is_saving():
    return any(thread.name == "saver" for thread in threading.enumerate())
