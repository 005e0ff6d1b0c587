"""This module reads a campaign file, or says what is wrong with it and where."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.state import State
from gmscreen.disk.atomic import patiently, refusing
from gmscreen.play.checks import WrongValue
from gmscreen.play.gate import local_time
from gmscreen.refusal import Refusal
from gmscreen.storage import layout
from gmscreen.storage.file_checks import check_snapshot
from gmscreen.storage.hand_edits import with_edit_logged
from gmscreen.storage.layout import FORMAT

MAX_MEGABYTES = 500


class Damaged(Refusal):
    """The file isn't a whole and valid campaign."""


class CampaignDocument(Snapshot, frozen=True):
    """A GM Screen campaign."""

    format: Annotated[int, Meta(ge=1)]


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]
    state: Raw = Raw(b"null")


class _SessionOutline(Struct):
    title: str


class _Outline(Struct):
    state: Raw
    sessions: tuple[_SessionOutline, ...]


class _Party(Struct):
    """This holds what every format's state says of who is in it."""

    order: list[str] = []
    characters: dict[str, dict[str, Any]] = {}


class Loaded(NamedTuple):
    snapshot: Snapshot
    format: int
    """The version that the file was in."""
    notices: tuple[str, ...]
    """Sentences for the GM: what was mended, and that a hand edit was logged."""
    changed: bool
    """The snapshot holds more than the file, and should be saved."""


class Summary(NamedTuple):
    session: int
    title: str
    party: list[str]


def encode(snapshot: Snapshot) -> bytes:
    return b"".join(layout.chunks(snapshot))


def read(path: Path) -> Snapshot:
    return decode(read_bytes(path), path.name)


def summary(path: Path) -> Summary:
    """Return where a campaign stands, without the cost of decoding its log."""
    data = read_bytes(path)
    try:
        outline = msgspec.json.decode(_utf8(data), type=_Outline)
        state = msgspec.json.decode(outline.state, type=_Party)
        sheets = (state.characters[who] for who in state.order)
        party = [s["name"] for s in sheets if not s.get("npc") and s.get("status") != "retired"]
        return Summary(len(outline.sessions), outline.sessions[-1].title, party)
    except (msgspec.DecodeError, UnicodeError, RecursionError, LookupError) as error:
        raise Damaged(f"{path.name} is damaged.") from error


def read_bytes(path: Path) -> bytes:
    with refusing(f"{path} can't be read"):
        if not path.exists():
            raise Refusal(f"There is no file {path}.")
        if not path.is_file():
            raise Refusal(f"{path} is a folder or a device, not a campaign file.")
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is over {MAX_MEGABYTES} MB, the limit for a campaign.")
        return patiently(path.read_bytes)


def decode(data: bytes, name: str = "The file") -> Snapshot:
    return load(data, name).snapshot


def load(data: bytes, name: str = "The file") -> Loaded:
    try:
        data = _utf8(data)
        return _load(data, name)
    except WrongValue as wrong:
        fault = f"at {wrong.path}: {wrong}"
    except msgspec.ValidationError as error:
        fault = _wrong_type(data, str(error))
    except (msgspec.DecodeError, UnicodeError) as error:
        fault = _wrong_syntax(data, str(error))
    except RecursionError:
        fault = "by its brackets: they are nested far deeper than a campaign's"
    raise Damaged(f"{name} is damaged {fault[:400].rstrip('.')}.")


def _utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def _load(data: bytes, name: str) -> Loaded:
    header = _header(data, name)
    json.loads(bytes(header.state), object_pairs_hook=_refuse_repeated_keys)
    notices: list[str] = []
    if header.format > 1:
        document = msgspec.json.decode(data, type=CampaignDocument)
        snapshot = Snapshot(*msgspec.structs.astuple(document)[:-1])
    else:
        from gmscreen.storage.migration import from_format_1

        snapshot, mended = from_format_1(msgspec.json.decode(data))
        notices = [f"{name} was mended. {fault}" for fault in mended]
    if header.format == FORMAT:
        check_snapshot(snapshot)
    else:
        from gmscreen.storage.migration import from_format_2

        snapshot, updates = from_format_2(snapshot)
        notices += [f"{name} was updated. {update}" for update in updates]
    logged = with_edit_logged(snapshot, local_time())
    if logged.sessions != snapshot.sessions:
        notices.append(f"{name} was edited by hand. The log has the edit, and Undo takes it back.")
    return Loaded(logged, header.format, tuple(notices), bool(notices))


def _header(data: bytes, name: str) -> _Header:
    try:
        header = msgspec.json.decode(data, type=_Header)
    except msgspec.ValidationError:
        raise Damaged(
            f"{name} is damaged, or isn't a campaign: “format” must be a whole number from 1."
        ) from None
    if header.format > FORMAT:
        raise Refusal(
            f"{name} comes from a newer version of GM Screen (format {header.format}; this one "
            f"reads up to {FORMAT}). Update GM Screen to open it."
        )
    return header


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    """A pasted character that kept its id would silently replace the first."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise WrongValue("state", f"The key “{key}” is given twice in one place.")


def _wrong_syntax(data: bytes, message: str) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if error.end < len(data):  # Otherwise it was cut in the middle of a letter.
            line = data.count(b"\n", 0, error.start) + 1
            return f"at line {line}: it must be saved as UTF-8 text"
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
