"""Reading a campaign file, and saying what is wrong with one and where."""

import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from gmscreen.campaign.checks import WrongValue
from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.state import State
from gmscreen.rules.refusal import Refusal
from gmscreen.storage.atomic import cause
from gmscreen.storage.file_checks import check_snapshot
from gmscreen.storage.layout import FORMAT, Layout

MAX_MEGABYTES = 500
MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {}
"""For each older format, what changes its plain JSON, in place, into the next format's."""


class Damaged(Refusal):
    """The file isn't a whole and valid campaign."""


class CampaignDocument(Snapshot, frozen=True):
    """A GM Screen campaign."""

    format: Annotated[int, Meta(ge=1)]


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]
    state: Raw = Raw(b"null")


def encode(snapshot: Snapshot) -> bytes:
    return b"".join(Layout().chunks(snapshot, remember=False))


def read(path: Path) -> Snapshot:
    return decode(read_bytes(path), path.name)


def read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            raise Refusal(f"There is no file {path}.")
        if not path.is_file():
            raise Refusal(f"{path} is a folder or a device, not a campaign file.")
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is over {MAX_MEGABYTES} MB, the limit for a campaign.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} can't be read: {cause(error)}.") from error


def decode(data: bytes, name: str = "The file") -> Snapshot:
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        return _decode(data, name)
    except WrongValue as wrong:
        fault = f"at {wrong.path}: {wrong}"
    except msgspec.ValidationError as error:
        fault = _wrong_type(data, str(error))
    except msgspec.DecodeError as error:
        fault = _wrong_syntax(data, str(error))
    except UnicodeError:
        text = data.decode(errors="replace")
        line = text.count("\n", 0, max(text.find("\ufffd"), 0)) + 1
        fault = f"at line {line}: it must be saved as UTF-8 text"
    except RecursionError:
        fault = "by its brackets: they are nested far deeper than a campaign's"
    raise Damaged(f"{name} is damaged {fault[:400].rstrip('.')}.")


def _decode(data: bytes, name: str) -> Snapshot:
    try:
        header = msgspec.json.decode(data, type=_Header)
    except msgspec.ValidationError:
        raise Damaged(
            f"{name} is damaged, or isn't a campaign: it has no “format” with a version number."
        ) from None
    if header.format > FORMAT:
        raise Refusal(
            f"{name} comes from a newer version of GM Screen (format {header.format}; this one "
            f"reads up to {FORMAT}). Update GM Screen to open it."
        )
    if header.format < FORMAT:
        plain = msgspec.json.decode(data)
        for version in range(header.format, FORMAT):
            MIGRATIONS[version](plain)
        data = msgspec.json.encode(plain)
    document = msgspec.json.decode(data, type=CampaignDocument)
    json.loads(bytes(header.state), object_pairs_hook=_refuse_repeated_keys)
    snapshot = Snapshot(document.state, document.notes, document.sessions, document.redo)
    check_snapshot(snapshot)
    return snapshot


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    """A pasted character that kept its id would silently replace the first."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise WrongValue("state", f"The key “{key}” is given twice in one place.")


def _wrong_syntax(data: bytes, message: str) -> str:
    found = re.fullmatch(r"(?:JSON is malformed: )?(.*) \(byte (\d+)\)", message)
    if found is None:
        return "at its end: it is cut short" if data.strip() else "at its start: it is empty"
    offset = int(found[2])
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    return f"at line {line}, column {column}: it isn't valid JSON ({found[1]})"


def _wrong_type(data: bytes, message: str) -> str:
    problem, _, place = message.partition(" - at ")
    place = re.sub(r"^`key` in |[`]|\$\.?", "", place)
    if place.startswith("state") and "[...]" in place:
        state = json.loads(bytes(msgspec.json.decode(data, type=_Header).state))
        place = _with_keys(place, state)
    return f"at {place or 'its top level'}: {problem}"


def _with_keys(place: str, state: Any) -> str:
    """msgspec writes `[...]` for any key. The one at fault still fails without its neighbours."""
    holder = state
    try:
        for step in re.findall(r"\[\.\.\.\]|\w+", place)[1:]:
            if step == "[...]":
                step = _key_at_fault(holder, state)
                place = place.replace("[...]", f".{step}", 1)
            holder = holder[int(step) if isinstance(holder, list) else step]
    except (LookupError, TypeError):
        pass
    return place


def _key_at_fault(holder: dict[str, Any], state: Any) -> str:
    def complaint() -> str:
        try:
            msgspec.convert(state, State)
        except msgspec.ValidationError as error:
            return str(error)
        return ""

    wanted = complaint()
    for key, value in list(holder.items()):
        holder.clear()
        holder[key] = value
        if complaint() == wanted:
            return key
    raise LookupError
