"""This module plays long campaigns through the gate under a game file: seven PCs, 200
entries a week.
"""

from contextlib import suppress
from datetime import timedelta
from random import Random

from gmscreen.play.actions import AddPages
from gmscreen.refusal import Refusal
from gmscreen.storage.campaign_file import encode
from tests.table import Table
from tools.benchmark.monsters import monster_pages

SESSION, PAGES, TABLES_ON_A_PAGE, LONG_PAGE = 200, 500, 4, 50_000
MONSTERS = 1_000
PARTY = ("Arne", "Brand", "Mira", "Wren", "Ilse", "Malach", "Tam")
FIGHT_OF_FORTY = "fight skorn x33 hp=900 ac=11 spear=+4/1d4"
_SHEET = "hp=900 ac=14 str=1 dex=2 wis=1"
_LINES = {
    "{} save dex vs 13": 10,
    "{} save con vs 12 adv # the dart trap": 4,
    "{} check wis +2 vs 15 # is the ferry still there?": 9,
    "{} attack str +2 vs 14": 8,
    "{} roll d20+5 vs 15": 5,
    "2d6+3": 4,
    "party save dex vs 12": 2,
    "damage {} 1d6": 4,
    "heal {} 2d4": 2,
    "table Table 1 0 @ 1": 3,
    "pass 10 minutes": 3,
    "note They owe the ferryman a favour": 2,
    "rest long": 1,
    "sunrise": 0.5,
}
_WORDS = "the a of marsh tower ferry reeve lantern salt goblin bell road under old grey barrow"


def page(number, length=0):
    """Write prose with dice and links, and its tables. More prose brings it up to `length`."""
    rng, words = Random(number), _WORDS.split()

    def prose(count):
        return " ".join(rng.choices(words, k=count))

    text = f"# Place {number}\nIt is 1d4+1 hours to [[Place {number + 1}]].\n\n"
    for table in range(TABLES_ON_A_PAGE):
        rows = (f"{face}. {prose(7)}" + (", 2d6 of them" * (face == 3)) for face in range(1, 9))
        text += f"## Table {number} {table}\n" + "\n".join(rows) + f"\n\n{prose(60)}\n\n"
    while len(text) < length:
        text += f"{prose(70)}, for 1d6 days.\n\n"
    return f"Place {number}", text


def empty_campaign():
    return encode(Table("game:5e").campaign.snapshot())


def long_campaign(entries):
    """Return a campaign's file. The last of its places is the long page."""
    table, rng = Table("game:5e", *(f"add {who} {_SHEET}" for who in PARTY)), Random(1)
    table.act(AddPages((*map(page, range(1, PAGES)), page(PAGES, LONG_PAGE))))
    table.act(AddPages(tuple(monster_pages(MONSTERS))))
    while (made := table.campaign.entries[-1].id) < entries:
        if made % SESSION == 0:
            table.now += timedelta(days=7, seconds=-40 * SESSION)
        line = rng.choices(list(_LINES), list(_LINES.values()))[0].format(rng.choice(PARTY))
        with suppress(Refusal):
            table(line if made % SESSION else "session")
    return encode(table.campaign.snapshot())
