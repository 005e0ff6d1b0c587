"""This module writes pages that a careless reader would take minutes or gigabytes over."""

_WIDE_HEADER = "|a" * 100 + "|\n" + "|-" * 100 + "|\n"

AWKWARD_PAGES = {
    "200 cells that span 50 columns": "<table><tr>" + "<td colspan=50>1" * 200 + "<tr><td>2" * 600,
    "600 headings with large dice": "".join(
        f"## {30 + n % 70}d{20 + n // 70}\n1. a\n2. b\n" for n in range(600)
    ),
    "25,000 unfinished pictures": "![](" * 25_000,
    "100 columns and 10,000 short rows": _WIDE_HEADER + "|x\n" * 10_000,
    "a list of 10,000 rows": "".join(f"{n}. 1d6 rats in room {n}\n" for n in range(1, 10_001)),
}
