"""This module shows the code that the players scan, who has joined, and what the GM
can do about it.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLabel, QWidget

from gmscreen.games.registry import rulebook
from gmscreen.phones.addresses import own_addresses
from gmscreen.phones.hub import PhoneHub, SeatStanding
from gmscreen.refusal import Refusal
from gmscreen.text import dotted
from gmscreen.ui.frame import Frame
from gmscreen.ui.phones.code import code_image
from gmscreen.ui.phones.link import PhoneLink
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, ComboBox, Dialog, Label, QuietButton, arranged, column, row

_CODE_SIDE = 260
_ADVICE = (
    "Nobody has got through yet. If a phone can't, check that it is on this computer's Wi-Fi and "
    "not a guest network, that the firewall lets GM Screen in, and that neither is using a VPN. "
    "Then try another address."
)


class _SeatLine(QWidget):
    def __init__(self, free: Callable[[], object]) -> None:
        super().__init__()
        self._name, self._standing = Label(elide=True), Label(ink="muted")
        self._free = QuietButton("Free the seat", free)
        policy = self._free.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._free.setSizePolicy(policy)
        self.setLayout(row(self._name, None, self._standing, self._free, gap=8))

    def show_seat(self, seat: SeatStanding) -> None:
        self._name.show_text(seat.person.name)
        if seat.is_connected:
            self._standing.show_text("✓ joined", "success")
        else:
            self._standing.show_text("out of touch" if seat.is_taken else "free", "muted")
        self._free.setAccessibleName(f"Free {seat.person.name}'s seat")
        self._free.setVisible(seat.is_taken)


class PhonesDialog(Dialog):
    def __init__(self, frame: Frame, link: PhoneLink, hub: PhoneHub) -> None:
        super().__init__(frame, "Players' phones", "Close", cancel=False)
        self._frame, self._link, self._hub, self._shown_link = frame, link, hub, ""
        self._code = QLabel()
        self._code.setAccessibleName("The code to scan")
        self._code.setFixedSize(px(_CODE_SIDE), px(_CODE_SIDE))
        self._code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words = Label(size=0.95)
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._address = ComboBox("Address")
        self._address.activated.connect(self._move)
        self._seat_lines: dict[str, _SeatLine] = {}
        self._seats = column(gap=0)
        self._advice = Label(_ADVICE, "muted", 0.95, wrap=True)
        self._answers = QCheckBox("Players answer rolls, and spend on them")
        self._answers.setChecked(hub.takes_answers)
        self._answers.toggled.connect(self._take_answers)
        self._hit_points = QCheckBox("Players see their hit points")
        self._hit_points.clicked.connect(frame.menus.actions["players-see-hit-points"].trigger)
        self._why = Label(
            "Without this, they soak a wound without knowing its size.", "muted", 0.95, wrap=True
        )
        self._ask = Button(
            "Ask the players for their dice",
            frame.menus.actions["dice-players"].trigger,
            "The app rolls for them at present, so their phones are never asked",
        )
        for text, step, tip in (
            ("Switch phones off", link.switch_off, ""),
            ("New code", link.make_new_code, "End this code, and free every seat"),
        ):
            button = Button(text, partial(self._trying, step), tip)
            self.buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
        left = column(self._code, Button("Show on the players' screen", link.show_code), None)
        joined = Label("Who has joined", bold=True)
        options = column(
            self._answers, column(self._hit_points, self._why, gap=2), self._ask, gap=8
        )
        right = column(joined, self._seats, self._advice, None, options, gap=8)
        body = row(left, right, gap=16)
        body.setStretch(1, 1)
        warning = Label("It is unencrypted: use a network that you trust.", "muted", 0.95)
        address = row(Label("Address"), self._address, None, warning, gap=8)
        self._refresh()
        self.set_body(column(body, self._words, address, gap=8), 700)
        link.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if (server := self._hub.server) is None:
            self.close()
            return
        if server.link != self._shown_link:
            self._shown_link, ratio = server.link, self.devicePixelRatioF()
            code = QPixmap(code_image(server.link, int(px(_CODE_SIDE) * ratio)))
            code.setDevicePixelRatio(ratio)
            self._code.setPixmap(code)
            self._words.show_text(server.link)
            self._offer_addresses(server.ip)
        seats = {seat.who: seat for seat in self._hub.seats()}
        self._seat_lines = arranged(self._seats, self._seat_lines, seats, self._seat_line)
        for who, line in self._seat_lines.items():
            line.show_seat(seats[who])
        self._advice.setVisible(not self._hub.phones_connected())
        state = self._frame.controller.state
        self._hit_points.setChecked(state.settings.players_see_hit_points)
        for widget in (self._hit_points, self._why):
            widget.setVisible(bool(rulebook(state).token_uses))
        self._ask.setVisible(self._hub.takes_answers and not self._are_players_asked())

    def _are_players_asked(self) -> bool:
        mode, state = self._frame.controller.desk.mode, self._frame.controller.state
        has_own = any(state.characters[who].own_dice for who in state.party())
        return has_own if mode == "own" else mode != "app"

    def _offer_addresses(self, current: str) -> None:
        names = {
            each.ip: dotted(each.ip, each.adapter, "VPN or virtual" if each.is_virtual else "")
            for each in own_addresses()
        }
        names.setdefault(current, current)
        self._address.offer(((name, ip) for ip, name in names.items()), current)

    def _seat_line(self, who: str) -> _SeatLine:
        return _SeatLine(partial(self._trying, partial(self._hub.free, who)))

    def _move(self) -> None:
        self._trying(partial(self._link.move_to, self._address.currentData()))
        if self._hub.server:
            self._address.choose(self._hub.server.ip)

    def _take_answers(self, wanted: bool) -> None:
        self._hub.takes_answers = wanted
        self._link.publish_soon()

    def _trying(self, step: Callable[[], object]) -> None:
        try:
            step()
        except Refusal as refusal:
            self.message.show_text(f"✗ {refusal}")
            self.message.show()
        else:
            self.message.hide()
