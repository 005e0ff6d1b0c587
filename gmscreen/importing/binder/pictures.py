"""This module decides which pictures a page may show, and keeps copies of them beside
the campaign.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.disk.atomic import file_chunks, real_path, refusing, write_file
from gmscreen.disk.folders import data_folder
from gmscreen.disk.names import safe_name
from gmscreen.refusal import Refusal
from gmscreen.text import folded

FOLDER = "GM Screen pictures"
"""Campaigns in one folder share it, so a campaign that is renamed or copied keeps its pictures."""
MOST_BYTES = 30_000_000
_LONGEST_NAME = 300


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_ENDINGS


def kept_picture(source: str, campaign_file: Path) -> Path | None:
    """Find a picture for a page of the campaign, which may show only what was copied for it."""
    folders = (campaign_file.parent / FOLDER, _spares())
    return next(filter(None, (picture_within(source, one, one, {}) for one in folders)), None)


def picture_within(
    source: str, beside: Path, root: Path, by_name: Mapping[str, Path]
) -> Path | None:
    """Find a picture from the page's folder, from the root, or by its name, as Obsidian does.

    Nothing outside the root is even looked at, since on Windows a path can reach over the network.
    """
    if re.search(r"[:\x00-\x1f]|^[/\\]{2}", source) or not is_picture(Path(source)):
        return None
    relative = source.replace("\\", "/").lstrip("/")
    named = by_name.get(folded(relative.rpartition("/")[2]))
    for path in (beside / relative, root / relative, *([named] if named else [])):
        is_inside = Path(os.path.normpath(path)).is_relative_to(os.path.normpath(root))
        if is_inside and real_path(path).is_relative_to(real_path(root)) and os.path.isfile(path):  # noqa: PTH113
            return path
    return None


def read_picture(path: Path) -> tuple[str, bytes]:
    """Return the name for its copy, which differs wherever the contents do, and its contents."""
    with refusing(f"{path.name} can't be opened"), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"A picture can be {MOST_BYTES // 10**6} MB at most: {path.name} is larger.")
    return copy_name(path, data), data


def copy_name(path: Path, data: bytes) -> str:
    stem = re.sub(r"\W+", "-", safe_name(path.stem))[:40]
    return f"{stem}-{sha256(data).hexdigest()[:8]}{path.suffix.lower()}"


def keep_picture(name: str, data: bytes, campaign_file: Path) -> None:
    with refusing("The picture couldn't be copied beside the campaign"):
        _write_if_missing(campaign_file.parent / FOLDER / name, [data])
    with suppress(OSError):
        _write_if_missing(_spares() / name, [data])


def back_up(campaign_file: Path) -> None:
    """Make a spare of each picture that has none, such as those from another computer."""
    with suppress(OSError):
        for picture in (campaign_file.parent / FOLDER).iterdir():
            # Only a name that stands for the contents is safe to share among all campaigns.
            if is_picture(picture) and re.search(r"-[0-9a-f]{8}$", picture.stem):
                _write_if_missing(_spares() / picture.name, file_chunks(picture))


def take_along(old_file: Path, new_file: Path) -> None:
    """Copy beside the new file each picture that it names, in a page or in what Undo restores."""
    endings = "|".join(map(re.escape, PICTURE_ENDINGS)).encode()
    with refusing(f"{new_file.name} is saved, but its pictures can't be copied beside it"):
        data = new_file.read_bytes()
        ends = (found.end() for found in re.finditer(endings, data, re.IGNORECASE))
        mentions = b"\n".join({data[max(0, end - _LONGEST_NAME) : end] for end in ends})
        named = unquote(mentions.decode(errors="replace"))
        for folder in (old_file.parent / FOLDER, _spares()):
            for picture in folder.rglob("*"):
                name = picture.relative_to(folder).as_posix()
                if name in named and picture_within(name, folder, folder, {}):
                    _write_if_missing(new_file.parent / FOLDER / name, file_chunks(picture))


def _spares() -> Path:
    """Like backups, these outlive the campaign's own disk, and serve it wherever it is moved."""
    return data_folder() / "pictures"


def _write_if_missing(path: Path, chunks: Iterable[bytes]) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, chunks)
