# PyInstaller's recipe for the stand-alone app. bundle.py runs it where the wheel is installed.
import re
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PyInstaller.utils.hooks.qt import QtLibraryInfo
from PySide6.QtGui import QImage

import gmscreen

sys.path.insert(0, SPECPATH)
import notices

package = Path(gmscreen.__file__).parent
# Qt's plug-ins for what the app never does, which would bring GTK, QML and TLS along.
UNUSED = re.compile(
    r"/translations/|/plugins/(egldevice|generic|network|tls|xcbgl|wayland-graphics)"
    r"|q(gtk3|eglfs|linuxfb|vnc|vkkhr|minimal|pdf|tiff|wbmp|tga)|virtualkeyboard|opengl32sw"
)


def wanted(path):
    return "PySide6" not in Path(path).parts or not UNUSED.search(Path(path).as_posix())


# Left out as they are found, not afterwards, so that the libraries they link to stay out too.
find_qt_files = QtLibraryInfo.collect_module


def find_wanted_qt_files(self, module):
    imports, *groups = find_qt_files(self, module)
    return imports, *([item for item in group if wanted(item[0])] for group in groups)


QtLibraryInfo.collect_module = find_wanted_qt_files

analysis = Analysis(
    [str(package / "__main__.py")],
    datas=collect_data_files("gmscreen"),
    hiddenimports=collect_submodules("gmscreen"),
    runtime_hooks=[str(Path(SPECPATH, "system_libraries.py"))],
    excludes=[
        *"PySide6.QtNetwork ssl _ssl _hashlib readline setuptools sqlite3 tkinter".split(),
        *"lxml.html lxml.isoschematron lxml.objectify".split(),
    ],
)

icon = None
if ending := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
    icon = str(Path(workpath, f"gmscreen.{ending}"))
    if not QImage(str(package / "resources/icons/gmscreen.svg")).save(icon):
        sys.exit(f"Qt couldn't write {icon}.")
    analysis.datas.append((Path(icon).name, icon, "DATA"))  # For the installer.

# PyInstaller's own loader starts the app, and what it writes into its work folder is Python's.
sources = {Path(source) for _, source, _ in (*analysis.pure, *analysis.binaries, *analysis.datas)}
sources = {source for source in sources if not source.is_relative_to(workpath)}
notices.write(Path(DISTPATH, "licences"), {*sources, Path(PyInstaller.__file__)})

archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


# On Windows and macOS one program can't both open without a console and print to one.
programs = [program("gmscreen", console=True)]
if sys.platform != "linux":
    programs.append(program("GM Screen", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="gmscreen")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="GM Screen.app",
        icon=icon,
        bundle_identifier="local.gmscreen.gmscreen",
        version=gmscreen.__version__,
        info_plist={
            "CFBundleExecutable": "GM Screen",
            "LSBackgroundOnly": False,
            # The icon takes a dropped campaign, without becoming the app for every JSON file.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.json"],
                }
            ],
        },
    )
