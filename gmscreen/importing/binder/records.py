"""This module reads JSON, YAML and Foundry's .db packs: files of records, such as
tables and monsters.
"""

import re
from collections.abc import Callable
from pathlib import Path

import msgspec

from gmscreen.binder.monsters.structured import monsters_as_markdown
from gmscreen.importing.binder import foundry
from gmscreen.refusal import Refusal
from gmscreen.text import counted

_READERS: tuple[Callable[[dict[str, object]], str], ...] = (
    foundry.table,
    foundry.journal,
    lambda record: "\n".join(monsters_as_markdown(record)),
)
"""Each returns a record as Markdown, or nothing if the record isn't of its kind."""
_SIGNS = re.compile(
    rb"""(?mi)(?:["']|^[- ]*)(?:results|pages|hp|hit_?points|hit_dice)\\?["']?\s*:"""
)
"""The keys by which a file in a linked folder is seen to hold such records."""
_NONE = "It holds no monster, and no table or journal entry exported from Foundry."


def may_hold_pages(path: Path) -> bool:
    """Tell from its start, since most JSON in a linked folder is some program's settings."""
    try:
        with path.open("rb") as file:
            start = file.read(20_000)
    except OSError:
        return False
    is_a_campaign = re.search(rb'"format"\s*:\s*[0-9]', start) and b'"state"' in start
    return bool(_SIGNS.search(start)) and not is_a_campaign


def records_page(text: str, ending: str) -> tuple[str, str]:
    """Return the Markdown of all that can be read, and a sentence on what couldn't."""
    parts, faults, others = [], [], 0
    for record in _records(text, ending):
        try:
            part = next(filter(None, (read(record) for read in _READERS)), "")
        except Refusal as refusal:
            faults.append(str(refusal))
        else:
            parts += [part] if part else []
            others += not part and not foundry.is_folder(record)
    if not parts:
        raise Refusal(faults[0] if faults else _NONE)
    if others:
        faults.append(f"It also holds {counted(others, 'record')} of another kind.")
    return "\n\n".join(parts), " ".join(faults)


def _records(text: str, ending: str) -> list[dict[str, object]]:
    if ending in (".yml", ".yaml"):
        from gmscreen.binder.safe_yaml import load_yaml

        documents = load_yaml(text)
    else:
        try:
            documents = _json_documents(text, is_pack=ending == ".db")
        except msgspec.DecodeError as error:
            raise Refusal(f"It is damaged or cut short ({error}).") from None
    listed = (one for top in documents for one in (top if isinstance(top, list) else [top]))
    records = [record for record in listed if isinstance(record, dict)]
    return foundry.latest_versions(records) if ending == ".db" else records


def _json_documents(text: str, is_pack: bool) -> list[object]:
    return msgspec.json.Decoder().decode_lines(text) if is_pack else [msgspec.json.decode(text)]
