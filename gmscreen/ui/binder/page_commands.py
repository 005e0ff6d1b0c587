"""This module offers what can be done to a page as a whole."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.binder.pages import BinderPage
from gmscreen.model.binder import OpenBinder
from gmscreen.play.actions import AddPages, EditPage, MovePage, RemovePage
from gmscreen.ui import printing
from gmscreen.ui.binder import bringing
from gmscreen.ui.binder.pointer import popup_at
from gmscreen.ui.printing.subjects import Subject, Subjects
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, add_item, column, row

_PAGE, _INSERTS = "The binder's page", "Tables as inserts"


def fill_menu(
    owner: QWidget, area: QRect, binder: OpenBinder, page: BinderPage, menu: QMenu
) -> None:
    add_item(menu, "Print…", partial(print_page, owner, binder, page))
    if page.file:
        copy = partial(bringing.add_files, owner, binder, [page.file])
        add_item(menu, "Copy into the campaign", partial(binder.controller.showing_refusal, copy))
    elif binder.controller.campaign.page(page.key):
        place, last = binder.position(page), len(binder.controller.campaign.pages) - 1
        add_item(menu, "Rename…", partial(rename, owner, area, binder, page))
        add_item(menu, "Move up", partial(move, binder, page, place - 1) if place else None)
        add_item(
            menu, "Move down", partial(move, binder, page, place + 1) if place < last else None
        )
        menu.addSeparator()
        add_item(menu, "Delete", partial(delete, binder, page))


def new_page(binder: OpenBinder, title: str) -> None:
    controller = binder.controller
    controller.finish_typing.emit()
    controller.attempt(AddPages(((title, f"# {' '.join(title.split())}\n\n"),)))
    binder.turn_to_key(controller.campaign.pages[-1].id)
    binder.edit_wanted.emit()


def ask_for_page(owner: QWidget, binder: OpenBinder) -> None:
    _ask_title(Popup(owner), "New page", "", "Make it", partial(new_page, binder))


def rename(owner: QWidget, area: QRect, binder: OpenBinder, page: BinderPage) -> None:
    def retitle(title: str) -> None:
        binder.controller.finish_typing.emit()
        text = binder.all_pages().by_key.get(page.key, page).text
        first, end, rest = text.partition("\n")
        if first == f"# {page.title}":
            text = f"# {' '.join(title.split())}{end}{rest}"
        binder.controller.attempt(EditPage(page.key, text, title))

    _ask_title(popup_at(owner, area), "Rename the page", page.title, "Rename", retitle)


def move(binder: OpenBinder, page: BinderPage, position: int) -> None:
    binder.controller.do(MovePage(page.key, position))


def delete(binder: OpenBinder, page: BinderPage) -> None:
    binder.controller.finish_typing.emit()
    binder.controller.do(RemovePage(page.key))


def unlink(binder: OpenBinder, root: Path) -> None:
    from gmscreen.importing.binder.binding import unlinking

    binder.controller.do(unlinking(binder.controller.state.settings, root))


def printable(binder: OpenBinder, page: BinderPage | None = None) -> Subjects:
    """Return what the binder can print: this page, or else the open one, and its tables."""

    def the_page() -> Subject:
        from gmscreen.ui.binder.printout import page_printout
        from gmscreen.ui.printing.preview import handout

        shown = binder.all_pages().by_key.get(page.key if page else "") or binder.page()
        return handout(page_printout(shown, binder.picture))

    def inserts() -> Subject:
        from gmscreen.ui.binder.inserts_dialog import inserts_subject

        return inserts_subject(binder)

    return {_PAGE: the_page, _INSERTS: inserts}


def print_page(owner: QWidget, binder: OpenBinder, page: BinderPage | None = None) -> None:
    printing.open_preview(owner, binder.controller, printable(binder, page), _PAGE)


def print_inserts(owner: QWidget, binder: OpenBinder) -> None:
    printing.open_preview(owner, binder.controller, printable(binder), _INSERTS)


def _ask_title(
    popup: Popup, heading: str, title: str, verb: str, run: Callable[[str], object]
) -> None:
    field = LineEdit("Title", "Its title", title)
    field.setMinimumWidth(px(220))
    popup.on_enter = lambda: popup.finish(lambda: run(field.text()))
    go = Button(verb, popup.on_enter, role="primary")
    popup.show_body(column(Label(heading, bold=True), row(field, go)), field)
