"""This module reads lines for what must be remembered: pins, and last time."""

from gmscreen.campaign.history import Campaign
from gmscreen.commands.answers import Line, Lookup, Reply
from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action, Pin, Unpin
from gmscreen.play.gate import local_time
from gmscreen.players.recap import last_time, pins
from gmscreen.refusal import Refusal
from gmscreen.text import folded, listed

EXAMPLES = ("pin The ferryman is owed 12 silver", "NAME pin", "unpin ferryman", "pins", "recap")


def _unpin(reader: Reader) -> Action:
    sought = folded(reader.rest())
    if not sought:
        raise reader.missing("some of the pin's words")
    every = pins(reader.campaign, reader.state)
    found = [pin for pin in every if folded(pin.text) == sought][:1]
    found = found or [pin for pin in every if all(w in folded(pin.text) for w in sought.split())]
    if not found:
        raise Refusal(f"No pin says “{sought}”.")
    if found[1:]:
        candidates = listed((f"“{pin.text}”" for pin in found[:5]), "or")
        raise Refusal(f"That could be {candidates}: give more of its words.")
    return Unpin(found[0].row)


def _pins_reply(campaign: Campaign) -> Reply:
    texts = [pin.text for pin in pins(campaign, campaign.state)]
    return Reply("\n".join(texts) or "Nothing is pinned.", {"pins": texts})


LINES: dict[str, Line] = {
    "pin": lambda reader: Pin(note=reader.rest()),
    "unpin": _unpin,
    "pins": lambda reader: Lookup(lambda: _pins_reply(reader.campaign)),
    "recap": lambda reader: Lookup(lambda: Reply(last_time(reader.campaign, local_time()).text())),
}
