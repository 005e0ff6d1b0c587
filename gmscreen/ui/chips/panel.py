"""This module builds the chip tray: everyone's chips, and what a chip can be spent on."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.saved import GM
from gmscreen.engine.bumps import waiting_bumps
from gmscreen.games import ladder
from gmscreen.games.chips import CHIPS, HELD, NAME, QUALITY, held, uses_in_words
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed, PassOn, Sunrise
from gmscreen.play.real_time import has_been_played
from gmscreen.ui import theme
from gmscreen.ui.bar.free_roll import dice_bumped_by
from gmscreen.ui.chips.stack import CHIP, Stack
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    FlowLayout,
    Label,
    MenuButton,
    Panel,
    QuietButton,
    add_item,
    arranged,
    column,
    escaped,
    row,
    scrolling,
)
from gmscreen.ui.widgets.painted import paint_plate
from gmscreen.ui.widgets.questions import ask
from gmscreen.ui.widgets.quiet import paint_dot


class Holder(QWidget):
    """This is one character's line of the tray."""

    def __init__(self, controller: Controller, who: str, chips: dict[str, Stack]) -> None:
        super().__init__()
        self._controller, self.who, self.chips = controller, who, chips
        self._shown: tuple[object, ...] = ()
        self._colour: int | None = None
        self._awaits_chip = False
        self._name, self._quality = (
            Label(size=1.05, elide=True),
            Label("", "muted", 0.85, elide=True),
        )
        self._none = Label("no chips", "muted", 0.88)
        layout = row(gap=4)
        layout.addLayout(column(None, self._name, self._quality, None, gap=0), 5)
        layout.addLayout(
            column(None, FlowLayout(*chips.values(), self._none, gap=0), None, gap=0), 8
        )
        layout.setContentsMargins(px(23), 0, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        state = self._controller.state
        character, colour = state.characters[self.who], colour_places(state)[self.who]
        if (character, colour, theme.look.scale) == self._shown:
            return
        self._shown, quality = (
            (character, colour, theme.look.scale),
            QUALITY.value(character.numbers),
        )
        present = character.status == "present"
        self._colour = colour if present else None
        self._name.show_text(character.name, "text" if present else "muted")
        self._quality.show_text(QUALITY.write(quality))
        self._quality.setVisible(quality != 0)
        self._none.setMinimumHeight(px(CHIP + 2))
        self._none.setVisible(not held(character.numbers))
        for stack in self.chips.values():
            stack.refresh()
        self.update()

    def event(self, event: QEvent) -> bool:
        """Spare room makes a line only so tall, but chips that wrap get all that they need."""
        if event.type() == QEvent.Type.Resize:
            # A new height in the middle of a resize would misplace the chips.
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))
        elif event.type() == QEvent.Type.LayoutRequest:
            self.setMaximumHeight(max(px(46), self.heightForWidth(self.width())))
        return super().event(event)

    def await_chip(self, awaits: bool) -> None:
        if awaits != self._awaits_chip:
            self._awaits_chip = awaits
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._controller.select(self.who)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        if self._awaits_chip:
            paint_plate(painter, self.rect(), colours.raised, colours.accent)
        paint_dot(painter, QPoint(px(4), self.height() // 2), self._colour, 11)


class ChipTray(Panel):
    title, rule = "Chip tray", NAME
    task_bump_chosen = Signal(str, str)
    """Carries whose next task gets a larger die, and the chip's colour."""

    def __init__(self, controller: Controller, cards: Callable[[], Mapping[str, QWidget]]) -> None:
        super().__init__(controller)
        self._cards = cards
        self.holders: dict[str, Holder] = {}
        tip = "Every PC draws chips. Once play has begun, this starts a new day"
        self.tools.addWidget(QuietButton("Deal at sunrise", self._deal, tip, "sun"))
        self.tools.addWidget(MenuButton("Give", self._fill_gifts, "Give a chip, without a new day"))
        self.uses = Label(ink="muted", size=0.9, wrap=True)
        self.uses.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._explained = "red"
        self._list = column(gap=0)
        content, lines = QWidget(), column(self._list, None, gap=0)
        lines.setStretchFactor(self._list, 100)
        content.setLayout(lines)
        layout = column(scrolling(content), self.uses, gap=2)
        layout.setContentsMargins(px(6), 0, px(6), px(7))
        self.uses.setContentsMargins(px(4), 0, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        state = self.controller.state
        holding = [who for who in state.in_play() if held(state.numbers(who))]
        listed = [who for who in state.in_play() if who in holding or who in state.party()]
        self.holders = arranged(self._list, self.holders, listed, self._holder)
        for holder in self.holders.values():
            holder.refresh()
        # Room for two lines is kept, so that no chip moves as the words change.
        self.uses.setMinimumHeight(2 * theme.metrics(0.9).lineSpacing())
        if holding:
            self._explain(self._explained)
        else:
            self.uses.show_text("Nobody holds a chip yet. Deal at sunrise, or give one.")

    def _explain(self, colour: str) -> None:
        self._explained = colour
        self.uses.show_text(f"{colour.title()}: {uses_in_words(colour)}")

    def _holder(self, who: str) -> Holder:
        stacks = {}
        for colour, field in HELD.items():
            stacks[colour] = Stack(
                self.controller, who, field, partial(self._offer_more, who, colour)
            )
            stacks[colour].pointed_at.connect(partial(self._explain, colour))
            stacks[colour].dragged.connect(partial(self._drag, who))
            stacks[colour].dropped.connect(partial(self._drop, who, colour))
        return Holder(self.controller, who, stacks)

    def _character_at(self, spot: QPoint) -> str | None:
        """Return whose line of the tray, or whose card, is at this place on the screen."""
        for who, widget in (*self.holders.items(), *self._cards().items()):
            if widget.visibleRegion().contains(widget.mapFromGlobal(spot)):
                return who
        return None

    def _drag(self, giver: str, spot: QPoint) -> None:
        taker = self._character_at(spot)
        for who, holder in self.holders.items():
            holder.await_chip(who == taker != giver)

    def _drop(self, giver: str, colour: str, spot: QPoint) -> None:
        for holder in self.holders.values():
            holder.await_chip(False)
        if (taker := self._character_at(spot)) and taker != giver:
            self.controller.do(PassOn(HELD[colour].key, giver, taker))

    def _offer_more(self, who: str, colour: str, button: QWidget, menu: QMenu) -> None:
        controller, state = self.controller, self.controller.state

        def advance(_: int, note: str) -> None:
            controller.attempt(DoDeed(NAME, "advance", who, colour, note=note))

        can_bump_now = any(waiting_bumps(controller.engine, who))
        has_next_task = rulebook(state).uses(ladder.NAME) and not can_bump_now
        if has_next_task and ladder.DIE in dice_bumped_by(state, who, colour):
            larger = rulebook(state).token(colour).enlarge(ladder.DIE)
            bump = partial(self.task_bump_chosen.emit, who, colour)
            add_item(menu, f"Roll the next task on a d{larger}", bump)
        if CHIPS[colour].high:
            title = f"{state.name(who)}: {HELD[colour].label}"
            ask_what = partial(ask, button, title, "Buy", advance, note="What was bought")
            add_item(menu, "Buy advancement…", ask_what)

    def _deal(self) -> None:
        """A story's first deal is for the morning on which it begins."""
        is_under_way = has_been_played(self.controller.campaign)
        self.controller.do(Sunrise() if is_under_way else DoDeed(NAME, "draw"))

    def _fill_gifts(self, menu: QMenu) -> None:
        state, do = self.controller.state, self.controller.do
        for who in state.in_play():
            colours = menu.addMenu(escaped(state.name(who)))
            for colour, field in HELD.items():
                add_item(
                    colours,
                    f"{colour.title()} +{CHIPS[colour].bonus}",
                    partial(do, PassOn(field.key, GM, who)),
                )
            colours.addSeparator()
            add_item(colours, "A day's draw", partial(do, DoDeed(NAME, "draw", who)))
        if menu.isEmpty():
            add_item(menu, "Add a character first")
        else:
            menu.addSeparator()
            add_item(menu, "Everyone draws, without a new day", partial(do, DoDeed(NAME, "draw")))
