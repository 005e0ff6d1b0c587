"""The chip tray: everyone's chips. A click on one offers what it can be spent on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character
from gmscreen.games import ladder
from gmscreen.games.chips import CHIPS, HELD, NAME, QUALITY, held
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed, PassOn, Sunrise
from gmscreen.ui.bar.free_roll import dice_bumped_by
from gmscreen.ui.party.number_menu import NumberMenu
from gmscreen.ui.party.pips import Chips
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
    pop_up,
    row,
    scrolling,
)
from gmscreen.ui.widgets.questions import ask

_CHIP = 26


class _TrayChips(Chips):
    def __init__(
        self, controller: Controller, who: str, colour: str, fill: Callable[[QWidget, QMenu], None]
    ) -> None:
        super().__init__(controller, who, HELD[colour], _CHIP)
        self._fill = fill

    def fill_menu(self, menu: QMenu) -> None:
        self._fill(self, menu)


class _Holder(QWidget):
    def __init__(self, chips: dict[str, Chips]) -> None:
        super().__init__()
        self._shown: Character | None = None
        self._name, self._quality = Label(elide=True), Label(ink="muted", size=0.8, elide=True)
        self.chips = chips
        self._none = Label("no chips", "muted", 0.85)
        layout = row(gap=4)
        layout.addLayout(column(self._name, self._quality, gap=0), 1)
        layout.addLayout(FlowLayout(*chips.values(), self._none, gap=2, line_gap=0), 2)
        self.setLayout(layout)

    def show_character(self, character: Character) -> None:
        self._none.setMinimumHeight(px(_CHIP + 2))
        if character == self._shown:
            return
        self._shown, quality = character, QUALITY.value(character.numbers)
        self._name.show_text(character.name, "text" if character.status == "present" else "muted")
        self._quality.show_text(QUALITY.write(quality))
        self._quality.setVisible(quality != 0)
        self._none.setVisible(not held(character.numbers))
        for button in self.chips.values():
            button.refresh()
            button.setVisible(button.value > 0)


class ChipTray(Panel):
    title, rule = "Chip tray", NAME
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
        fills = {colour: partial(self._fill_uses, who, colour) for colour in CHIPS}
        return _Holder({c: _TrayChips(self.controller, who, c, fill) for c, fill in fills.items()})

    def _fill_uses(self, who: str, colour: str, button: QWidget, menu: QMenu) -> None:
        controller, state = self.controller, self.controller.state

        def advance(_: int, note: str) -> None:
            controller.attempt(DoDeed(NAME, "advance", who, colour, note=note))

        uses = NumberMenu(button, controller, who, HELD[colour])
        uses.offer_spending(menu)
        if rulebook(state).uses(ladder.NAME) and ladder.DIE in dice_bumped_by(state, who, colour):
            bump = partial(self.task_bump_chosen.emit, who, colour)
            add_item(menu, f"Bump the next task's d{ladder.DIE}", bump)
        uses.offer_bumps_and_soaks(menu)
        if CHIPS[colour].high:
            title = f"{state.name(who)}: {HELD[colour].label}"
            ask_what = partial(ask, button, title, "Buy", advance, note="What was bought")
            add_item(menu, "Buy advancement…", ask_what)
        menu.addSeparator()
        uses.offer_passing(menu)

    def _fill_gifts(self, menu: QMenu) -> None:
        state, do = self.controller.state, self.controller.do
        for who in state.in_play():
            colours = menu.addMenu(escaped(state.name(who)))
            for colour, field in HELD.items():
                add_item(colours, colour.title(), partial(do, PassOn(field.key, GM, who)))
            colours.addSeparator()
            add_item(colours, "A day's draw", partial(do, DoDeed(NAME, "draw", who)))
        if menu.isEmpty():
            add_item(menu, "Add a character first")
        else:
            menu.addSeparator()
            add_item(menu, "Everyone draws, without a new day", partial(do, DoDeed(NAME, "draw")))
