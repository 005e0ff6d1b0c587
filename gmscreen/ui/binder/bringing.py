"""Prep that comes in by a drop, a paste or the menu."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gmscreen.binder.pages import BinderPage
from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.files import ENDINGS, as_page
from gmscreen.model import preferences
from gmscreen.model.binder import OpenBinder
from gmscreen.play.actions import AddPages
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME
from gmscreen.wording.binder import added_words

_LONGEST_HTML = 2_000_000


def can_be_page(path: Path) -> bool:
    return path.suffix.lower() in (*ENDINGS, *PICTURE_ENDINGS, ".pdf") or path.is_dir()


def add_files(binder: OpenBinder, paths: Sequence[Path]) -> None:
    from gmscreen.importing.binder.binding import copying

    controller = binder.controller
    _add(binder, *copying(controller.campaign, _file(binder), paths, controller.clock()))


def link_folders(binder: OpenBinder, paths: Sequence[Path]) -> None:
    from gmscreen.importing.binder.binding import linking

    binder.controller.attempt(linking(binder.controller.state.settings, paths))
    if pages := binder.folders()[-1].pages:
        binder.turn_to(pages[0])


def paste_page(binder: OpenBinder) -> None:
    text = as_page(pasted_markdown(QApplication.clipboard().mimeData())).strip("\n")
    if not text.strip():
        raise Refusal("There is no text to paste: copy a table or some notes first.")
    _add(binder, AddPages(((_title_of(text), text),)))


def pasted_markdown(data: QMimeData) -> str:
    """A web page's plain text loses its tables' cells and its lists' numbers."""
    from gmscreen.binder.from_html import as_markdown

    html = data.html()
    is_better = len(html) < _LONGEST_HTML and re.search(r"<(?:table|ol)\b", html, re.IGNORECASE)
    return as_markdown(html) if is_better else data.text()


def keep_picture(binder: OpenBinder, picture: Path | QImage) -> str:
    """Copies it beside the campaign, and gives the Markdown that shows it."""
    if isinstance(picture, Path):
        name, data = pictures.read_picture(picture)
    else:
        buffer = QBuffer()
        picture.save(buffer, "PNG")  # type: ignore[call-overload]
        data = bytes(buffer.data().data())
        name = pictures.copy_name(Path("pasted.png"), data)
    pictures.keep_picture(name, data, _file(binder))
    return f"![]({name})"


def choose_files(owner: QWidget, binder: OpenBinder) -> None:
    if paths := choose(owner, "Add to the binder", (*ENDINGS, *PICTURE_ENDINGS)):
        binder.controller.showing_refusal(lambda: add_files(binder, paths))


def choose_folder(owner: QWidget, binder: OpenBinder, link: bool) -> None:
    take = link_folders if link else add_files
    if paths := choose(owner, "Link a folder" if link else "Copy a folder into the binder", ()):
        binder.controller.showing_refusal(lambda: take(binder, paths))


def choose(owner: QWidget, title: str, endings: Sequence[str]) -> list[Path]:
    """Files with these endings, or with none, a folder."""
    dialog = QFileDialog(owner.window(), title, preferences.text("binder-folder", str(Path.home())))
    dialog.setFileMode(dialog.FileMode.ExistingFiles if endings else dialog.FileMode.Directory)
    if endings:
        patterns = " ".join(f"*{ending}" for ending in endings)
        dialog.setNameFilters([f"Files for the binder ({patterns})", "All files (*)"])
    paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        preferences.put("binder-folder", str(paths[0].parent))
    return paths


def _add(binder: OpenBinder, action: AddPages, caution: str = "") -> None:
    controller = binder.controller
    controller.finish_typing.emit()
    count = len(controller.campaign.pages)
    controller.attempt(action)
    added = controller.campaign.binder.pages[count : len(controller.campaign.pages)]
    binder.turn_to(added[0])
    controller.said.emit(f"{added_words(added)} {caution}".strip())


def _title_of(text: str) -> str:
    first = re.sub(r"[#*_`|]", " ", text.strip().partition("\n")[0]).strip()
    tables = BinderPage("", "Pasted", lambda: text).document.random_tables
    if first[:1].isupper() and len(first) <= MAX_NAME // 2 and "|" not in text.strip()[:1]:
        return first.rstrip(":")
    names = [name for table in tables[:1] for name in (table.name, *table.other_names)]
    return next((name for name in names if name != "Pasted"), "Pasted")[:MAX_NAME]


def _file(binder: OpenBinder) -> Path:
    if file := binder.campaign_file():
        return file
    raise Refusal("Save the campaign first: its pictures are kept beside its file.")
