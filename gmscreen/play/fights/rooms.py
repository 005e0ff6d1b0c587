"""This module finds the fights that an adventure's rooms describe, in Pathfinder's layout."""

import re
from typing import NamedTuple

from gmscreen.binder.monsters.bestiary import Bestiary
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.actions import JoinFight, Newcomers, Traits
from gmscreen.play.fights.blocks import bestiary_of, is_simple_hazard

_HEADING = re.compile(r"#{1,6} (.*)")
_BLOCKS_TITLE = re.compile(r"(?i)(.*?)(?: \(([0-9]{1,2})\))?[ ·]+(?:creature|hazard) [-–−]?[0-9]+")
_CREATURES = re.compile(r"\*\*Creatures?(?::\*\*|\*\*:) (.{1,400}?)(?:[.!?](?: |$)|$)")
_ONE_HAZARD = re.compile(r"\*\*Hazard(?::\*\*|\*\*:) ")
_INITIATIVE = re.compile(r"\*\*Initiative\*\* [A-Z][A-Za-z ]{1,30} ([-+–][0-9]{1,2})\s*")
_IN_DOUBT = re.compile(r"(?i)\b(?:or|if|unless|each|per)\b")


class RoomFight(NamedTuple):
    line: int
    room: str
    action: JoinFight


def room_fights(campaign: Campaign, page: BinderPage) -> list[RoomFight]:
    """Read the first sentence after `Creatures:`, and titles such as `RATS (3) · CREATURE 1`.

    A line such as `Initiative Stealth +7` under a title holds for that room alone. A complex
    hazard joins the fight of a room that has both its block and a line that begins `Hazard:`.
    """
    rooms: dict[tuple[int, str], dict[str, int]] = {}
    bonuses: dict[tuple[tuple[int, str], str], int] = {}
    trapped: set[tuple[int, str]] = set()
    room, kind, bestiary = (0, page.title), "", bestiary_of(campaign)
    hazards = {
        m.name for m in page.monsters if m.rank.startswith("Hazard") and not is_simple_hazard(m)
    }
    for number, line in enumerate(page.text.split("\n")):
        if creatures := _CREATURES.match(line):
            rooms.setdefault(room, {}).update(_counted_in(bestiary, creatures[1]))
        elif _ONE_HAZARD.match(line):
            trapped.add(room)
        elif initiative := _INITIATIVE.fullmatch(line):
            bonuses[room, kind] = int(initiative[1].replace("–", "-"))
        elif heading := _HEADING.match(line[:200]):
            kind = ""
            if not (title := _BLOCKS_TITLE.fullmatch(heading[1].strip())):
                room = (number, heading[1].partition(" · ")[0].strip("*# "))
            elif len(named := _mentions(bestiary, title[1])) == 1:
                kind = named[0][1]
                if title[2]:
                    rooms.setdefault(room, {})[kind] = int(title[2])
                elif kind in hazards and room in trapped:
                    rooms.setdefault(room, {}).setdefault(kind, 1)

    def joining(room: tuple[int, str]) -> JoinFight:
        foes = rooms[room].items()
        newcomers = (
            Newcomers(kind, n, Traits(bonus=bonuses.get((room, kind)))) for kind, n in foes
        )
        return JoinFight(tuple(campaign.state.party()), tuple(newcomers), page=page.title)

    sure = (room for room, foes in rooms.items() if foes and all(foes.values()))
    return [RoomFight(*room, joining(room)) for room in sure]


def _counted_in(bestiary: Bestiary, sentence: str) -> dict[str, int]:
    """A count that is in doubt is 0, as for `several rats` or a kind that is named twice."""
    counts, words = dict[str, int](), f" {simplified(sentence)} "
    mentions = _mentions(bestiary, sentence)
    for count, name in sorted(mentions, key=lambda mention: -len(mention[1])):
        is_plural = f" {simplified(name)} " not in words
        words = words.replace(f" {simplified(name)} ", " ", 1)  # A shorter name may lie within it.
        is_sure = is_plural == (count > 1) and not (name in counts or _IN_DOUBT.search(sentence))
        counts[name] = count if is_sure else 0
    return {name: counts[name] for _, name in mentions}


def _mentions(bestiary: Bestiary, text: str) -> list[tuple[int, str]]:
    if not bestiary.is_read:
        bestiary.everything()
    return bestiary.mentioned_in(text)
