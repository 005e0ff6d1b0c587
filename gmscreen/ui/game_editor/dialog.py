"""This module builds the game editor, in which the GM picks a game, changes it, and uses it in the
campaign.
"""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.state import Settings, State
from gmscreen.engine.game_examples import checked_game
from gmscreen.games import registry
from gmscreen.games.files.faults import Faulty
from gmscreen.games.files.reading import read_game
from gmscreen.importing.game_files import read_game_text, write_game_text
from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.play.actions import ChangeSettings
from gmscreen.refusal import Refusal
from gmscreen.text import counted, listed
from gmscreen.ui.game_editor.source import Source
from gmscreen.ui.game_editor.trial import Trial
from gmscreen.ui.help import show_manual
from gmscreen.ui.party_files.chooser import choose, showing_refusal
from gmscreen.ui.widgets import Button, ComboBox, Dialog, Label, QuietButton, column, escaped, row

_DRAFT, _DRAFT_OF = "game-draft", "game-draft-of"
_DRAFT_LABEL = "Your unfinished draft"
_KINDS = ("Game files (*.toml)", "All files (*)")
_PAUSE_MS = 350


class GameEditor(Dialog):
    """What was typed and not used is kept as a draft, and is there when it is next opened."""

    def __init__(self, owner: QWidget, controller: Controller) -> None:
        super().__init__(owner, "Game editor", "Use in this campaign")
        self._controller, self._settings = controller, controller.state.settings
        self._held = ""
        """The name of the campaign's own game, if that is what is being changed."""
        self._at_first = self._name = ""
        self._is_the_draft = False
        self._starts: list[tuple[str, str]] = []
        self.start = ComboBox("Start from")
        self.source, self.trial = Source(), Trial(controller)
        self.alone = QCheckBox()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        buttons = (
            Button("Open…", lambda: choose(self, "Open a game file", _KINDS, self.open_file)),
            Button("Export…", self._choose_export, "Save it as a file, to share"),
        )
        helping = QuietButton("How to write one", lambda: show_manual(self, "games"))
        helping.ink = "accent"
        top = row(Label("Start from"), self.start, *buttons, None, helping, gap=8)
        sides = row(self.source, self.trial, gap=14)
        sides.setStretch(0, 1)
        body = column(top, sides, self.alone, gap=8)
        body.setStretch(1, 1)
        self.set_body(body, width=1180, height=590)
        self.alone.hide()
        self._offer_starts()
        self.start.activated.connect(lambda index: self._begin(*self._starts[index]))
        self._pause.timeout.connect(self.check)
        self._pause.timeout.connect(self._keep_draft)
        controller.finish_typing.connect(self._keep_draft)
        self.source.editor.textChanged.connect(self._pause.start)
        self._begin(*self._starts[0])
        self.source.editor.setFocus()

    def open_file(self, path: Path) -> None:
        def load() -> None:
            self._begin("", read_game_text(path))
            self._offer_starts((path.name, "", self._at_first))

        showing_refusal(self, "Open a game file", load)

    def check(self) -> None:
        self._pause.stop()
        self.message.hide()
        text = self.source.editor.text()
        try:
            game = read_game(text)
        except Faulty as faulty:
            self.source.show_faults(faulty.faults, "")
            return
        name = self._held or registry.name_for(self._settings, game.title)
        self.trial.play(name, text)
        self._offer_to_stand_alone(name, text)
        try:
            checked_game(name, text)
        except Faulty as faulty:
            self.source.show_faults(faulty.faults, "")
        else:
            passed = (
                f", and {counted(len(game.examples), 'example')} passed" if game.examples else ""
            )
            self.source.show_faults((), f"No mistakes{passed}.")

    def apply(self) -> None:
        self.check()
        text = self.source.editor.text()
        read_game(text)
        settings = self._beside_the_others(self._name, text)
        if self.alone.isChecked():
            settings = registry.with_game(settings, self._name)
        self._controller.attempt(ChangeSettings(settings))
        self._at_first = text
        if self._is_the_draft or self.start.currentData() == _DRAFT_LABEL:
            preferences.forget(_DRAFT)

    def done(self, result: int) -> None:
        self._pause.stop()
        self._keep_draft()
        super().done(result)

    def _beside_the_others(self, name: str, text: str) -> Settings:
        settings = registry.with_file(self._controller.state.settings, name, text)
        return registry.switched(settings, name, True)

    def _offer_to_stand_alone(self, name: str, text: str) -> None:
        self._name = name
        others = [
            r.title for r in registry.rulebook(self._controller.state).games if r.name != name
        ]
        label = f"Switch off {listed(others)}"
        try:
            registry.rulebook(State(self._beside_the_others(name, text))).require_no_clash()
            self.alone.setChecked(
                self.alone.isChecked() and self.alone.isEnabled() and bool(others)
            )
            self.alone.setEnabled(True)
        except Refusal:
            label += ", as the games use the same words"
            self.alone.setChecked(True)
            self.alone.setEnabled(False)
        self.alone.setText(escaped(f"{label}. The sheets keep their numbers."))
        self.alone.setVisible(bool(others))

    def _offer_starts(self, *first: tuple[str, str, str]) -> None:
        """Each is its label, the campaign's name for it if it has one, and its text."""
        settings, starts = self._settings, list(first)
        campaign, _, held = preferences.text(_DRAFT_OF).partition(" ")
        if draft := preferences.text(_DRAFT):
            is_ours = campaign == self._controller.campaign.id and held in settings.games
            starts.append((_DRAFT_LABEL, held if is_ours else "", draft))
        own = sorted(settings.games.items(), key=lambda game: game[0] not in settings.rules)
        starts += [(f"This campaign's {read_game(text).title}", name, text) for name, text in own]
        starts.append(("A small new game", "", registry.shipped_text("starter")))
        texts = map(registry.shipped_text, registry.FILES)
        starts += [(f"A copy of {read_game(text).title}", "", text) for text in texts]
        self._starts = [(held, text) for _, held, text in starts]
        self.start.offer(((label, label) for label, _, _ in starts), starts[0][0])

    def _begin(self, held: str, text: str) -> None:
        """Undo in the editor brings back the text that was there."""
        self._keep_draft()
        is_first = not self._at_first
        self._held, self._at_first, self._is_the_draft = held, text, False
        editor = self.source.editor
        if is_first:
            editor.setPlainText(text)
        else:
            editor.replace_text(text)
            editor.moveCursor(QTextCursor.MoveOperation.Start)
        self.check()

    def _keep_draft(self) -> None:
        if (text := self.source.editor.text()) != self._at_first:
            self._is_the_draft = True
            preferences.put(_DRAFT, text)
            preferences.put(_DRAFT_OF, f"{self._controller.campaign.id} {self._held}")

    def _choose_export(self) -> None:
        def write(path: Path) -> None:
            write_game_text(path, self.source.editor.text())
            self._controller.said.emit(f"Wrote the game to {path}.")

        def chosen(path: Path) -> None:
            showing_refusal(self, "Export the game", lambda: write(path))

        choose(self, "Export the game", _KINDS, chosen, save_as=f"{self._name or 'game'}.toml")
