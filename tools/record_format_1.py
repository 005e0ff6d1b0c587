"""This script records what format 1's release answers and saves, for `tests/released` to hold later
ones to.

It imports that release, so run it from a checkout of 73c23dc:

    PYTHONPATH=. python PATH/TO/record_format_1.py PATH/TO/tests/released/format-1
"""

# isort: off
import json
import sys
from pathlib import Path
from random import Random

from gmscreen.campaign.commands import parse
from gmscreen.campaign.dice_sources import Dice
from gmscreen.campaign.records import session_record
from gmscreen.campaign.wording import row_words
from gmscreen.rules.refusal import Refusal

from gmscreen.campaign.history import Campaign
from gmscreen.report.cast import cast_of
from gmscreen.report.ledger import ledger_of
from gmscreen.storage import campaign_file
from tests import plays
from tests.table import Table

STEPS = 400
UNDONE_AT_A_TIME = 50
# Each is played where the rule allows it.
DOCUMENTED = """
add Malach level=3 luck=9 | add "Old Tom" npc | add Brand level=5 dex=+2 rerolls=2 | add Wren
add Arne clarity=4 vigor=4 perception=3 skill.archery=journeyman | add Mira quality=very-lucky
set Brand dex=+2 skill.archery=journeyman | away Brand and Wren | here Brand | here Wren
retire Brand | here Brand | add Pip away | remove Pip | set Wren total=250 | set Wren base=60
set Brand pool=2 max-clarity=4 max-vigor=4 | set Arne per=3 skill.animal handling=2 will=1
set Mira red=2 blue=3 green=3 | set Brand name=Sir Brand position=1 | set Sir Brand name=Brand
set Old Tom shown draws table-dice | set Old Tom hidden no-draws app-dice | set Old Tom pc
set Old Tom npc | set Brand dex=none skill.archery=none | set Brand dex=+2 | old t d20
Malach luck | Malach luck hard @ 30 # a dagger? | Malach luck likely | party luck extreme
Brand save | Brand save dex +1 @ 11 | Brand save adv @ 17 4 | Brand check dis | Brand check rescue
Brand oracle | Brand reroll @ 4 | party save dex except Wren @ 3 pass 4 fail | party retreat
retreat | Wren luck | Wren test 55 @ 58 | test 40 | Wren nudge 3 | Wren favor 40 Brand 5 Arne 10
Wren initiative | Wren odd | Wren even | Wren even | Wren even | Wren spend luck 3
spend toll 3 # the rope frays | Arne task difficult archery perception @ 6 | Arne effort
Arne task heroic +2 | Arne effort agility | Arne task simple raise 2 | give Arne blue
Arne task epic bump blue @ 14 | task difficult +2 # a goblin | sunrise | draw | Mira draw
give Mira gold | give 2 red to Mira | give Mira 4 red | Mira roll d20+5 vs 15 | Mira chip red
Mira chip red blue | Mira soak 9 red @ 4 | Mira advance green # a new skill | take Mira 2 red
move Mira red to Arne | 2d6+3 | /r 4d6kh3 @ 1 5 3 6 | secret d20 | reveal | hide | Mira d8+2
Mira roll d20 vs 15 bump green @ 27 | Brand save @ fail | Mira spend red | Brand spend reroll
Arne spend clarity | Arne spend 2 vigor | Brand lose luck 2 | Brand gain luck | Brand d20 vs 9
Brand fix @ 7 | Brand fix +2 | Brand fix vs 12 | Brand note the dart trap | Brand hide
Brand reveal | Brand fix as Wren | Wren strike | Arne task simple | Arne fix heroic | gm strike
rest short | rest long | long rest | adventure | new adventure | pass 3 days 2 rests
pass 7 days 7 rests last | session The Drowned Abbey | new session | rename The Ferry
rename session 1 The Ferry | join | join session 2 | note They owe the ferryman
notes Old Tom is lying | undo | redo | turns add Wren +2 | turns add party
turns add goblin x4 hp=7 +2 | turns add ogre hp=30 | turns roll
turns set Brand initiative=12 hp=20 bonus=1 | turns move ogre to 1 | next | next | back
damage ogre 5 | heal ogre 2 | turns | turns remove ogre | turns end | rules long-rest=2
rules natural-20=on | rules gm-table-dice=on sunrise-table-dice=on | rules expire=on | sunrise
counter Inspiration | counter Grit min=0 max=6 start=2 long=fill | counter Doom table sunrise=+1
Brand gain inspiration | set Wren inspiration=1 | gain doom 2 | Brand spend grit | lose doom
counter remove Doom | remember Goblin arrow = d20+4 vs 13 | Goblin arrow @ 12
forget Goblin arrow | odds Arne task difficult archery | odds party retreat | odds party save
odds 4d6kh3 vs 14 | show Arne | show | lowest | notes | rules | help
add Marko | add Table | add Pinny | add Tim | add Pager | add Fin | add Reca | add Salt and Pepper
mark d20 | mark save | table d6 | Table d20 vs 5 | pin d8 | tim d4 | page d10 | fin d12 | reca d20
away Salt and Pepper | counter HP max=30 start=9 | set Marko hp=12 | Marko lose hp 2 | show Marko
counter Torch table max=6 start=6 | lose torch | counter AC | set Marko ac=3 | add Tam hp=4 | show
remember Fight = d20+1 | Fight | remember Recap = 2d6 | recap | remember Tables = d8 | tables
remember Time = d4 | time | remember Pins = d10 | pins | 1d66 | 2d66 | 2d6ro<2 | 3d6>3 | 4d6k3
rules luck=toll ladder=off chips=on | Wren test 55 | show Wren | rules luck=none ladder=on | show
"""
ASKING = (
    "show",
    "show {who}",
    "lowest",
    "odds {who} save {attribute} {edge}",
    "odds {who} luck {tier}",
    "odds {who} test {d100}",
    "odds {who} task {rung} {skill}",
    "odds party retreat",
    "odds {dice} vs {d20}",
    "rules natural-20=on long-rest={d4}",
    "rules depletion=off overflow=off nudge=2",
    "rules depletion=on overflow=on valence={d4}",
    "rules expire=on generous=on odd-dice=on",
    "rules expire=off short-rest={d4}",
)


class Watched(Dice):
    def __init__(self, seed):
        super().__init__(Random(seed))
        self.faces = []

    def throw(self, who, sides):
        die = super().throw(who, sides)
        self.faces.append(str(die.face))
        return die


def answered(table, line):
    """Return the line with the faces that it took, and its keys; None if it is refused."""
    table.dice.faces.clear()
    try:
        keys = table(line)
    except Refusal:
        return None
    del keys["text"]
    if table.dice.faces:
        deed, _, note = line.partition(" # ")
        line = f"{deed} @ {' '.join(table.dice.faces)}" + (f" # {note}" if note else "")
    return [" ".join(line.split()), keys]


def documented_script(luck):
    table = Table(luck)
    table.dice = Watched(1)
    lines = (line.strip() for row in DOCUMENTED.strip().splitlines() for line in row.split("|"))
    return list(filter(None, (answered(table, line) for line in lines)))


def random_script(luck, seed):
    table, rng = Table(luck), Random(seed)
    table.dice = Watched(seed)
    script = [answered(table, line.replace(" str=-1", "")) for line in plays.PARTY]
    while len(script) < STEPS:
        move = plays.random_move(table, rng)
        if rng.random() < 0.1:
            move = rng.choice(ASKING).format_map(plays._Blanks(table.campaign.state, rng))
        if isinstance(move, str) and _reads(table, move) and (step := answered(table, move)):
            script.append(step)
    return [*script, answered(table, "show")]


def _reads(table, line):
    try:
        return parse(table.campaign, line)
    except Refusal:
        return None


def contents(table):
    """Return the numbers, the rows and the ledgers, and then the numbers as every
    step is undone.
    """
    campaign, sessions = table.campaign, []
    for number in range(1, campaign.session_number + 1):
        record = session_record(campaign, number)
        rows = [
            [row.id, row.struck, row.secret, row_words(record.closing, row).sentence()]
            for row in record.rows
        ]
        ledger = ledger_of(record, cast_of(record)).tables()
        sessions.append({"title": record.title, "rows": rows, "ledger": ledger})
    found = {"notes": campaign.notes, "sessions": sessions, "undone": []}
    while campaign.entries:
        found["undone"].append(answered(table, "show")[1])
        for _ in range(UNDONE_AT_A_TIME):
            if campaign.entries:
                campaign.undo()
    return found


def write_lines(path, values):
    lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for seed, luck in enumerate(plays.LUCKS, 1):
        write_lines(folder / f"{luck}-documented.jsonl", documented_script(luck))
        write_lines(folder / f"{luck}-random.jsonl", random_script(luck, seed))
        table = plays.played(luck, seed, STEPS)
        table("undo", "undo")
        saved = campaign_file.encode(table.campaign.snapshot())
        (folder / f"{luck}-campaign.json").write_bytes(saved)
        table.campaign, table.dice = Campaign(campaign_file.decode(saved)), Watched(seed)
        write_lines(folder / f"{luck}-contents.jsonl", [contents(table)])
    for name, table in odd_campaigns():
        (folder / f"{name}.json").write_bytes(campaign_file.encode(table.campaign.snapshot()))


def edited_by_hand(table, change):
    document = json.loads(campaign_file.encode(table.campaign.snapshot()))
    change(document["state"])
    table.campaign = Campaign(campaign_file.decode(json.dumps(document).encode()))
    return table


def odd_campaigns():
    """Return the campaigns that the release spoiled, or read otherwise than later ones do."""

    def add_wren(state):
        state["characters"]["wren"] = {"name": "Wren"}
        state["order"].append("wren")

    def delete_spy(state):
        del state["characters"][state["order"].pop()]

    fight = "add Ana | turns add ogre | turns add Ana | next | away Ana | turns remove ogre"
    last = "d20 @ 7 # the last roll"
    yield "spoiled-turn", Table("dwindling", *fight.split(" | "), last)
    yield "spoiled-name", Table("dwindling", f"add {'a' * 79}\u095b", last)
    joined = edited_by_hand(Table("dwindling", "add Ana", "Ana save @ 3", "session"), add_wren)
    joined("join", "add Bo", "session", "join", "undo", "Wren save @ 2")
    yield "spoiled-joined", joined
    spy = Table("dwindling", "add Ana", "add Spy npc", "Spy save @ 3")
    yield "spoiled-deleted", edited_by_hand(spy, delete_spy)
    yield "old-d66", Table("none", "d66 @ 57")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
