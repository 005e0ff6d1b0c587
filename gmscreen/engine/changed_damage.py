"""This module puts the damage that a GM gave a foe's attack into the words of its stat block."""

import re

from gmscreen.binder.die_names import DICE, tidy_dice, without_ones

_AMOUNT = re.compile(
    rf"(?P<plus>,? (?:plus|and) )?(?P<amount>[0-9]+ \((?P<inside>{DICE})\)|(?P<bare>{DICE})"
    r"|(?<![-+/\w])(?P<flat>[0-9]+)(?! ?(?:f(?:ee|oo)?t|[/0-9])))"
    r"(?: (?!plus|and|damage)[a-z]+)?(?: damage)?"
)
_LABEL = re.compile(r"\bHit:|\bDamage\b")


def with_damage(text: str, printed: str | None, own: str) -> str:
    """Return an attack's words with its `own` damage where they had the `printed` one."""
    left, own_sum = as_sum(printed or "0"), as_sum(own)
    if left == own_sum:
        return text
    label, parts = _LABEL.search(text), list[re.Match[str]]()
    for one in _AMOUNT.finditer(text, label.end() if label else 0):
        if left.startswith(_sum_in(one)):
            left = left.removeprefix(_sum_in(one))
            parts.append(one)
    if left:
        return f" (now {own}){text}" if text.startswith(" ") else f"(now {own}) {text}"
    for one in reversed(parts[1:]):
        if own_sum.endswith(f"+{_sum_in(one)}"):
            own_sum = own_sum.removesuffix(_sum_in(one))
        else:
            text = text[: one.start()] + text[one.end() :]
    start, end = parts[0].span("amount")
    return text[:start] + own_sum.rstrip("+") + text[end:]


def _sum_in(amount: re.Match[str]) -> str:
    return as_sum(amount["inside"] or amount["bare"] or amount["flat"])


def as_sum(dice: str) -> str:
    """Return `d6+2+` for `1d6 + 2`, so that one sum can be looked for at either end of another."""
    return without_ones(tidy_dice(dice)) + "+"
