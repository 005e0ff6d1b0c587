"""This module defines the one error that a GM is meant to see."""


class Refusal(Exception):
    """Something can't be done. The message is one sentence for the GM, and nothing has changed.

    For typed text, `span` holds the offsets of the part at fault, and `suggestion` what may have
    been meant in its place.
    """

    def __init__(
        self, message: str, span: tuple[int, int] | None = None, suggestion: str | None = None
    ) -> None:
        super().__init__(message)
        self.span = span
        self.suggestion = suggestion


def require_between(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} runs from {low} to {high}, so it can't be {value}.")
    return value
