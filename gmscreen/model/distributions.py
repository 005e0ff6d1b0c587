"""This module works out the distributions of free rolls, off the window's thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gmscreen.dice import notation

_REMEMBERED = 64


class OddsQuery(NamedTuple):
    expression: str
    bump_to: int | None


class Distributions(QObject):
    arrived = Signal()
    _worked_out = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.answers: dict[OddsQuery, dict[int, Fraction] | None] = {}
        """An answer is None where exact odds would take long."""
        self._worker = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None
        self._worked_out.connect(self._keep)

    def ask(self, question: OddsQuery) -> None:
        """Ask for a distribution, in place of any earlier question that is still waiting."""
        if question not in self.answers:
            if self._latest:
                self._latest.cancel()
            self._latest = self._worker.submit(self._work_out, question)

    def _work_out(self, question: OddsQuery) -> None:
        expression = notation.parse(question.expression)
        self._worked_out.emit((question, notation.distribution(expression, question.bump_to)))

    def _keep(self, answer: tuple[OddsQuery, dict[int, Fraction] | None]) -> None:
        if len(self.answers) >= _REMEMBERED:
            del self.answers[next(iter(self.answers))]
        self.answers[answer[0]] = answer[1]
        self.arrived.emit()


@cache
def distributions() -> Distributions:
    return Distributions()
