"""This module builds a page whose buttons work: what a click does, in Play and as a
trial in Prep.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QImage,
    QPaintEvent,
    QPixmap,
    QShowEvent,
)
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from gmscreen.binder.blocks import Quote
from gmscreen.binder.drawn import Part
from gmscreen.binder.index import Found
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.passages import passage
from gmscreen.binder.rolling import column_named
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Picture, WebLink
from gmscreen.binder.tables import Table
from gmscreen.campaign.entry import Cause
from gmscreen.engine.book_phrases import BookPhrase, BookPhrases, is_for_party, said_by
from gmscreen.engine.page_lines import LineButton
from gmscreen.engine.page_strikes import PageStrike
from gmscreen.games.registry import rulebook
from gmscreen.importing.binder.pictures import read_picture
from gmscreen.model.binder import OpenBinder, PagePosition
from gmscreen.play.actions import PartyRoll, RollTable
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.play.fights.saves import foes_can_join
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.ui.binder.document import load_picture
from gmscreen.ui.binder.page_view import PageView
from gmscreen.ui.binder.pointer import popup_at
from gmscreen.ui.binder.strikes import adding, fill_adding, fill_targets
from gmscreen.ui.binder.table_options import ask_table_options
from gmscreen.ui.binder.targets import (
    CalledRoll,
    LargerPicture,
    NoLine,
    OtherPart,
    TableButton,
    TableOptions,
    Target,
)
from gmscreen.ui.fight.saves import WITH_FOES, ask_saves
from gmscreen.ui.widgets import Dialog, add_item, pop_up, row
from gmscreen.wording.binder import row_chance, table_summary

_EMPTY = BinderPage(
    "",
    "",
    lambda: (
        """# Your binder

Keep your prep here: rooms, rumours, names. Drop files on the window, paste, or write in Prep.

Dice such as 2d6 are buttons, and a numbered list becomes a table that rolls."""
    ),
)
_OTHER_ROLLERS = "Right-click a check to roll for the party, or for someone else."
_LOOK_AGAIN_MS = 50
_WEB = ("http", "https", "mailto")


class _PictureDialog(Dialog):
    def __init__(self, owner: QWidget, title: str, image: QImage) -> None:
        super().__init__(owner, title, "Close", cancel=False)
        width = min(image.width(), owner.screen().availableSize().width() * 3 // 4)
        fitted = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture = QLabel(pixmap=QPixmap.fromImage(fitted))
        picture.setAccessibleName("The picture")
        self.set_body(row(picture))


class LivePage(PageView):
    ready = Signal()
    """It has been painted once, and will now show a page."""

    def __init__(
        self,
        binder: OpenBinder,
        roll_table: Callable[[RollTable], object],
        run_line: Callable[[str, Cause | None], object],
        no_such_page: Callable[[str], object],
        show: Callable[[Handout], object],
        is_trial: bool = False,
    ) -> None:
        super().__init__(self._button_for, binder.picture, self._tip_for, self._phrases_in)
        self._binder, self._controller = binder, binder.controller
        self._roll_table, self._run_line, self._no_such_page = roll_table, run_line, no_such_page
        self._show, self._is_trial = show, is_trial
        self._buttons: dict[tuple[str, str], LineButton | None] = {}
        self._buttons_as_of: tuple[object, ...] = (None,)
        self._place: PagePosition | None = None
        self._key: str | None = None
        self._book: BookPhrases | None = None
        self._is_painted = False
        self.setAccessibleName("The page")
        self.clicked.connect(
            lambda target: self._controller.showing_refusal(lambda: self._do(target))
        )
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        binder.turned.connect(self._turned)
        self._controller.loaded.connect(self._forget_page)

    def show_live(self, page: BinderPage, result: Part | None) -> None:
        if not self._is_painted:
            return
        state = self._controller.state
        # A fight's button gives its foes' XP once the monsters have been read.
        has_monsters = bestiary_of(self._controller.campaign).is_read
        chosen = (self._controller.selected, self._controller.engine.kept, has_monsters)
        is_new_state = state is not self._buttons_as_of[0] or chosen != self._buttons_as_of[1:]
        if is_new_state:
            self._buttons, self._book, self._buttons_as_of = {}, None, (state, *chosen)
        # Whether backticks hold a line depends on who is there, and under which rules.
        names = [state.name(who) for who in (*state.characters, *state.foes)]
        pictures = [folder.pictures for folder in self._binder.folders()]
        reads = (state.saved_rolls, state.counters, names, has_monsters) if "`" in page.text else ()
        is_bare = not page.text and not self._controller.campaign.pages and not page.file
        shown, is_turned = _EMPTY if is_bare else page, self._key != page.key
        if is_turned:
            self._key, self._place = page.key, self._place or PagePosition()
        with self._binder.bookmarks.drawing(page.key) if is_turned else nullcontext():
            self.show_page(shown, (state.settings, bool(state.party()), reads, pictures))
        if is_new_state:
            self.update_hints()
        parts = (part for _, part in result.walk()) if result else ()
        self.light([(p.table, mark) for p in parts if p.page == page.key for mark in p.rows])
        self._go_to_place()

    def first_fault(self) -> str:
        lines = (target.text for target in self.paper.targets if isinstance(target, CodeSpan))
        for button in map(self._button_for, lines):
            if button and button.fault:
                return f"⚠ “{button.text[:40]}” can't run yet. {button.fault}"
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        """The first page waits for the window's first paint, since it may be long."""
        super().paintEvent(event)
        if not self._is_painted:
            QTimer.singleShot(0, self, self._begin)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._go_to_place()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        chosen = self.paper.told_words(self.textCursor())
        target = self.target_at(self.anchorAt(event.pos()))

        def fill(menu: QMenu) -> None:
            if isinstance(target, CalledRoll):
                self._fill_rollers(menu, target)
            show = partial(self._show, Handout(text=chosen))
            add_item(menu, "Show the players the selected words", show if chosen else None)
            add_item(menu, "Copy", self.copy if self.textCursor().hasSelection() else None)

        pop_up(self, fill, event.globalPos())

    def _fill_rollers(self, menu: QMenu, roll: CalledRoll) -> None:
        state = self._controller.state
        names = (None, *map(state.name, state.party()))
        lines = {f"Roll for {n or 'the whole party'}": said_by(n, roll.line) for n in names}
        if not roll.line.startswith("secret "):
            lines["Roll in secret"] = f"secret {self._line_of(roll)}"
        if save := self._save_with_foes(roll):
            add_item(menu, WITH_FOES, partial(self._ask_savers, roll, save))
        for words, line in lines.items():
            add_item(menu, words, self._rolling(line, roll.cause))
        menu.addSeparator()

    def _rolling(self, line: str, cause: Cause | None = None) -> Callable[[], object]:
        return partial(self._controller.showing_refusal, partial(self._run_line, line, cause))

    def _ask_under(self, target: Target, fill: Callable[[QMenu], object]) -> None:
        pop_up(self, fill, self.viewport().mapToGlobal(self.area_of(target).bottomLeft()))

    def _save_with_foes(self, roll: CalledRoll) -> PartyRoll | None:
        """Return the party's roll, if there are foes who could make it with them."""
        controller = self._controller
        if controller.state.foes and not self._is_trial:
            with suppress(Refusal):
                action = controller.engine.read(said_by(None, roll.line)).action
                book = rulebook(controller.state)
                if isinstance(action, PartyRoll) and foes_can_join(book, action.request):
                    return action
        return None

    def _ask_savers(self, roll: CalledRoll, save: PartyRoll) -> None:
        popup, request = popup_at(self.viewport(), self.area_of(roll)), save.request
        lit = self._controller.fighters.selected
        ticked, dc = lit if lit[1:] else (), request.target
        ask_saves(popup, self._controller, ticked, dc, request, roll.cause, secret=save.secret)

    def _phrases_in(self, text: str) -> Iterator[BookPhrase]:
        self._book = self._book or BookPhrases(self._controller.engine)
        return self._book.within(text)

    def _roller_is_in_doubt(self, roll: CalledRoll) -> bool:
        """In a fight, a foe's row or several rows may be lit while a PC's card is still chosen."""
        controller = self._controller
        lit = list(controller.fighters.selected) if controller.state.turns.order else []
        if is_for_party(roll.line):
            return False
        return bool(lit) and (lit != [controller.selected] or bool(self._save_with_foes(roll)))

    def _line_of(self, roll: CalledRoll) -> str:
        """Return the roll for the selected character, or for the party if there is none."""
        state, who = self._controller.state, self._controller.selected
        is_theirs = who in state.characters and not is_for_party(roll.line)
        return said_by(state.name(who) if is_theirs else None, roll.line)

    def _turned(self, place: PagePosition) -> None:
        self._place = place
        self._go_to_place()

    def _begin(self) -> None:
        if self._binder.page().is_at_hand():
            self._is_painted = True
            self.ready.emit()
        else:
            QTimer.singleShot(_LOOK_AGAIN_MS, self, self._begin)

    def _forget_page(self) -> None:
        self._key = None

    def _go_to_place(self) -> None:
        """Scroll to the place that is wanted, once its page is in view."""
        place, binder = self._place, self._binder
        if place and self.isVisible() and self.page and self.page.key == binder.page().key:
            self.go_to_line(
                binder.bookmarks.line(self.page.key) if place.line is None else place.line
            )
            self.mark_words(place.words)
            self._place = None
            self._scrolled()

    def _scrolled(self) -> None:
        binder = self._binder
        if self.page is binder.page() and not self._place and self.isVisible():
            binder.bookmarks.put(self.page.key, self.top_line())

    def _button_for(self, line: str) -> LineButton | None:
        key = line, self._title()
        if key not in self._buttons:
            self._buttons[key] = self._controller.page_lines.button(*key)
        return self._buttons[key]

    def _title(self) -> str:
        return self.page.title if self.page else ""

    def _tip_for(self, target: Target | tuple[Table, int]) -> str:
        match target:
            case DiceSpan(notation=line) | CodeSpan(text=line) | NoLine(text=line):
                return self._controller.page_lines.would_do(line, self._title())
            case CalledRoll() if self._roller_is_in_doubt(target):
                return "Choose who rolls"
            case PageStrike():
                return "Choose its target"
            case CalledRoll():
                would_do = self._controller.page_lines.would_do(self._line_of(target))
                return f"{would_do}\n{_OTHER_ROLLERS}"
            case TableButton(table=table, column=column):
                return f"Roll for {column} alone" if column else table_summary(table)
            case TableOptions():
                return "Roll with a modifier, for one column, or for a row that hasn't come up yet"
            case Link():
                return f"{'Roll on' if target.rolls else 'Go to'} {target.page or target.place}"
            case WebLink():
                return f"Open in your browser: {target.address[:300]}"
            case Picture() | Quote():
                return "Show this on the players' screen"
            case LargerPicture():
                return "Enlarge it, on your screen only"
            case OtherPart():
                return "This page is so long that it is shown a part at a time"
        return row_chance(*target)

    def _do(self, target: Target) -> None:
        page = self.page or self._binder.page()
        controller, binder = self._controller, self._controller.campaign.binder
        match target:
            case PageStrike(line=line) if self._is_trial:
                self._run_line(line, None)
            case PageStrike(line=line):
                fill = partial(fill_targets, self, controller, target.on(page), self._rolling(line))
                self._ask_under(target, fill)
            case DiceSpan(notation=line, may_harm=False):
                self._run_line(line, Cause(""))  # A cause without damage is never offered as any.
            case DiceSpan(notation=line, is_alternative=False) if not self._is_trial and (
                more := adding(controller, line)
            ):
                self._ask_under(target, partial(fill_adding, controller, more, self._rolling(line)))
            case DiceSpan(notation=line) | CodeSpan(text=line) | NoLine(text=line):
                self._run_line(line, None)
            case CalledRoll() if self._roller_is_in_doubt(target):
                self._ask_under(target, partial(self._fill_rollers, roll=target))
            case CalledRoll():
                self._run_line(self._line_of(target), target.cause)
                if controller.selected in controller.state.characters and not self._is_trial:
                    controller.said.emit(_OTHER_ROLLERS)
            case TableButton(table=table, column=column):
                self._roll_table(RollTable(page.key, table.name, column=column))
            case TableOptions(table=table):
                popup = popup_at(self.viewport(), self.area_of(target))
                ask_table_options(popup, Found(page, table), self._roll_table)
            case Link(rolls=True):
                if not (found := binder.linked_table(target, page)):
                    raise Refusal(f"The binder has no table at “{target.page}{target.place}”.")
                column = column_named(found.table, target.column) or ""
                times = "" if target.times == "1" else target.times
                self._roll_table(
                    RollTable(found.page.key, found.table.name, column=column, times=times)
                )
            case Link():
                self._follow(target, page)
            case WebLink(address=address):
                if QUrl(address).scheme() not in _WEB:
                    raise Refusal("Only a web or mail address is opened from a page.")
                QDesktopServices.openUrl(QUrl(address))
            case Picture(source=source):
                if path := self._binder.picture(page, source):
                    self._show(Handout(picture=read_picture(path)[1]))
            case LargerPicture(picture=picture):
                if image := load_picture(self._binder.picture(page, picture.source)):
                    _PictureDialog(self, page.title, image).show()
            case Quote():
                self._show(Handout(text=passage(target)))

    def _follow(self, link: Link, near: BinderPage) -> None:
        """Go to a page, or failing that to a heading of this one, or to a table anywhere."""
        pages = self._binder.all_pages()
        near = pages.by_key.get(near.key, near)
        if page := pages.linked_page(link.page, near):
            self._binder.turn_to(page, page.document.line_of(link.place) if link.place else None)
        elif (line := near.document.line_of(link.page)) is not None:
            self._binder.turn_to(near, line)
        elif found := pages.linked_table(link, near):
            self._binder.turn_to(found.page, found.page.document.line_of(found.table.name))
        else:
            self._no_such_page(link.page)
