"""Run by an installed copy's Python: opens each sample in the window, and says what it saw."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

from PySide6.QtWidgets import QApplication

import gmscreen
from gmscreen.ui import theme
from gmscreen.ui.help import show_manual
from gmscreen.ui.help.manual import Manual
from gmscreen.ui.main_window import MainWindow

app = QApplication([])
theme.apply()
window = MainWindow()
window.show()
opened = {}
for sample in files("gmscreen.resources").joinpath("samples").iterdir():
    window.files.open(Path(shutil.copy(sample, Path.cwd())))
    app.processEvents()
    opened[sample.name] = window.windowTitle()
show_manual(window, "import")
icon = window.windowIcon().pixmap(64).toImage()
seen = {
    "package": gmscreen.__file__,
    "opened": opened,
    "icon is drawn": not icon.isNull() and icon.pixelColor(32, 32).alpha() == 255,
    "manual": window.findChild(Manual).pages.toPlainText(),
}
window.files.close(request=False)
print(json.dumps(seen))
