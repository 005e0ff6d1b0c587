"""This module puts into words the marks that Foundry leaves in a Pathfinder stat block."""

import re

_MARK = re.compile(
    r"@(Damage|Template)\[((?:[^\[\]]|\[[^\[\]]{0,60}\]){1,200})\](?:\{([^{}]{1,200})\})?"
)
_JOINED = re.compile(r"(?<=[0-9] )persistent,(?=[a-z])")
_PART = re.compile(r"\(?([0-9][-+0-9d ]*)\)?(?:\[([a-z,]+)\])?")
_BETWEEN_PARTS = re.compile(r",(?![^\[\]]*\])")
_AREA = re.compile(r"(?:type:)?([a-z]+)\|distance:([0-9]+)")


def in_words(text: str) -> str:
    """Return `2d6 fire` for `@Damage[2d6[fire]]`. A formula is left as it stands."""
    text = _JOINED.sub("persistent ", text) if "persistent," in text else text
    return _MARK.sub(_words, text) if "@" in text else text


def _words(mark: re.Match[str]) -> str:
    sort, inside, label = mark.groups()
    if label:
        return label
    if sort == "Template":
        area = _AREA.match(inside)
        return f"{area[2]}-foot {area[1]}" if area else mark[0]
    parts = [_PART.fullmatch(one) for one in _BETWEEN_PARTS.split(inside.partition("|")[0])]
    return " damage plus ".join(map(_amount, filter(None, parts))) if all(parts) else mark[0]


def _amount(part: re.Match[str]) -> str:
    kinds = (part[2] or "").split(",")
    if "healing" in kinds:
        return part[1]
    kinds.sort(key=lambda kind: kind != "persistent")
    return " ".join((part[1], *(kind for kind in kinds if kind not in ("", "untyped"))))
