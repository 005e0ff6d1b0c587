"""This module reads the `fight` lines on a page into foes for a form, and writes them back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.commands.fights.traits import line_for, read_fight
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Newcomers
from gmscreen.refusal import Refusal

_FIGHT_LINE = re.compile(r"`(fight [^`\n]{1,4000})`", re.IGNORECASE)


class PreparedFight(NamedTuple):
    groups: tuple[Newcomers, ...] = ()
    ending: str = ""
    """The faces and the note that follow the foes, as they were typed."""
    span: tuple[int, int] | None = None
    """Where its line is in the page's text. A new fight has no place yet."""

    def line(self, campaign: Campaign, groups: Iterable[Newcomers]) -> str:
        """Return its line with these foes in place of its own."""
        return f"{line_for(rulebook(campaign.state), groups)} {self.ending}".rstrip()


def fights_on_page(campaign: Campaign, text: str) -> Iterator[PreparedFight]:
    """Yield each fight that can be read, in the order of the page."""
    for found in _FIGHT_LINE.finditer(text):
        reader = Reader(campaign, found[1])
        reader.take()
        with suppress(Refusal):
            groups = tuple(
                replace(group, kind=campaign.state.name(group.character), character="")
                if group.character
                else group
                for group in read_fight(reader).newcomers
            )
            if groups:
                yield PreparedFight(groups, found[1][reader.span()[0] :], found.span(1))
