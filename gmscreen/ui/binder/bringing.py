"""This module takes in prep that comes by a drop, a paste or the menu."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from gmscreen.binder.limits import MAX_PAGE
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.chapters import as_pages
from gmscreen.importing.binder.converters import ADVICE, BY_ENDING, from_pasted_html, page_text
from gmscreen.model import preferences
from gmscreen.model.binder import OpenBinder
from gmscreen.play.actions import AddPages
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME
from gmscreen.ui.widgets import add_item
from gmscreen.wording.binder import added_words

if TYPE_CHECKING:
    from gmscreen.importing.binder.bringing import Brought

_KEEPS_MORE = re.compile(r"<(?:table|ol)\b|\bclass=[^<>=]*\bsecret\b", re.IGNORECASE)


def fill_add_menu(owner: QWidget, binder: OpenBinder, menu: QMenu) -> None:
    paste = partial(binder.controller.showing_refusal, partial(paste_page, binder))
    add_item(menu, "Files…", partial(choose_files, owner, binder))
    add_item(menu, "The text that I have copied", paste)
    add_item(menu, "A copy of a folder…", partial(choose_folder, owner, binder, False))
    menu.addSeparator()
    add_item(menu, "Link a folder…", partial(choose_folder, owner, binder, True))


def can_be_page(path: Path) -> bool:
    return path.suffix.lower() in (*BY_ENDING, *ADVICE, *PICTURE_ENDINGS) or path.is_dir()


def add_files(window: QWidget, binder: OpenBinder, paths: Sequence[Path]) -> None:
    """Start to read them. Their pages arrive when all are read, unless the GM cancels."""
    from gmscreen.importing.binder.binding import copying
    from gmscreen.ui.binder.adding import AddingDialog, LeftOutDialog

    controller, window = binder.controller, window.window()
    _file(binder)

    def add(brought: "Brought") -> None:
        action = copying(controller.campaign, _file(binder), brought, controller.clock())
        _add(binder, action, brought.caution(), len(brought.pictures))
        if brought.left_out:
            LeftOutDialog(window, len(brought.pages), brought.left_out).show()

    dialog = AddingDialog(
        window, paths, lambda read: controller.showing_refusal(lambda: add(read()))
    )
    controller.loaded.connect(dialog.reject)  # The pages were meant for the campaign that was open.
    dialog.start()


def link_folders(binder: OpenBinder, paths: Sequence[Path]) -> None:
    from gmscreen.importing.binder.binding import linking, unread_books

    binder.controller.attempt(linking(binder.controller.state.settings, paths))
    folder = binder.folders()[-1]
    if folder.pages:
        binder.turn_to(folder.pages[0])
    if left_out := unread_books(folder):
        others = f" So are {len(left_out) - 1} more." if len(left_out) > 1 else ""
        binder.controller.said.emit(left_out[0] + others)


def paste_page(binder: OpenBinder) -> None:
    text = page_text(pasted_markdown(QApplication.clipboard().mimeData())).strip("\n")
    if not text.strip():
        raise Refusal("There is no text to paste: copy a table or some notes first.")
    _add(binder, AddPages(tuple(as_pages(_title_of(text[:MAX_PAGE]), text))))


def pasted_markdown(data: QMimeData) -> str:
    """A web page's plain text loses its tables' cells, its lists' numbers and what is secret."""
    if not _KEEPS_MORE.search(html := data.html()):
        return data.text()
    try:
        return from_pasted_html(html)
    except Refusal as refusal:
        raise Refusal(f"That can't be pasted. {refusal}") from None


def keep_picture(binder: OpenBinder, picture: Path | QImage) -> str:
    """Copy it beside the campaign, and return the Markdown that shows it."""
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
    if paths := choose(owner, "Add to the binder", (*BY_ENDING, *PICTURE_ENDINGS)):
        binder.controller.showing_refusal(lambda: add_files(owner, binder, paths))


def choose_folder(owner: QWidget, binder: OpenBinder, link: bool) -> None:
    take = link_folders if link else partial(add_files, owner)
    if paths := choose(owner, "Link a folder" if link else "Copy a folder into the binder", ()):
        binder.controller.showing_refusal(lambda: take(binder, paths))


def choose(owner: QWidget, title: str, endings: Sequence[str]) -> list[Path]:
    """Ask for files with these endings, or for a folder if no endings are given."""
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


def _add(binder: OpenBinder, action: AddPages, caution: str = "", pictures: int = 0) -> None:
    controller = binder.controller
    controller.finish_typing.emit()
    count = len(controller.campaign.pages)
    controller.attempt(action)
    added = controller.campaign.binder.pages[count : len(controller.campaign.pages)]
    binder.turn_to(added[0])
    controller.said.emit(f"{added_words(added, pictures)} {caution}".strip())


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
