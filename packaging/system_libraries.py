"""This script runs as the stand-alone app starts: a browser or PDF viewer that it opens mustn't be
given the app's libraries in place of the system's.

The app's own loader has already read the path.
"""

import os
import sys

if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = usual
