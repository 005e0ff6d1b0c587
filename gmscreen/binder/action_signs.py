"""This module writes the cost of a Pathfinder action as its books print it."""

import re

_COST = re.compile(r"(?i)\[(one|two|three|free|re)[- ]?actions?\]|\bpf2:([0-3r])\b")
_SIGNS = {"one": "◆", "two": "◆◆", "three": "◆◆◆", "free": "(free action)", "re": "(reaction)"}
_SIGNS |= dict(zip("1230r", _SIGNS.values(), strict=True))


def with_action_signs(text: str) -> str:
    return _COST.sub(lambda cost: _SIGNS[(cost[1] or cost[2]).lower()], text)
