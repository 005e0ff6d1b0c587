"""The phones' hub in the window: it follows the controller, and runs on the window's thread."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from gmscreen.engine.dice_desk import Update
from gmscreen.model import preferences
from gmscreen.phones.addresses import own_addresses
from gmscreen.phones.hub import PhoneHub
from gmscreen.play.real_time import IDLE_HOURS
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.ui.frame import Frame
from gmscreen.ui.phones.code import code_poster
from gmscreen.ui.players.window import PlayersWindow
from gmscreen.ui.widgets import QuietButton

_ADDRESS = "phones-address"
_PAUSE_MS = 15
"""The GM's click is painted before the phones' views are made."""


class PhoneLink(QObject):
    changed = Signal()
    """This comes when the phones are switched on or off, and after each round of views is sent."""
    _posted = Signal(object)

    def __init__(self, frame: Frame, players: PlayersWindow, show: Callable[[], object]) -> None:
        super().__init__(frame)
        self._controller, self._players = frame.controller, players
        self.hub: PhoneHub | None = None
        self._status = QuietButton("Phones", show)
        self._status.hide()
        frame.status.add(self._status)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._publish)
        self._evening = QTimer(self, singleShot=True, interval=IDLE_HOURS * 3_600_000)
        self._evening.timeout.connect(self.switch_off)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._controller.changed.connect(self._hear)
        self._controller.loaded.connect(self._follow_campaign)
        self._controller.refreshed.connect(self.publish_soon)
        players.look_changed.connect(self.publish_soon)
        frame.closed.connect(self.switch_off)

    @property
    def is_on(self) -> bool:
        return self.hub is not None

    def switch_on(self, ip: str | None = None, port: int | None = None) -> str:
        """Serve the phones, by default at the likeliest address, and return the joining link."""
        if not self._controller.is_open:
            raise Refusal("Phones need a campaign to be open.")
        hub = self.hub or PhoneHub(self._controller.engine, self._posted.emit, self.publish_soon)
        hub.tell_gm = self._controller.said.emit
        link = hub.start(ip or _usual_address(), port)
        was_on, self.hub = self.is_on, hub
        self._evening.start()
        if self._is_code_shown() or (self._players.isVisible() and not was_on):
            self.show_code()
        self._controller.refresh()
        return link

    def move_to(self, ip: str) -> None:
        self.switch_on(ip)
        preferences.put(_ADDRESS, ip)

    def switch_off(self) -> None:
        if self.hub:
            self.hub.stop()
            if self._is_code_shown():
                self._controller.engine.show_handout(None)
            self.hub = None
            self._evening.stop()
            self._publish()
            self._controller.refresh()

    def make_new_code(self) -> None:
        if self.hub:
            self.hub.make_new_code()
            if self._is_code_shown():
                self.show_code()
            self.publish_soon()

    def show_code(self) -> None:
        """Put the code on the players' screen, as a handout that the phones don't get."""
        if self.hub and self.hub.server:
            poster = Handout("Join on your phone", picture=code_poster(self.hub.server.link))
            self.hub.unsent_handout = poster
            self._controller.engine.show_handout(poster)

    def publish_soon(self) -> None:
        if self.hub and not self._pause.isActive():
            self._pause.start()

    def _is_code_shown(self) -> bool:
        handout = self._controller.engine.handout
        return self.hub is not None and handout is not None and handout is self.hub.unsent_handout

    def _publish(self) -> None:
        if self.hub:
            _paint_first()
            self.hub.publish(self._players.parts, self._players.blank)
            self._status.show_text(f"Phones: {self.hub.phones_connected()}")
        self._status.setVisible(self.is_on)
        self.changed.emit()

    def _run(self, call: Callable[[], object]) -> None:
        call()

    def _hear(self, update: Update) -> None:
        if self.hub:
            self.hub.hear(update)
            self._evening.start()

    def _follow_campaign(self) -> None:
        """A code is for one campaign, so opening another switches the phones off."""
        if self.hub and self.hub.campaign_id == self._controller.campaign.id:
            self.hub.reload()
        else:
            self.switch_off()


def _paint_first() -> None:
    """On a slow computer the pause can be over before the GM's click has been painted."""
    for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
        QCoreApplication.sendPostedEvents(None, kind)


def _usual_address() -> str:
    addresses, chosen = [address.ip for address in own_addresses()], preferences.text(_ADDRESS)
    if not addresses:
        raise Refusal("This computer isn't on a network. Join the players' Wi-Fi, and try again.")
    return chosen if chosen in addresses else addresses[0]
