"""Where faces come from: the app, the table, or a mix. The rules can't tell them apart."""

from collections.abc import Callable, Iterable
from random import Random, SystemRandom

from gmscreen.campaign.entries import Die
from gmscreen.dice.faces import die_name, faces_of, read_face
from gmscreen.refusal import Refusal
from gmscreen.text import counted

SAID = {"pass": True, "made": True, "fail": False, "failed": False}


class Dice:
    """The app's dice, from the operating system's generator unless a test gives another."""

    def __init__(self, generator: Random | None = None) -> None:
        self._generator = generator or SystemRandom()

    def said(self, who: str) -> bool | None:
        """Made it or Failed, if that is given in place of this roller's faces."""
        return None

    def throw(self, who: str, sides: int) -> Die:
        return Die(sides, self._generator.choice(faces_of(sides)), "app")

    def finish(self) -> None:
        """The action has all the dice it needs."""


class TypedDice(Dice):
    """Faces typed ahead of the roll, which must be exactly as many as it needs."""

    def __init__(self, faces: Iterable[str], span: tuple[int, int] | None = None) -> None:
        self._faces = [face.lower() for face in faces]
        self._used = 0
        self._span = span

    def said(self, who: str) -> bool | None:
        said = SAID.get(self._faces[self._used]) if self._used < len(self._faces) else None
        self._used += said is not None
        return said

    def throw(self, who: str, sides: int) -> Die:
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces: a {die_name(sides)} is still to roll.", self._span)
        typed = self._faces[self._used]
        self._used += 1
        if typed in SAID:
            raise Refusal(f"“{typed}” stands only for a whole roll with a target.", self._span)
        try:
            return Die(sides, read_face(sides, typed), "table")
        except Refusal as refusal:
            raise Refusal(str(refusal), self._span) from None

    def finish(self) -> None:
        if self._used < len(self._faces):
            needs = counted(self._used, "face") if self._used else "no faces"
            raise Refusal(f"Too many faces: this needs {needs}.", self._span)


class FaceNeeded(Exception):
    """The action can't go on until someone at the table says what a die shows."""

    def __init__(self, who: str, sides: int, can_say: bool, so_far: tuple[Die, ...]) -> None:
        super().__init__(who, sides, can_say, so_far)
        self.who, self.sides, self.can_say = who, sides, can_say
        self.so_far = so_far
        """This roller's dice, since anyone else's."""


class PromptedDice(Dice):
    """Replays the answers so far, then rolls for the app's rollers and asks for the table's.

    The app's faces join `answers`, so that running the action again rolls nothing twice.
    """

    def __init__(
        self, answers: list[Die | bool], at_table: Callable[[str], bool], app: Dice
    ) -> None:
        self._answers, self._at_table, self._app = answers, at_table, app
        self._used = 0
        self._can_say = False
        self._roller: str | None = None
        self._theirs: list[Die] = []

    def said(self, who: str) -> bool | None:
        answer = self._answers[self._used] if self._used < len(self._answers) else None
        if isinstance(answer, bool):
            self._used += 1
            return answer
        self._can_say = True
        return None

    def throw(self, who: str, sides: int) -> Die:
        can_say, self._can_say = self._can_say, False
        if who != self._roller:
            self._roller, self._theirs = who, []
        answer = self._answers[self._used] if self._used < len(self._answers) else None
        if not isinstance(answer, Die) or answer.sides != sides:
            # Answers can be for other dice, if the sheet changed while the roll waited.
            del self._answers[self._used :]
            if self._at_table(who):
                raise FaceNeeded(who, sides, can_say, tuple(self._theirs))
            answer = self._app.throw(who, sides)
            self._answers.append(answer)
        self._used += 1
        self._theirs.append(answer)
        return answer


class KeptDice(Dice):
    """The faces that a roll already has, for resolving it again."""

    def __init__(self, dice: Iterable[Die], said: bool | None = None) -> None:
        self._dice, self._said = iter(dice), said

    def said(self, who: str) -> bool | None:
        return self._said

    def throw(self, who: str, sides: int) -> Die:
        die = next(self._dice, None)
        if die is None or die.sides != sides:
            raise Refusal("The roll now needs other dice than it had: fix its faces too.")
        return die
