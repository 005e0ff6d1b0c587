"""This module reads YAML as plain values, and limits how far its aliases may multiply it."""

import yaml

from gmscreen.refusal import Refusal

_DEEPEST = 100
"""The fast loader would crash at a depth where Python's only raises an error."""
_MOST_GROWTH = 10
_ALWAYS_ALLOWED = 10_000


def load_yaml(text: str) -> list[object]:
    """Return each document of the text."""
    try:
        _check_size(text)
        return list(yaml.load_all(text, yaml.CSafeLoader))
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Refusal(f"Its YAML is damaged{line}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise Refusal("Its YAML is damaged, or nested too deeply.") from None


def _check_size(text: str) -> None:
    """Add up the size that the text would have with each alias written out, and mind its depth."""
    most = _ALWAYS_ALLOWED + _MOST_GROWTH * len(text)
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            total += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            sizes[event.anchor] = most  # An alias within what it names has no end.
            total += 1
            if len(opened) > _DEEPEST:
                raise RecursionError
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        if total > most:
            raise Refusal("Its YAML repeats itself by aliases far too often.")
