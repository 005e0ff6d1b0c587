"""This module shows whether the open campaign is saved, and the GM's choices when it isn't."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from gmscreen.campaign.history import Campaign
from gmscreen.disk.names import unused_path
from gmscreen.model.controller import Controller
from gmscreen.model.saver import Saver
from gmscreen.storage import campaign_file
from gmscreen.storage.store import ChangedElsewhere, Store
from gmscreen.ui.files.banner import Banner, Choices
from gmscreen.ui.widgets import Label


class SaveIndicator(QObject):
    """This is shown for as long as its saver lives."""

    def __init__(
        self,
        saver: Saver,
        controller: Controller,
        status: Label,
        banner: Banner,
        save_elsewhere: Callable[[Campaign], None],
        play: Callable[[Store, Campaign], None],
    ) -> None:
        super().__init__(saver)
        self._saver, self._controller, self._play = saver, controller, play
        self._status, self._banner = status, banner
        self._elsewhere: Choices = {"Save elsewhere…": lambda: save_elsewhere(saver.campaign)}
        self._typing = False
        controller.typing.connect(self._show_typing)
        saver.changed.connect(self._show)
        saver.put_back.connect(self._tell_put_back)
        self._show()

    def end(self) -> None:
        self._controller.typing.disconnect(self._show_typing)
        self._status.show_text("")
        self._banner.saving.clear()

    def _show_typing(self, typing: bool) -> None:
        self._typing = typing
        self._show()

    def _show(self) -> None:
        problem = self._saver.problem
        if problem is None:
            saved = self._saver.is_saved and not self._typing
            self._status.show_text("✓ Saved" if saved else "Saving…", "muted")
            self._banner.saving.clear()
            return
        self._status.show_text("✗ Not saved", "failure")
        advice, choices = "You can play on, and GM Screen keeps trying.", self._elsewhere
        if isinstance(problem, ChangedElsewhere):
            advice = "Which version do you want to play on with? The other is kept beside it."
            choices = {
                "This window's": lambda: self._banner.telling(self._keep_ours),
                "The file's": lambda: self._banner.telling(self._take_theirs),
                **choices,
            }
        self._banner.saving.say(f"✗ Not saved. {problem} {advice}", choices)

    def _tell_put_back(self) -> None:
        text = (
            f"{self._saver.store.path.name} was deleted, moved or renamed, so GM Screen has put it "
            "back with all your play. Use Save elsewhere to play on in another file."
        )
        self._banner.tell(text, self._elsewhere, "accent")

    def _keep_ours(self) -> None:
        self._saver.require_idle()
        kept = self._saver.store.set_aside("other version")
        self._saver.flush()
        self._banner.tell(f"The other version is kept as {kept}", ink="accent")

    def _take_theirs(self) -> None:
        saver, path = self._saver, self._saver.store.path
        self._controller.finish_typing.emit()
        saver.flush()
        saver.require_idle()
        campaign_file.read(path)  # If it is damaged, say so before anything is written.
        with Store(unused_path(path.parent, f"{path.stem} (my version)")) as ours:
            ours.create(saver.campaign.snapshot())
        saver.drop_rescue()
        self._play(saver.store, Campaign(saver.store.load()))
        kept = f"This window's version is kept as {ours.path}"
        self._banner.tell(" ".join((*saver.store.notices, kept)), ink="accent")
