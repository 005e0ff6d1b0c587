"""Long campaigns, played through the gate: five PCs, one session of 200 entries a week."""

from contextlib import suppress
from datetime import timedelta
from random import Random

from gmscreen.refusal import Refusal
from gmscreen.storage.campaign_file import encode
from tests.table import Table

SESSION = 200
PARTY = ("Arne", "Brand", "Mira", "Wren", "Ilse")
_ROLLS = {
    "{} save dex": 10,
    "{} save con adv # the dart trap": 4,
    "{} check +1": 6,
    "{} oracle # is the ferry still there?": 3,
    "{} task difficult archery perception": 8,
    "{} task heroic +2 # climbing the bell tower": 4,
    "{} roll d20+5 vs 15": 5,
    "2d6+3": 4,
}
_LINES = _ROLLS | {
    "party save dex": 2,
    "{} reroll": 3,
    "{} effort": 2,
    "{} chip red": 2,
    "{} spend white": 4,
    "{} spend red": 2,
    "{} spend blue": 2,
    "note They owe the ferryman a favour": 2,
    "rest short": 1,
    "rest long": 1,
    "sunrise": 0.5,
    "adventure": 0.3,
}


def roll_lines(count):
    """Lines that are never refused."""
    rng = Random(1)
    return [_line(_ROLLS, rng) for _ in range(count)]


def evening_of_rolls(count):
    table = _seated()
    table(*roll_lines(count))
    return encode(table.campaign.snapshot())


def long_campaign(entries):
    table, rng = _seated(), Random(1)
    while (made := table.campaign.entries[-1].id) < entries:
        if made % SESSION == 0:
            table.now += timedelta(days=7, seconds=-40 * SESSION)
        with suppress(Refusal):
            table(_line(_LINES, rng) if made % SESSION else "session")
    return encode(table.campaign.snapshot())


def _seated():
    return Table("dwindling", *(f"add {who} level=5 dex=2 per=2 skill.archery=2" for who in PARTY))


def _line(weights, rng):
    return rng.choices(list(weights), list(weights.values()))[0].format(rng.choice(PARTY))
