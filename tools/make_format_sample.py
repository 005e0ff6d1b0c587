"""This script writes the sample of the current file format to tests/storage/formats.

Run it when the format's version is raised. The sample of a released version is never remade.
"""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice
from gmscreen.engine.engine import run_line
from gmscreen.games.registry import ADD_ONS
from gmscreen.play import gate
from gmscreen.play.actions import AddPages, LogHandout
from gmscreen.play.fights.actions import CastSpell
from gmscreen.storage.campaign_file import encode
from gmscreen.storage.layout import FORMAT

SAMPLE = Path(__file__).parent.parent / "tests" / "storage" / "formats" / f"version-{FORMAT}.json"
LINES = """\
add Brand level=5 dex=+2 per=3 skill.archery=2 quality=lucky
add Zoë level=3
add Old Tom npc
counter Doom table max=6 long=+1
remember Goblin arrow = d20+4 vs 13
notes The ferryman is owed a favour
Brand save dex adv @ 18 17 # the dart trap
Brand reroll @ 4
party retreat @ 3 fail
Zoë fix @ 7
Zoë strike
give Brand 3 green
Brand task epic archery perception bump green @ 9
Brand effort
Brand soak 9 green @ 2 3
Brand advance green # a new skill
secret 4d6kh3 @ 1 5 3 6
reveal
hide
note They sleep in the mill
Brand spend reroll
Brand lose luck
rest long
sunrise
Old Tom draw @ 1 2 3
session The Drowned Abbey
rules luck=toll
Brand test 55 @ 58
Brand nudge 3
Zoë favor 40 Brand 5 @ 12
Zoë odd
turns add party
turns add goblin hp=7 +2
turns roll
session A false start
join
rename The Abbey
rules luck=percentile
party luck hard @ 20
pass 2 days 1 rests 1 hour last
adventure
remove Old Tom
Brand aside he lied
turns end
set Brand hp=20 ac=12
fight skorn x2 hp=7 ac=11 spear=+1/1d6
fight ogre hp=2d8+20 ac=12 club=+4/2d8 defences="Resists fire 2"
next round
next round
ogre attack Brand @ 15 3 5
halve
damage skorn 1 1d6
damage ogre 3 fire + 1d4 cold
heal Brand 2
mark ogre hamstrung for 2 rounds
unmark ogre hamstrung
set ogre alias=Giant
set ogre alias=none
turns remove ogre
turns end
table Weather
mark Brand tired until long rest
timer Wanderers every 20 minutes = table Weather
timer Torch 1 hour shown
pass 70 minutes
pin The mill is haunted
Brand luck @ 30
undo
"""


def played() -> Campaign:
    now, dice = datetime.fromisoformat("2026-03-06T19:30:00+01:00"), Dice(Random(1))
    campaign = gate.new_campaign(Settings("The Salt Road", ("dwindling", *ADD_ONS)), now)
    campaign.id = "sample"
    weather = AddPages((("Weather", "1. Rain\n2. Fog for 1d4 hours"),))
    for minutes, line in enumerate(LINES.splitlines(), 1):
        if line == "table Weather":
            for action in (weather, LogHandout(note="The wind drops.")):
                gate.perform(campaign, action, dice, now + timedelta(minutes=minutes))
        if line.startswith("unmark"):
            cast = CastSpell(list(campaign.state.foes)[-1], "Fog", "1/day 1", "1/day", True)
            gate.perform(campaign, cast, dice, now + timedelta(minutes=minutes))
        run_line(campaign, line, dice, now + timedelta(minutes=minutes))
    return campaign


if __name__ == "__main__":
    SAMPLE.write_bytes(encode(played().snapshot()))
