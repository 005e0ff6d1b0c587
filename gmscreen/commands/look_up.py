"""This module looks something up in all that a campaign has: its pages, monsters and conditions."""

from gmscreen.binder.naming import simplified
from gmscreen.binder.search import Closeness, Hit, closeness_of, search
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.wording.fights.monsters import monster_summary

_MOST_MONSTERS = 30


def look_up(
    campaign: Campaign, typed: str, with_made_pages: bool = True, here: str = ""
) -> list[Hit]:
    """Return the places that answer the words, the best first.

    Monsters are those that have been read so far. Of the pages that the app writes, a heading of
    that whole name is always found, as a condition's is in the rules reference.
    Of equally good places, those on the page whose key is `here` come first.
    """
    wanted, monsters = simplified(typed), []
    for found in bestiary_of(campaign).search(typed)[:_MOST_MONSTERS] if wanted else ():
        page, monster, is_shared = found
        closeness = closeness_of(wanted, simplified(monster.name))
        if closeness is not None and not is_shared:
            monsters.append(
                Hit(closeness, page, monster.line, monster.name, monster_summary(found))
            )
    made = search(campaign.shelf.made_pages(), typed)
    if not with_made_pages:
        made = [hit for hit in made if hit.closeness is Closeness.WHOLE_NAME and hit.name]
    hits = [*search(campaign.binder.pages, typed, monsters), *made]
    return sorted(hits, key=lambda hit: (hit.closeness, hit.page.key != here))
