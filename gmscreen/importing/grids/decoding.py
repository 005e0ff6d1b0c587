"""Bytes into text."""

from gmscreen.refusal import Refusal

ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "latin_1": "Western European (ISO 8859-1)",
}
"""What text that isn't Unicode may be in, with its name for the GM."""
_USUAL = ["utf_8", "utf_16", "cp1252", "latin_1"]


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and which of `ENCODINGS` it was read as: none, if it was Unicode."""
    from charset_normalizer import from_bytes

    # Invented names look like noise in any language, so the library gets no sample to judge by.
    among = [encoding] if encoding else _USUAL
    found = from_bytes(data, steps=1, chunk_size=0, cp_isolation=among).best()
    if found is None and encoding:
        raise Refusal(f"That file isn't {ENCODINGS[encoding]} text.")
    if found is None or "\0" in str(found):
        raise Refusal("That file is neither a spreadsheet nor text. Save it as xlsx or CSV.")
    return str(found).lstrip("\ufeff"), found.encoding if found.encoding in ENCODINGS else ""
