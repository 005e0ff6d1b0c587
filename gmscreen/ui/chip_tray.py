"""The chip tray: everyone's chips. A click on one offers what it can be spent on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character
from gmscreen.games.chips import HELD, held
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Spend, Sunrise
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.text import counted
from gmscreen.ui.centre.ways import offer_attaching
from gmscreen.ui.free_roll import FreeRollPopup, bump_choices
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    FlowLayout,
    Label,
    Panel,
    add_item,
    arranged,
    column,
    escaped,
    paint_chip,
    pop_up,
    row,
    scrolling,
)
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs
from gmscreen.ui.widgets.questions import ask

_CHIP = 26


class ChipButton(PaintedButton):
    def __init__(self, colour: str, on_click: Callable[["ChipButton"], object]) -> None:
        super().__init__(lambda: on_click(self))
        self.colour, self._times = colour, Run("")

    def show_count(self, count: int, holder: str) -> None:
        self._times = Run(f"×{count}" if count > 1 else "", size=0.85)
        self.describe(f"{holder}: {counted(count, f'{self.colour.title()} chip')}")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(px(_CHIP + 3) + self._times.width(), px(_CHIP + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        self.paint_plate(painter, flat=True)
        paint_chip(painter, QPoint(px(1), px(1)), px(_CHIP), self.colour)
        paint_runs(painter, QRect(px(_CHIP + 2), 0, self.width(), self.height()), [self._times])


class _Holder(QWidget):
    def __init__(self, on_chip: Callable[[ChipButton], object]) -> None:
        super().__init__()
        self._shown: tuple[object, ...] = ()
        self._name, self._quality = Label(elide=True), Label(ink="muted", size=0.8, elide=True)
        self.chips = {colour: ChipButton(colour, on_chip) for colour in CHIPS}
        self._none = Label("no chips", "muted", 0.85)
        layout = row(gap=4)
        layout.addLayout(column(self._name, self._quality, gap=0), 1)
        layout.addLayout(FlowLayout(*self.chips.values(), self._none, gap=2, line_gap=0), 2)
        self.setLayout(layout)

    def show_character(self, character: Character) -> None:
        counts = held(character.numbers)
        shown = (character.name, character.quality, character.status, counts)
        if shown == self._shown:
            return
        self._shown = shown
        self._name.show_text(character.name, "text" if character.status == "present" else "muted")
        self._quality.show_text(QUALITIES[character.quality].label)
        self._quality.setVisible(character.quality != "none")
        self._none.setMinimumHeight(px(_CHIP + 2))
        self._none.setVisible(not counts)
        for colour, button in self.chips.items():
            button.setVisible(colour in counts)
            button.show_count(counts.get(colour, 0), character.name)


class ChipTray(Panel):
    title = "Chip tray"
    task_bump_chosen = Signal(str, str)
    """Whose next task, and the chip's colour."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.holders: dict[str, _Holder] = {}
        give = Button("Give ▾", lambda: pop_up(give, self._fill_gifts), "Give a chip", "small")
        sunrise = partial(controller.do, Sunrise())
        self.tools.addWidget(Button("Sunrise", sunrise, "A new day: every PC draws", "small"))
        self.tools.addWidget(give)
        self._hint = Label(ink="muted", size=0.8, wrap=True)
        self._list = column(gap=1)
        layout = column(self._list, self._hint, None, gap=3)
        layout.setContentsMargins(8, 0, 6, 2)
        content = QWidget()
        content.setLayout(layout)
        self.setLayout(column(scrolling(content)))

    def refresh(self) -> None:
        state = self.controller.state
        holding = [who for who in state.in_play() if held(state.numbers(who))]
        listed = [who for who in state.in_play() if who in holding or who in state.party()]
        self.holders = arranged(self._list, self.holders, listed, self._holder)
        for who, holder in self.holders.items():
            holder.show_character(state.characters[who])
        spend = "Click a chip: bonus, bump, soak or pass on."
        self._hint.show_text(
            spend
            if holding
            else "No chips yet. Sunrise deals them; so does Give, without a new day."
        )

    def _holder(self, who: str) -> _Holder:
        return _Holder(partial(self._offer_uses, who))

    def _offer_uses(self, who: str, button: ChipButton) -> None:
        pop_up(button, partial(self._fill_uses, who, button))

    def _fill_uses(self, who: str, button: ChipButton, menu: QMenu) -> None:
        controller, state, colour = self.controller, self.controller.state, button.colour
        chip, key = CHIPS[colour], HELD[colour].key
        offer_attaching(menu, controller, who, key)
        unseen = f"Spend it (+{chip.bonus}) on a roll that isn't in the log"
        add_item(menu, unseen, partial(controller.do, Spend(who, key)))
        menu.addSeparator()
        if state.settings.ladder and colour in (c for _, c in bump_choices(state, who, DIE)):
            add_item(
                menu, "Bump the next task's d12", partial(self.task_bump_chosen.emit, who, colour)
            )
        if chip.steps:
            add_item(
                menu, "Bump another die…", partial(FreeRollPopup, button, controller, who, colour)
            )
        soak_dice = f"{len(chip.soak)}d{chip.soak[0]}"

        def soak(damage: int, note: str) -> None:
            controller.attempt(Soak(who, colour, damage, note=note))

        def advance(_: int, note: str) -> None:
            controller.attempt(Advance(who, colour, note=note))

        title = f"{state.name(who)}: {colour.title()} chip"
        ask_damage = partial(ask, button, title, "Soak", soak, ("Damage", MAX_AMOUNT))
        add_item(menu, f"Soak {soak_dice} damage…", ask_damage)
        if chip.high:
            ask_what = partial(ask, button, title, "Buy", advance, note="What was bought")
            add_item(menu, "Buy advancement…", ask_what)
        menu.addSeparator()
        others = menu.addMenu("Pass to")
        for other in state.in_play():
            if other != who:
                add_item(
                    others, state.name(other), partial(controller.do, MoveChips(colour, who, other))
                )
        others.setEnabled(not others.isEmpty())
        add_item(menu, "Take it away", partial(controller.do, MoveChips(colour, who, GM)))

    def _fill_gifts(self, menu: QMenu) -> None:
        state = self.controller.state
        for who in state.in_play():
            colours = menu.addMenu(escaped(state.name(who)))
            for colour in CHIPS:
                add_item(
                    colours, colour.title(), partial(self.controller.do, MoveChips(colour, GM, who))
                )
            colours.addSeparator()
            add_item(colours, "A day's draw", partial(self.controller.do, DrawChips(who)))
        if menu.isEmpty():
            add_item(menu, "Add a character first")
        else:
            menu.addSeparator()
            everyone = partial(self.controller.do, DrawChips())
            add_item(menu, "Everyone draws, without a new day", everyone)
