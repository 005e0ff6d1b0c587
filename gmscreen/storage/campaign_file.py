"""Reading a campaign file, and saying what is wrong with one and where."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from gmscreen.campaign.entries import Entry, Time
from gmscreen.campaign.history import Session, Snapshot
from gmscreen.campaign.state import Saved, State
from gmscreen.games import default_house
from gmscreen.play.checks import WrongValue
from gmscreen.refusal import Refusal
from gmscreen.storage.atomic import refusing
from gmscreen.storage.file_checks import check_snapshot
from gmscreen.storage.hand_edits import with_additions_in_opening
from gmscreen.storage.layout import FORMAT, Layout
from gmscreen.storage.sharing import Shared, SharingDecoder

MAX_MEGABYTES = 500
MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {}
"""What changes an older format's plain JSON, in place, into the next format's.

A format that only adds rules, house rules, or keys that have defaults needs no step here.
"""


class Damaged(Refusal):
    """The file isn't a whole and valid campaign."""


class CampaignDocument(Snapshot, frozen=True):
    """A GM Screen campaign."""

    format: Annotated[int, Meta(ge=1)]


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]
    state: Raw = Raw(b"null")


class _SessionOutline(Saved, frozen=True):
    title: str
    started: Time
    opening: State
    entries: Raw = Raw(b"[]")


class _Outline(Saved, frozen=True):
    format: int
    state: Raw
    notes: str
    sessions: tuple[_SessionOutline, ...]
    redo: tuple[Entry, ...]


class Summary(NamedTuple):
    session: int
    title: str
    party: list[str]


def encode(snapshot: Snapshot) -> bytes:
    return b"".join(Layout().chunks(snapshot, remember=False))


def read(path: Path) -> Snapshot:
    return decode(read_bytes(path), path.name)


def summary(path: Path) -> Summary:
    """Where a campaign stands, without the cost of decoding its log."""
    data = read_bytes(path)
    try:
        outline = msgspec.json.decode(_in_current_format(_utf8(data), path.name), type=_Outline)
        state = msgspec.json.decode(outline.state, type=State)
        party = [state.name(who) for who in state.in_play() if not state.characters[who].npc]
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
        return path.read_bytes()


def decode(data: bytes, name: str = "The file") -> Snapshot:
    try:
        data = _utf8(data)
        return _decode(data, name)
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


def _decode(data: bytes, name: str) -> Snapshot:
    try:
        snapshot, shared = _decode_current(data)
    except msgspec.ValidationError:
        # The slow way: it migrates an older format, and its errors give their whole place.
        document = msgspec.json.decode(_in_current_format(data, name), type=CampaignDocument)
        snapshot = Snapshot(document.state, document.notes, document.sessions, document.redo)
        shared = None
    check_snapshot(snapshot, shared)
    return with_additions_in_opening(snapshot)


def _decode_current(data: bytes) -> tuple[Snapshot, Shared | None]:
    outline, log = msgspec.json.decode(data, type=_Outline), SharingDecoder()
    if outline.format != FORMAT:
        raise msgspec.ValidationError
    state = msgspec.json.decode(outline.state, type=State)
    json.loads(bytes(outline.state), object_pairs_hook=_refuse_repeated_keys)
    sessions = [
        Session(s.title, s.started, s.opening, log.entries(s.entries)) for s in outline.sessions
    ]
    return Snapshot(state, outline.notes, tuple(sessions), outline.redo), log.shared()


def _in_current_format(data: bytes, name: str) -> bytes:
    try:
        found = msgspec.json.decode(data, type=_Header).format
    except msgspec.ValidationError:
        raise Damaged(
            f"{name} is damaged, or isn't a campaign: “format” must be a whole number from 1."
        ) from None
    if found > FORMAT:
        raise Refusal(
            f"{name} comes from a newer version of GM Screen (format {found}; this one reads up "
            f"to {FORMAT}). Update GM Screen to open it."
        )
    if found == FORMAT:
        return data
    plain = msgspec.json.decode(data)
    for version in range(found, FORMAT):
        if version in MIGRATIONS:
            MIGRATIONS[version](plain)
    with suppress(LookupError, TypeError):  # Decoding says what is wrong, and where.
        for state in (plain["state"], *(session["opening"] for session in plain["sessions"])):
            state["settings"]["house"] = default_house() | state["settings"]["house"]
    return msgspec.json.encode(plain)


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
