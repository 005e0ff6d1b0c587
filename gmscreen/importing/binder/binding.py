"""This module builds the actions that copy files into the binder or link folders to it, and
`gmscreen bind`.
"""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice
from gmscreen.disk.atomic import real_path
from gmscreen.importing.binder.bringing import Brought, bring
from gmscreen.importing.binder.files import printable
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.play import gate
from gmscreen.play.actions import AddPages, ChangeSettings
from gmscreen.refusal import Refusal
from gmscreen.wording.binder import added_words


class BindReport(NamedTuple):
    done: list[str]
    left_out: list[str]


def copying(campaign: Campaign, file: Path, brought: Brought, now: datetime) -> AddPages:
    """Copy the pictures once the pages are sure to fit, and return the action that adds those."""
    action = AddPages(tuple(brought.pages))
    gate.decide(campaign, action, Dice(), now)
    brought.keep_pictures(file)
    return action


def unread_books(folder: LinkedFolder) -> list[str]:
    advice = "A linked folder's PDF and Word files aren't read: add a copy of it."
    return [f"{printable(book.name)} is left out. {advice}" for book in folder.books]


def linking(settings: Settings, paths: Sequence[Path]) -> ChangeSettings:
    """A folder takes the place of any linked ones that lie within it."""
    linked = [Path(folder) for folder in settings.folders]
    for path in paths:
        root = real_path(path)
        if not root.is_dir():
            raise Refusal(f"{path} isn't a folder, and only a folder can be linked.")
        if not str(root).isprintable():
            raise Refusal(f"The name of {path} holds something that isn't text.")
        if trouble := LinkedFolder(root).trouble:
            raise Refusal(trouble)
        if holder := next((other for other in linked if root.is_relative_to(other)), None):
            raise Refusal(f"{root.name} is in the binder already: {holder} is linked.")
        linked = [*(other for other in linked if not other.is_relative_to(root)), root]
    return ChangeSettings(replace(settings, folders=tuple(map(str, linked))))


def unlinking(settings: Settings, root: Path) -> ChangeSettings:
    others = tuple(folder for folder in settings.folders if Path(folder) != root)
    return ChangeSettings(replace(settings, folders=others))


def bind(
    campaign: Campaign, file: Path, paths: Sequence[Path], link: bool, now: datetime
) -> BindReport:
    if link:
        gate.perform(campaign, linking(campaign.state.settings, paths), Dice(), now)
        return BindReport(
            [f"Linked {real_path(path)}, which is read where it is." for path in paths],
            [line for path in paths for line in unread_books(LinkedFolder(path))],
        )
    count, brought = len(campaign.pages), bring(paths)
    gate.perform(campaign, copying(campaign, file, brought, now), Dice(), now)
    added = added_words(campaign.binder.pages[count : len(campaign.pages)], len(brought.pictures))
    return BindReport(list(filter(None, (added, brought.caution()))), brought.left_out)
