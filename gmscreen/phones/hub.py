"""This module runs the phones at the table: who sits where, what each is shown, and what a tap
does.

All of this runs on the game's thread.
"""

import secrets
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.dice.faces import faces_of
from gmscreen.dice.sources import Die, SaidTotal
from gmscreen.engine.dice_desk import Update
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.engine.seat_feed import SeatFeed, SeatOffer
from gmscreen.phones import messages as m
from gmscreen.phones.seats import SeatBook
from gmscreen.phones.server import PhoneServer
from gmscreen.players.parts import PARTS
from gmscreen.players.party import person
from gmscreen.players.scene import Handout, Person
from gmscreen.players.seat import Bump
from gmscreen.refusal import Refusal

# A phone is only ever told these, since the game's own refusals may speak of secrets.
TOO_LATE = "That has been dealt with already."
NOT_POSSIBLE = "That can't be done. Check it, or ask the GM."
TAKEN = "Someone has that seat. The GM can free it."
NO_COOKIES = "This browser refuses cookies, so it can only watch."


class SeatStanding(NamedTuple):
    who: str
    person: Person
    is_taken: bool
    is_connected: bool


class PhoneHub:
    """Call `hear` with each update, and `publish` soon after each refresh or `on_change`."""

    def __init__(
        self,
        engine: Engine,
        post: Callable[[Callable[[], object]], object],
        on_change: Callable[[], object],
    ) -> None:
        self._engine, self._post, self._on_change = engine, post, on_change
        self._feed, self.campaign_id = PlayersFeed(engine), engine.campaign.id
        self._seat_feed, self._book = SeatFeed(engine, self._feed), SeatBook(self.campaign_id)
        self.server: PhoneServer | None = None
        self.takes_answers = True
        self.tell_gm: Callable[[str], object] = lambda words: None
        self.unsent_handout: Handout | None = None
        """This handout is for the players' screen alone."""
        self._open_pages: Counter[str] = Counter()
        self._tickets: dict[str, tuple[str, object]] = {}
        self._handout: Handout | None = None
        self._handout_name = ""

    def start(self, ip: str, port: int | None) -> str:
        """Serve at this address, and return the link. If a new address fails, the old goes on."""
        if self.server and self.server.ip == ip:
            self.stop()
        server = PhoneServer(ip, port, self._book.key, self, self._post)
        self.stop()
        self.server = server
        return server.link

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def make_new_code(self) -> None:
        self._book.make_new_code()
        if self.server:
            self.start(self.server.ip, self.server.port)

    def free(self, who: str) -> None:
        self._book.free(who)
        self._on_change()

    def seats(self) -> list[SeatStanding]:
        state = self._feed.view().state
        sheets = ((who, state.characters[who]) for who in state.order)
        holders = {
            w: self._book.holder(w) for w, c in sheets if not c.npc and c.status != "retired"
        }
        return [
            SeatStanding(who, person(state, who), bool(phone), phone in self._open_pages)
            for who, phone in holders.items()
        ]

    def phones_connected(self) -> int:
        return len(self._open_pages)

    # From the game.

    def hear(self, update: Update) -> None:
        self._feed.hear(update)
        if update.undone and not update.entry.secret:
            # The same buttons come back, but a tap that was meant for the old ones is spent.
            entry = update.entry
            rollers = (*(r.who for r in entry.all_rolls()), *(t.who for t in entry.thrown))
            for who in (entry.who, *rollers):
                self._tickets.pop(who, None)

    def reload(self) -> None:
        """Catch up with another version of the same campaign, such as a restored backup."""
        self._feed.rest()
        self._tickets.clear()

    def publish(self, parts: Collection[str] = PARTS, is_blank: bool = False) -> None:
        """Send every phone its view. Those who only watch see these parts of the screen."""
        if self.server is None or not self._open_pages:
            return
        seats = self.seats()
        seated = {self._book.holder(s.who) or "": s.who for s in seats if s.is_connected}
        offers = self._seat_feed.offers(seated.values(), self.takes_answers)
        handout, views = self._shown_handout(), {}
        for phone, who in seated.items():
            views[phone] = m.written_message(
                seat=replace(offers[who].view, handout=handout),
                ticket=self._ticket(who, offers[who]),
                handout=self._handout_name,
            )
        if others := self._open_pages.keys() - seated.keys():
            scene = self._feed.scene(parts)
            lobby = m.written_message(
                campaign=scene.heading.campaign,
                seats=[(seat.who, seat.person, seat.is_taken) for seat in seats],
                scene=None if is_blank else replace(scene, handout=handout),
                handout=self._handout_name,
            )
            views |= dict.fromkeys(others, lobby)
        self.server.show(views, handout.picture if handout else b"")

    def _shown_handout(self) -> Handout | None:
        handout = self._engine.handout
        handout = None if handout is self.unsent_handout else handout
        if handout is not self._handout:
            self._handout, self._handout_name = handout, secrets.token_hex(4) if handout else ""
        return handout

    def _ticket(self, who: str, offer: SeatOffer) -> str:
        """Return the name of a seat's buttons, which lasts as long as they mean the same."""
        if offer.moment is None:
            self._tickets.pop(who, None)
            return ""
        if who not in self._tickets or self._tickets[who][1] != offer.moment:
            self._tickets[who] = secrets.token_hex(8), offer.moment
        return self._tickets[who][0]

    # From the phones.

    def opened(self, phone: str) -> None:
        self._open_pages[phone] += 1
        self._on_change()

    def closed(self, phone: str) -> None:
        self._open_pages -= Counter([phone])
        self._on_change()

    def requested(self, phone: str, request: m.Request) -> None:
        if self.server is None:
            return
        try:
            note = self._carry_out(phone, request)
        except Refusal:
            note = NOT_POSSIBLE
        if note:
            self.server.tell(phone, note)
        self._on_change()

    def _carry_out(self, phone: str, request: m.Request) -> str | None:
        """Do what a phone asks, or return the note that says why not."""
        seats, who = {seat.who: seat for seat in self.seats()}, self._book.seat_of(phone)
        if not phone:
            return NO_COOKIES
        if isinstance(request, m.Sit):
            if request.who not in seats or (seats[request.who].is_taken and request.who != who):
                return TAKEN
            self._book.give(request.who, phone)
        elif who is None or who not in seats:
            return NOT_POSSIBLE
        elif isinstance(request, m.StandUp):
            self._book.free(who)
        else:
            offer = self._seat_feed.offers([who], self.takes_answers)[who]
            if not request.ticket or request.ticket != self._ticket(who, offer):
                return TOO_LATE
            del self._tickets[who]
            try:
                self._tap(who, offer, request)
            except Refusal as refusal:
                # The reason may be a secret, such as a chip that was spent unseen.
                self.tell_gm(f"A tap on {seats[who].person.name}'s phone was refused. {refusal}")
                raise
        return None

    def _tap(self, who: str, offer: SeatOffer, tap: m.Tap) -> None:
        engine, call, prompt = self._engine, offer.call, offer.view.prompt
        match tap:
            case m.TakeChoice(number=number) if number < len(offer.follow_ups):
                if not isinstance(chosen := offer.follow_ups[number], Bump):
                    engine.submit(chosen, by=who)
                elif call:
                    engine.bump(call, chosen.word, who)
            case m.GiveFace(face=face) if call and face in faces_of(offer.sides):
                engine.answer(call, Die(offer.sides, face, "table"), who)
            case m.GiveTotal(total=total, natural=natural) if (
                call and prompt and prompt.takes_total
            ):
                engine.answer(call, SaidTotal(total, natural), who)
            case m.RollForMe() if call:
                engine.answer(call, None, who)
            case m.Withdraw() if call and prompt and prompt.can_withdraw:
                engine.withdraw(call, who)
            case _:
                raise Refusal("The phone had no such button.")
