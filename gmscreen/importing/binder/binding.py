"""The actions that copy files into the binder or link folders to it, and `gmscreen bind`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice
from gmscreen.disk.atomic import real_path
from gmscreen.importing.binder.bringing import bring
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.play import gate
from gmscreen.play.actions import AddPages, ChangeSettings
from gmscreen.refusal import Refusal
from gmscreen.wording.binder import added_words


def copying(
    campaign: Campaign, file: Path, paths: Sequence[Path], now: datetime
) -> tuple[AddPages, str]:
    """With a caution, if any. Pictures are copied once the pages are sure to fit."""
    brought = bring(paths)
    action = AddPages(tuple(brought.pages))
    gate.decide(campaign, action, Dice(), now)
    brought.keep_pictures(file)
    return action, brought.caution()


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
) -> list[str]:
    """What to tell the GM."""
    if link:
        gate.perform(campaign, linking(campaign.state.settings, paths), Dice(), now)
        return [f"Linked {real_path(path)}, which is read where it is." for path in paths]
    count = len(campaign.pages)
    action, caution = copying(campaign, file, paths, now)
    gate.perform(campaign, action, Dice(), now)
    added = added_words(campaign.binder.pages[count : len(campaign.pages)])
    return [added, caution] if caution else [added]
