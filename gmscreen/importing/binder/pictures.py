"""Which pictures a page may show, and keeping copies of them beside the campaign."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.disk.atomic import real_path, refusing, write_file
from gmscreen.disk.names import safe_name
from gmscreen.refusal import Refusal
from gmscreen.text import folded

FOLDER = "GM Screen pictures"
"""Campaigns in one folder share it, so a campaign that is renamed or copied keeps its pictures."""
MOST_BYTES = 30_000_000


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_ENDINGS


def kept_picture(source: str, campaign_file: Path) -> Path | None:
    """For a page of the campaign, which may show only what has been copied for it."""
    folder = campaign_file.parent / FOLDER
    return picture_within(source, folder, folder, {})


def picture_within(
    source: str, beside: Path, root: Path, by_name: Mapping[str, Path]
) -> Path | None:
    """From the page's folder or the root, or by its name alone, as Obsidian finds it. Nothing
    outside the root is so much as looked at: on Windows a path can reach over the network."""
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
    """With the name that its copy has, which differs wherever the contents do."""
    with refusing(f"{path.name} can't be opened"), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"A picture can be {MOST_BYTES // 10**6} MB at most: {path.name} is larger.")
    return copy_name(path, data), data


def copy_name(path: Path, data: bytes) -> str:
    stem = re.sub(r"\W+", "-", safe_name(path.stem))[:40]
    return f"{stem}-{sha256(data).hexdigest()[:8]}{path.suffix.lower()}"


def keep_picture(name: str, data: bytes, campaign_file: Path) -> None:
    folder = campaign_file.parent / FOLDER
    with refusing("The picture couldn't be copied beside the campaign"):
        folder.mkdir(exist_ok=True)
        if not (folder / name).exists():
            write_file(folder / name, [data])
