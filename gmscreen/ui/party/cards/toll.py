"""Luck and Toll's card: every d100 of the evening is one click, or a score and a face."""

from functools import partial
from itertools import islice
from typing import ClassVar

from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.campaign.rolls import Ask
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import TypedDice
from gmscreen.games.toll import SLOT_PRICE, TOLL
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed, MakeRoll, Spend
from gmscreen.refusal import Refusal
from gmscreen.text import signed
from gmscreen.ui.party.cards.base import LuckRolls, PartyRolls
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, SpinBox, column, row, set_tip
from gmscreen.ui.widgets.painted import RollButton
from gmscreen.ui.widgets.questions import ask

_RECENT_SCORES = 3
_ENTRIES_SEARCHED = 500
_LUCK_ROLL = Ask(Toll.name, "luck")


def _test(score: int) -> Ask:
    return Ask(Toll.name, "test", score=score)


class GmToll(PartyRolls):
    keys: ClassVar = {"P": "Spend Toll…"}

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.on_key = {"P": self.roll}
        self._held = Label(ink="accent", size=1.4, bold=True)
        self._spend = Button("Spend Toll…", self.roll, role="small")
        self.setLayout(row(Label("The GM's Toll"), self._held, None, self._spend, gap=7))

    def refresh(self) -> None:
        held = TOLL.value(self.controller.state.table)
        self._held.show_text(str(held))
        self._spend.setEnabled(held > 0)

    def roll(self) -> None:
        def spend(amount: int, note: str) -> None:
            self.controller.attempt(Spend(GM, TOLL.key, amount, note=note))

        held = TOLL.value(self.controller.state.table)
        ask(self._spend, f"Spend Toll: {held} held", "Spend", spend, ("Toll", held))


class _Favor(Popup):
    def __init__(self, controller: Controller, who: str, owner: QWidget) -> None:
        super().__init__(owner)
        self._controller, self._who = controller, who
        state, form = controller.state, QFormLayout()
        self._score = SpinBox("Favor score", 0, HIGHEST_SCORE, 50)
        form.addRow(Label("The score that you name"), self._score)
        self._shares: dict[str, SpinBox] = {}
        for payer in dict.fromkeys((who, *state.party())):
            name = state.name(payer)
            self._shares[payer] = SpinBox(f"Points bought by {name}", 0, HIGHEST_SCORE)
            luck = LUCK.value(state.numbers(payer))
            form.addRow(Label(f"Bought by {name} (Luck {luck})"), self._shares[payer])
        self.on_enter = lambda: self.finish(self._roll)
        self._go = RollButton(self.on_enter)
        for box in (self._score, *self._shares.values()):
            box.setKeyboardTracking(True)
            box.valueChanged.connect(self._aim)
        self._aim()
        title = Label(f"{state.name(who)}: Favor check", bold=True)
        self.show_body(column(title, form, self._go), self._score)

    def _ask(self) -> Ask:
        pool = tuple((payer, box.value()) for payer, box in self._shares.items() if box.value())
        return Ask(Toll.name, "favor", score=self._score.value(), pool=pool)

    def _aim(self) -> None:
        try:
            self._go.aim("Roll", self._controller.state, self._who, self._ask())
        except Refusal as refusal:
            self._go.show_roll("Roll")
            self.show_refusal(refusal)
        else:
            self.message.hide()

    def _roll(self) -> None:
        self._controller.attempt(MakeRoll(self._ask(), self._who))


class TollRolls(LuckRolls):
    keys: ClassVar = {"R": "Luck roll", "T": "Test against a score", "O": "Odd", "E": "Even"}
    party_rolls = GmToll

    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__(controller, who)
        self._luck = RollButton(partial(self.roll, _LUCK_ROLL), key="R")
        odd = RollButton(partial(controller.do, DoDeed("toll.odd", who)))
        even = RollButton(partial(controller.do, DoDeed("toll.even", who)))
        for button, name, gives in ((odd, "Odd", "Luck"), (even, "Even", "the GM Toll")):
            button.show_roll(name)
            set_tip(button, f"An {name.lower()} difference on an unseen roll gives {gives}.")
        self._field = LineEdit("Score and face", "score")
        self._field.leaves_on_escape = True
        set_tip(self._field, "A test: the score, any face from the table, and Enter: 55 58.")
        self._field.returnPressed.connect(partial(controller.showing_refusal, self._typed_test))
        self._scores: list[int] = []
        self._recent = [RollButton(partial(self._recent_test, n)) for n in range(_RECENT_SCORES)]
        self.on_key = {"R": self._luck.click, "T": self._take_keyboard}
        self.on_key |= {"O": odd.click, "E": even.click}
        self._slot = Button(
            "",
            partial(controller.do, DoDeed("toll.initiative", who)),
            "Buy the initiative slot, after losing a tie",
            "small",
        )
        favor = Button("Favor…", lambda: _Favor(controller, who, favor), role="small")
        test = Button("Test…", lambda: self._ask_score(test), role="small")
        spend = Button("Spend…", lambda: self._ask_spending(spend), role="small")
        self._more = QWidget()
        self._more.setLayout(row(test, favor, spend, self._slot, gap=3))
        line = row(self._luck, odd, even, self._field, *self._recent, None, gap=3)
        self.setLayout(column(line, self._more, gap=3))

    def refresh(self, tall: bool) -> None:
        state = self.controller.state
        self._luck.aim("Luck", state, self.who, _LUCK_ROLL)
        self._field.setFixedSize(px(56), px(24))
        self._scores = self._recent_scores()
        for index, button in enumerate(self._recent):
            button.setVisible(index < len(self._scores))
            if index < len(self._scores):
                button.aim("", state, self.who, _test(self._scores[index]))
        self._slot.show_text(f"Go first −{state.settings.house[SLOT_PRICE.key]}")
        self._more.setVisible(tall)

    def standing(self, state: State) -> str:
        opening = self.controller.campaign.opening().characters.get(self.who)
        moved = LUCK.value(state.numbers(self.who)) - LUCK.value(opening.numbers) if opening else 0
        return f"{signed(moved)} this session" if moved else ""

    def _take_keyboard(self) -> None:
        self._field.activateWindow()
        self._field.setFocus()

    def _recent_scores(self) -> list[int]:
        """In order of size, so that using one doesn't move it from under the mouse."""
        scores: set[int] = set()
        for entry in islice(self.controller.campaign.newest_first(), _ENTRIES_SEARCHED):
            ask = entry.rolls[0].ask if entry.who == self.who and entry.rolls else None
            if ask and ask.kind == "test" and ask.score is not None:
                scores.add(ask.score)
                if len(scores) == _RECENT_SCORES:
                    break
        return sorted(scores)

    def _recent_test(self, index: int) -> None:
        self.roll(_test(self._scores[index]))

    def _typed_test(self) -> None:
        score, *faces = self._field.text().replace(",", " ").replace("@", " ").split() or [""]
        if not score.isdecimal() or len(score) > 3:
            raise Refusal("Type the score, and then the face if it was rolled at the table: 55 58.")
        action = MakeRoll(_test(int(score)), self.who)
        self.controller.attempt(action, partial(TypedDice, faces) if faces else None)
        self._field.clear()
        self._field.clearFocus()

    def _ask_score(self, owner: QWidget) -> None:
        def test(score: int, note: str) -> None:
            self.controller.attempt(MakeRoll(_test(score), self.who, note=note))

        name = self.controller.state.name(self.who)
        ask(owner, f"{name}: test", "Roll", test, ("Score", HIGHEST_SCORE))

    def _ask_spending(self, owner: QWidget) -> None:
        def spend(amount: int, note: str) -> None:
            self.controller.attempt(Spend(self.who, LUCK.key, amount, note=note))

        held = LUCK.value(self.controller.state.numbers(self.who))
        ask(owner, "Spend Luck on a roll that isn't in the log", "Spend", spend, ("Luck", held))
