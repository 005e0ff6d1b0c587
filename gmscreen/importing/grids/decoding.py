"""This module turns bytes into text."""

from gmscreen.refusal import Refusal

NOT_UNICODE = "read as Windows-1252. If letters look wrong, save the file as UTF-8."
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def decode(data: bytes) -> tuple[str, bool]:
    """Return the text, and whether it was Unicode."""
    from charset_normalizer import from_bytes

    # Invented names look like noise in any language, so the library gets no sample to judge by.
    found = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best()
    if found is None or "\0" in str(found):
        raise Refusal("That file is neither a spreadsheet nor text.")
    return str(found).lstrip("\ufeff"), found.encoding.startswith(("utf", "ascii"))
