"""This module builds Add foes, where the GM chooses monsters, pastes a stat block, or
makes a foe by hand.
"""

import re
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QMenu, QWidget

from gmscreen.binder.limits import MAX_PAGE
from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.monsters.pasted import as_page
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.writing import literal
from gmscreen.disk.atomic import refusing
from gmscreen.engine.foe_choices import FoeChoice, split_block, split_count
from gmscreen.engine.keeping_monsters import keeping
from gmscreen.importing.binder.converters import page_text
from gmscreen.importing.binder.records import records_page
from gmscreen.importing.binder.shared_monsters import choose_shared_folder, shared_folder
from gmscreen.model.controller import Controller
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import JoinFight, Newcomers, Traits
from gmscreen.play.fights.experience import xp_sum
from gmscreen.play.handlers.pages import unused_title
from gmscreen.refusal import Refusal
from gmscreen.text import checked_text, dotted
from gmscreen.ui.fight.foe_form import FoeForm
from gmscreen.ui.monsters.picker import MonsterPicker
from gmscreen.ui.widgets import (
    Dialog,
    Label,
    MenuButton,
    QuietButton,
    add_item,
    column,
    discard,
    row,
)
from gmscreen.wording.fights.monsters import foes_words, xp_words

_NO_BLOCK = "That holds no stat block: a monster needs at least its armour and its hit points."
_PLAIN_PLURAL = re.compile("(?<=[b-df-hk-nrtw])s$")
"""This matches the ending of `bandits`, but not of `cyclops` or `wolves`."""


class AddFoesDialog(Dialog):
    """It brings the party too, if there is no fight yet."""

    def __init__(
        self, parent: QWidget, controller: Controller, chosen: FoundMonster | None = None
    ) -> None:
        super().__init__(parent, "Add foes", "Add")
        self._controller = controller
        self._pasted: list[BinderPage] = []
        self._changing: FoeChoice | None = None
        self.form: FoeForm | None = None
        self.picker = MonsterPicker(controller.campaign)
        self.picker.changed.connect(self._show_choice)
        self.picker.pasted.connect(self._read_pasted)
        self.total = Label(bold=True, elide=True)
        self.hidden = QCheckBox("Secret from the players")
        self.hidden.setChecked(controller.engine.secret)
        self.hidden.setEnabled(not controller.engine.secret)
        self.by_hand = QuietButton("Make one by hand", self._open_form)
        self.change = QuietButton("Change its numbers", self._change_current)
        paste = QuietButton(
            "Paste a block", lambda: self._read_pasted(QApplication.clipboard().text())
        )
        folder = MenuButton("Folder", self._fill_folder_menu, "Monsters for every campaign")
        self._choosing = QWidget()
        tools = row(self.by_hand, paste, self.change, None, folder, gap=2)
        foot = row(self.total, self.hidden, gap=8)
        foot.setStretch(0, 1)
        self._choosing.setLayout(column(self.picker, tools, foot, gap=6))
        self.keep = QCheckBox("Keep it as a monster, on a page of the binder")
        self._making, self._form_place = QWidget(), column()
        back = QuietButton("Monsters", self._close_form, icon="left")
        self._making.setLayout(column(row(back, None), self._form_place, self.keep, gap=6))
        self._making.hide()
        self.set_body(column(self._choosing, self._making), 640, 440)
        if chosen:
            self.picker.offer([FoeChoice(controller.campaign, chosen.monster.name, chosen)])
        self._show_choice()
        self.picker.setFocus()

    def accept(self) -> None:
        """Enter on a name that fits no monster goes on to the form, with that name."""
        self.picker.finish_reading()
        typed = self.picker.search.text().strip()
        if self.form or self.picker.current() or not typed:
            super().accept()
        elif block := split_block(typed):
            name, count = split_count(block[0])
            self._read_pasted(f"## {literal(name or 'Monster')}\n{block[1]}", count)
        else:
            self._open_form()

    def apply(self) -> None:
        controller = self._controller
        groups, pages = self._chosen(), self._pasted_pages()
        if self.form:
            made = self.form.newcomers()
            if self.keep.isChecked():
                kept = keeping(controller.campaign, made.kind, made.traits)
                pages.append(kept.page)
                made = replace(made, traits=kept.link.over(made.traits))
            groups.append(_as_given(made))
        if not groups:
            raise Refusal("Choose a monster, or make a foe by hand.")
        party = () if controller.state.turns.order else tuple(controller.state.party())
        fight = JoinFight(party, tuple(groups))
        if pages:
            controller.engine.try_out(fight)
            controller.attempt(AddPages(tuple(pages)))
        controller.attempt(fight)

    def _chosen(self) -> list[Newcomers]:
        chosen = (pair for pair in self.picker.chosen() if pair[0] is not self._changing)
        return [_as_given(self._as_ticked(Newcomers(c.name, n, c.traits))) for c, n in chosen]

    def _as_ticked(self, group: Newcomers) -> Newcomers:
        return replace(group, traits=replace(group.traits, hidden=self.hidden.isChecked()))

    def _pasted_pages(self) -> list[tuple[str, str]]:
        """Return what was pasted, but not a block that was taken off the list again."""
        sources = (
            choice.source for choice in (*dict(self.picker.chosen()), self._changing) if choice
        )
        wanted = {source.page for source in sources if isinstance(source, FoundMonster)}
        return [(page.title, page.text) for page in self._pasted if page in wanted]

    def _show_choice(self) -> None:
        chosen = self.picker.chosen()
        xp = xp_sum((choice.name, choice.xp, count) for choice, count in chosen)
        names = foes_words(Newcomers(choice.title, count) for choice, count in chosen)
        self.total.show_text(dotted(names, xp_words(xp)) or " ")
        self.change.setEnabled(self.picker.current() is not None)
        self.message.hide()

    def _read_pasted(self, text: str, count: int | str = 1) -> None:
        try:
            title = split_count(self.picker.search.text())[0] or "Monster"
            text = _as_markdown(title, text)
            monsters = read_monsters(title, text)
            if not monsters:
                raise Refusal(_NO_BLOCK)
        except Refusal as refusal:
            self.message.show_text(f"✗ {refusal}")
            self.message.show()
            return
        title = self._unused_title("Monsters" if monsters[1:] else monsters[0].name)
        page = BinderPage(f"pasted {len(self._pasted)}", title, partial(str, text))
        self._pasted.append(page)
        choice = partial(FoeChoice, self._controller.campaign)
        self.picker.offer([choice(m.name, FoundMonster(page, m)) for m in page.monsters], count)
        self.picker.setFocus()

    def _unused_title(self, wanted: str) -> str:
        pages = (*self._controller.campaign.binder.pages, *self._pasted)
        return unused_title(wanted, {page.folded_title for page in pages})

    def _change_current(self) -> None:
        if choice := self.picker.current():
            count = next((n for one, n in self.picker.chosen() if one.key == choice.key), 1)
            self._changing = choice
            self._show_form(Newcomers(choice.name, count, choice.traits))

    def _open_form(self) -> None:
        self._changing = self.picker.current() if self.picker.search.text() else None
        name, count = split_count(self.picker.search.text())
        self._show_form(Newcomers(name if count == 1 else _PLAIN_PLURAL.sub("", name), count))

    def _show_form(self, given: Newcomers) -> None:
        self.form = FoeForm(self._controller.state, self._as_ticked(given))
        self._form_place.addWidget(self.form)
        # The form holds only numbers, so keeping a book's monster would lose its traits and spells.
        has_block = bool(dict(given.traits.details).get("block"))
        self.keep.setChecked(self.keep.isChecked() and not has_block)
        self.keep.setHidden(has_block)
        self._choosing.hide()
        self._making.show()
        self.form.setFocus()

    def _close_form(self) -> None:
        if self.form:
            discard(self.form)
        self.form, self._changing = None, None
        self._making.hide()
        self._choosing.show()
        self.picker.setFocus()

    def _fill_folder_menu(self, menu: QMenu) -> None:
        add_item(menu, f"Every campaign has the monsters in {shared_folder()}")
        add_item(menu, "Open that folder", partial(self._controller.showing_refusal, _open_folder))
        add_item(menu, "Choose another folder…", self._choose_folder)

    def _choose_folder(self) -> None:
        folder = QFileDialog.getExistingDirectory(self, "A folder of monsters for every campaign")
        if folder and self._controller.showing_refusal(partial(choose_shared_folder, Path(folder))):
            self._controller.campaign.shelf.forget_bestiary()
            self.picker.follow_reading()


def _as_given(group: Newcomers) -> Newcomers:
    """Keep the group from taking numbers from another block that happens to have its name."""
    return replace(group, traits=group.traits.over(Traits(details=(("block", None),))))


def _as_markdown(title: str, pasted: str) -> str:
    text = checked_text(page_text(pasted), "A paste", MAX_PAGE)
    is_json = re.match(r'\s*(?:\[\s*)?\{\s*"', text)
    return records_page(text, ".json")[0] if is_json else as_page(title, text)


def _open_folder() -> None:
    with refusing("The folder of monsters can't be made"):
        shared_folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(shared_folder())))
