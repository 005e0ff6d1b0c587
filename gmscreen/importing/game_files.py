"""This module reads and writes a game file, to share it."""

from pathlib import Path

from gmscreen.disk.atomic import cause, write_file
from gmscreen.importing.grids import decode
from gmscreen.refusal import Refusal

_MAX_BYTES = 200_000


def read_game_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} can't be read: {cause(error)}.") from error
    if len(data) > _MAX_BYTES:
        raise Refusal(f"{path.name} is far too large for a game file.")
    try:
        return decode(data)[0].replace("\r\n", "\n").replace("\r", "\n")
    except Refusal:
        raise Refusal(f"{path.name} isn't a game file, which is plain text.") from None


def write_game_text(path: Path, text: str) -> None:
    try:
        write_file(path, [text.encode()])
    except OSError as error:
        raise Refusal(f"{path} can't be written: {cause(error)}.") from error
