"""This script records campaigns of format 2 under every game, for `tests/released` to hold later
releases to.

It imports that release, so run it from a checkout of c529d21:

    PYTHONPATH=. python PATH/TO/record_format_2.py PATH/TO/tests/released/format-2
"""

import json
import sys
from pathlib import Path

from gmscreen.games.registry import GAMES
from gmscreen.play.actions import AddPages
from gmscreen.play.records import session_record
from gmscreen.storage import campaign_file
from tests.table import Table
from tools.make_samples import SCRIPTS, TIMED

UNDONE_AT_A_TIME = 20
PAGE = """\
# Omens

1. Rain
2. Fog for 1d4 hours

> [!secret]
> The weir is hollow.

`fight newt x2 hp=5 ac=11 bite=+2/1d4`
"""
# This follows each game's own sample evening. Every secret has the word "hush" in its note.
EVENING = """
turns end | session The Weir | add Tamsin hp=20 ac=14 | add Ulric hp=12 ac=11 | add Spy npc
counter Doom table max=6 long=+1 | remember Arrow = Tamsin d20+4 vs 13 | Arrow | table Omens
reveal | table Omens # hush | timer Torch 1 hour shown | timer Patrol every 20 minutes = d6
pass 45 minutes | Spy d20 # hush, he listens | secret note hush, the reeve lies | pin A debt
secret Tamsin d20+1 vs 9 # hush | Ulric d20 vs 11 # the lock | Ulric aside hush, it is trapped
Ulric fix +2 | Tamsin d8 | Tamsin strike | gain doom 2
fight newt x2 hp=1d4+3 ac=11 bite=+2/1d4 and lurker hp=9 ac=12 hidden fang=+30/1d4
turns roll | next | all newt attack Tamsin and Ulric | lurker attack Tamsin @ 15 2 # hush
lurker d20+4 vs 12 # hush, it fouls the well | damage newt 1 20 | secret damage newt 2 20 # hush
mark Ulric poisoned for 3 rounds | secret mark Tamsin cursed # hush | next round | heal Tamsin 1
turns end | rest short | mark Ulric tired until long rest | rest long | sunrise | session
set Spy shown | Spy d20 # he speaks | fight ogre hp=30 ac=12 club=+4/2d8 | next
damage ogre 2d6 | halve | ogre attack Ulric | Tamsin d20 | undo | undo
"""


def played(game):
    table = Table(f"game:{game}")
    table.act(AddPages((("The Weir", PAGE),)))
    folder = SCRIPTS / game if (SCRIPTS / game).is_dir() else SCRIPTS / "any"
    table.act(AddPages(tuple((f.stem, f.read_text("utf-8")) for f in sorted(folder.glob("*.md")))))
    for line in filter(None, (SCRIPTS / f"{game}.txt").read_text("utf-8").splitlines()[1:]):
        table(TIMED.sub(r"\2", line))
    for line in (line.strip() for row in EVENING.strip().splitlines() for line in row.split("|")):
        if line != "turns end" or table.campaign.state.turns.order:
            table(line)
    return table


def contents(table):
    """Return the pages and the rows, and then the numbers as every step is undone."""
    campaign, sessions = table.campaign, []
    for number in range(1, campaign.session_number + 1):
        rows = [
            [row.id, row.struck, row.secret, row.note, [roll.total for roll in row.rolls]]
            for row in session_record(campaign, number).rows
        ]
        seen = [row.id for row in session_record(campaign, number, players=True).rows]
        sessions.append({"title": campaign.title(number), "rows": rows, "seen": seen})
    found = {"pages": [[p.title, p.text] for p in campaign.pages], "sessions": sessions}
    found["undone"] = []
    while campaign.entries:
        found["undone"].append({key: v for key, v in table("show").items() if key != "text"})
        for _ in range(UNDONE_AT_A_TIME):
            if campaign.entries:
                table("undo")
    return found


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for game in GAMES:
        table = played(game)
        table.campaign.id = game
        (folder / f"{game}.json").write_bytes(campaign_file.encode(table.campaign.snapshot()))
        found = json.dumps(contents(table), ensure_ascii=False, separators=(",", ":"))
        (folder / f"{game}-contents.json").write_text(found + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
