"""This module measures what a bestiary of 3,000 monsters adds to the start, and to a
key in its search.
"""

from itertools import islice, product

from gmscreen.importing.binder.binding import linking
from gmscreen.play.actions import AddPages
from gmscreen.storage.campaign_file import encode
from tests.binder.monsters.blocks import MARKDOWN_2014
from tests.table import Table

MONSTERS, ON_A_PAGE = 3_000, 200
SEARCHES = ("4 grey reed hag", "wolf", "old m")
_AGES = "Young Old Elder Dire Lesser Greater Blind Giant Pale Grey Black Red Green Hollow Mad"
_HOMES = "Reed Mud Weir Salt Barrow Marsh Ferry Tower Bell Road Eel Lantern Peat Fog Tide Well"
_KINDS = "Hag Wolf Imp Goblin Drake Newt Ogre Heron Wight Rat Toad Crab Moth"


def monster_pages(count=MONSTERS):
    names = map(" ".join, islice(product(*map(str.split, (_AGES, _HOMES, _KINDS))), count))
    blocks = [MARKDOWN_2014.replace("Weir Hag", name) for name in names]
    for start in range(0, count, ON_A_PAGE):
        yield f"Monsters {start}", "\n".join(blocks[start : start + ON_A_PAGE])


def campaigns_with_monsters(folder):
    """Return the files of three like campaigns, by where each has its monsters."""
    vault, files = folder / "bestiary", {}
    vault.mkdir()
    for title, text in monster_pages():
        (vault / f"{title}.md").write_text(text, encoding="utf-8")
    for where in ("nowhere", "a linked folder", "its own pages"):
        table = Table("game:5e", "add Brand hp=26 ac=15", "notes The ferry is late")
        if where == "a linked folder":
            table.act(linking(table.campaign.state.settings, [vault]))
        elif where == "its own pages":
            table.act(AddPages(tuple(monster_pages())))
        files[where] = folder / f"monsters in {where}.json"
        files[where].write_bytes(encode(table.campaign.snapshot()))
    return files
