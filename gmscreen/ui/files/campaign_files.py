"""This module keeps the campaign that the window has open, and tells the GM about its file."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from gmscreen.campaign.history import Campaign, new_id
from gmscreen.disk.atomic import real_path, refusing
from gmscreen.disk.folders import campaigns_folder, data_folder
from gmscreen.disk.names import safe_name, unused_path
from gmscreen.importing.binder import pictures
from gmscreen.model.controller import Controller
from gmscreen.model.saver import Saver
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.backups import Backup, Backups
from gmscreen.storage.store import Store
from gmscreen.ui.files import questions, recent
from gmscreen.ui.files.banner import Banner, Choices
from gmscreen.ui.files.standing import SaveIndicator
from gmscreen.ui.widgets import Label, set_tip


class CampaignFiles(QObject):
    path_changed = Signal()

    def __init__(self, window: QMainWindow, controller: Controller) -> None:
        super().__init__(window)
        self._window, self._controller = window, controller
        self._saver: Saver | None = None
        self.banner = Banner()
        self.tell = self.banner.tell
        self.status = Label(ink="muted")
        self._standing: SaveIndicator | None = None
        self._unplayed: Path | None = None
        """The open sample's file, until the GM does something in it."""
        controller.changed.connect(self._note_play)
        controller.changed.connect(self.save_soon)

    @property
    def path(self) -> Path | None:
        return self._saver.store.path if self._saver else None

    @property
    def is_sample(self) -> bool:
        return self.path is not None and self.path.parent == _samples_folder()

    def name_in_a_list(self, path: Path) -> str:
        where = "a sample that you played in" if path.parent == _samples_folder() else path.parent
        return f"{path.stem}  ({where})"

    def recent(self) -> list[Path]:
        return list(filter(os.path.isfile, recent.paths()))

    def open(self, path: Path) -> bool:
        if real_path(path) == self.path:
            return True
        try:
            return self._switch(Store(path), lambda store: Campaign(store.load()))
        except campaign_file.Damaged as damage:
            self._offer_backup(path, f"{damage} It is left as it is.")
        except Refusal as refusal:
            if os.path.lexists(path):
                self.tell(f"✗ {refusal}", {"Try again": lambda: self.open(path)})
            else:
                self._offer_backup(path, str(refusal))
        return False

    def open_last(self) -> bool:
        return any(self.open(path) for path in recent.paths()[:1])

    def choose_and_open(self) -> None:
        if path := questions.which_file(self._window, self._folder()):
            self.open(path)

    def create(self, campaign: Campaign, folder: Path | None = None) -> bool:
        folder = folder or campaigns_folder()
        campaign.id = new_id()  # Or every try of one sample would share its backups.

        def write(store: Store) -> Campaign:
            with refusing(f"{folder} can't be made"):
                folder.mkdir(parents=True, exist_ok=True)
            store.create(campaign.snapshot())
            return campaign

        try:
            path = unused_path(folder, safe_name(campaign.state.settings.name))
            return self._switch(Store(path), write)
        except Refusal as refusal:
            self.tell(f"✗ {refusal}", {"Save elsewhere…": lambda: self._save_elsewhere(campaign)})
            return False

    def try_sample(self, campaign: Campaign) -> None:
        """Play it in a folder apart. It leaves no trace unless the GM plays in it or keeps it."""
        if self.create(campaign, _samples_folder()) and self.path:
            self._unplayed = self.path

    def keep_sample(self) -> None:
        tried = self.path
        if tried and self.create(self._controller.campaign):
            recent.forget(tried)
            self._discard(tried)
            self._controller.said.emit(f"The sample is now yours, as {self.path}.")

    def _note_play(self) -> None:
        if self._unplayed:
            recent.remember(self._unplayed)
            self._unplayed = None

    def _discard(self, sample: Path) -> None:
        with suppress(OSError):
            sample.unlink()

    def save_copy(self) -> None:
        if self.path is None:
            return
        self._controller.finish_typing.emit()
        suggestion = unused_path(self._folder(), f"{self.path.stem} (copy)")
        if path := questions.where_to_save(self._window, "Save a copy", suggestion):
            self.banner.telling(lambda: self._write_copy(path))

    def restore_backup(self) -> None:
        if self.path:
            self._choose_backup(self.path)

    def save_soon(self, *_: object) -> None:
        if self._saver:
            self._saver.touch()

    def save_now(self) -> bool:
        """Save without asking anything.

        If the file can't be saved, the play is left in a backup.
        """
        self._controller.finish_typing.emit()
        return self._saver is None or self._saver.flush()

    def secure(self) -> bool:
        """Save and back up without asking anything, as the evening may be over."""
        saved = self.save_now()
        if self._saver:
            self._saver.back_up_evening()
            pictures.back_up(self._saver.store.path)
        return saved

    def may_leave(self) -> bool:
        """Save and back up, and warn if the save fails."""
        while not self.secure() and (saver := self._saver):
            kept = (
                "It is kept among this campaign's backups." if saver.rescue else "It will be lost."
            )
            text = f"{saver.problem}\n\nYour latest play isn't in the file. {kept}"
            answer = questions.leave_unsaved(self._window, text)
            if answer != "elsewhere":
                return answer == "leave"
            self._save_elsewhere(saver.campaign)
        return True

    def close(self, request: bool = True) -> bool:
        """False means that the GM wants the campaign to stay open."""
        if not request:
            self.secure()
        elif not self.may_leave():
            return False
        self._use(None)
        return True

    def _folder(self) -> Path:
        folders = (path.parent for path in recent.paths() if path.parent != _samples_folder())
        return next(filter(os.path.isdir, folders), Path.home())

    def _switch(self, store: Store, get: Callable[[Store], Campaign], leave: bool = True) -> bool:
        """The open campaign stays open until the next is safely in hand."""
        try:
            if leave and not self.may_leave():
                return False
            campaign = get(store)
        except BaseException:
            store.close()
            raise
        self._play(store, campaign)
        self._tell_notices(store)
        return True

    def _play(self, store: Store, campaign: Campaign) -> None:
        self._use(store, campaign)
        if not self.is_sample or store.path in recent.paths():
            recent.remember(store.path)
        self.banner.news.clear()
        if campaign is not self._controller.campaign:
            self._controller.load(campaign)

    def _tell_notices(self, store: Store) -> None:
        notices = list(store.notices)
        choices: Choices = {}
        if backup := store.missing_play:
            notices.append(backup.missing_words())
            choices = self._ways_to_restore(store.path, backup)
        if notices:
            self.tell(" ".join(notices), choices, "accent")

    def _use(self, store: Store | None, campaign: Campaign | None = None) -> None:
        if (old := self._saver) and self._standing:
            old.stop()
            old.deleteLater()
            self._standing.end()
            if old.store is not store:
                old.store.close()
                if self._unplayed:
                    self._discard(self._unplayed)
                    self._unplayed = None
        self._saver = self._standing = None
        if store and campaign:
            self._saver = saver = Saver(store, campaign, self)
            self._standing = SaveIndicator(
                saver, self._controller, self.status, self.banner, self._save_elsewhere, self._play
            )
        set_tip(self.status, str(self.path or ""))
        self.path_changed.emit()

    def _write_copy(self, path: Path) -> None:
        if real_path(path) == self.path:
            raise Refusal("That is the open campaign itself: give the copy another name.")
        with Store(path) as store:
            store.replace(self._controller.campaign.snapshot())
        pictures.take_along(self.path or path, store.path)
        self._controller.said.emit(f"Saved a copy as {path}.")

    def _save_elsewhere(self, campaign: Campaign) -> None:
        """Play goes on in the new file."""
        suggestion = unused_path(Path.home(), safe_name(campaign.state.settings.name))
        path = questions.where_to_save(self._window, "Save elsewhere", suggestion)
        old = self._saver if self._saver and self._saver.campaign is campaign else None

        def write(store: Store) -> Campaign:
            store.replace(campaign.snapshot())
            if old:
                old.drop_rescue()
            return campaign

        def move(path: Path) -> None:
            if self._switch(Store(path), write, leave=old is None):
                pictures.take_along(old.store.path if old else path, real_path(path))

        if path and old and real_path(path) == self.path:
            old.flush()
        elif path:
            self.banner.telling(lambda: move(path))

    def _offer_backup(self, path: Path, fault: str) -> None:
        text, again = f"✗ {fault}", {"Try again": lambda: self.open(path)}
        if (backup := Backups(path).newest_good()) is None:
            self.tell(f"{text} It has no backup.", again)
            return
        choices = {**self._ways_to_restore(path, backup), **again}
        self.tell(f"{text} Its newest good backup is from {backup.date_words()}.", choices)

    def _ways_to_restore(self, path: Path, backup: Backup) -> Choices:
        return {
            "Restore it": lambda: self.banner.telling(lambda: self._restore(path, backup.path)),
            "Other backups…": lambda: self._choose_backup(path),
        }

    def _choose_backup(self, path: Path) -> None:
        from gmscreen.ui.files.restore_dialog import RestoreDialog

        backups = self._saver.store.backups if self._saver and self.path == path else Backups(path)
        RestoreDialog(self._window, backups, lambda one: self._restore(path, one)).open()

    def _restore(self, path: Path, backup: Path) -> None:
        campaign = Campaign(campaign_file.read(backup))
        kept: list[Path] = []

        def over_damage(store: Store) -> Campaign:
            if os.path.lexists(path):
                kept.append(store.set_aside("damaged"))
            store.save(campaign.snapshot())
            return campaign

        if (saver := self._saver) and real_path(path) == self.path:
            if not self.save_now() and not saver.rescue:
                raise Refusal(f"{saver.problem} Restoring now would lose your latest play.")
            saver.require_idle()
            saver.store.replace(campaign.snapshot())
            self._play(saver.store, campaign)
            self._controller.said.emit("Restored. What it replaced is among the backups.")
        elif self._switch(Store(path), over_damage):
            aside = f" The damaged file is kept as {kept[0]}" if kept else ""
            self.tell(f"Restored.{aside}", ink="accent")
        else:
            return
        pictures.take_along(path, real_path(path))


def _samples_folder() -> Path:
    return real_path(data_folder() / "samples")
