"""Plausible random play, seeded: every kind of action, through the same gate as a GM's."""

from datetime import timedelta
from random import Random

from msgspec.structs import replace

from gmscreen.commands import parse
from gmscreen.games.chips import CHIPS, QUALITIES
from gmscreen.games.ladder import EFFORT_POOLS, RUNGS
from gmscreen.games.registry import ADD_ONS, LUCK_RULES, rulebook, switched, with_luck
from gmscreen.play import actions as a
from gmscreen.play.fights.actions import CastSpell, EditFighters, Traits
from gmscreen.play.ways_out import ways_out
from gmscreen.refusal import Refusal
from tests.table import Table

LUCKS = (*LUCK_RULES, "none")
PARTY = (
    "add Arne level=3 dex=+1 per=3 skill.archery=2",
    "add Brand level=5 dex=+2 str=3 quality=lucky skill.climbing=3",
    "add Mira level=4 str=-1 quality=extraordinary",
    "add Wren level=2 wis=2 quality=bad",
    "add Old Tom npc",
)

# Lines, with how often each is tried. A line that is refused is simply not played.
_LUCK_LINES = {
    "percentile": {
        "{who} luck {tier}{ending}": 20,
        "party luck {tier}{ending}": 4,
        "{who} fix {tier}": 1,
        "set {who} luck={d20}": 1,
    },
    "dwindling": {
        "{who} save {attribute} {edge} {modifier}{ending}": 14,
        "{who} check {purpose}{ending}": 4,
        "{who} oracle{ending}": 3,
        "party save {attribute} except {who}": 2,
        "party retreat": 2,
        "{who} reroll{said}": 4,
        "{who} spend reroll": 1,
        "set {who} score.dex={d20}": 1,
        "{who} test dex {edge} skilled{ending}": 3,
    },
    "toll": {
        "{who} luck{ending}": 6,
        "{who} test {d100}{ending}": 12,
        "{who} favor {d20} {other} {d4} {who} {d4}{ending}": 2,
        "{who} nudge {d4}": 3,
        "{who} odd": 2,
        "{who} even": 2,
        "{who} initiative": 1,
        "{who} spend luck {d4}": 1,
        "spend toll {d4} # the rope frays": 2,
        "set {who} base={d100}": 0.5,
        "set {who} total=2{d20:02}": 0.3,
    },
    "none": {},
}
_LINES = {
    "{who} task {rung} {skill} {effort} {modifier}{ending}": 8,
    "{who} task {rung} raise 1 bump {colour}": 2,
    "task {rung} +2 # a goblin": 1,
    "{who} effort {effort}": 2,
    "{who} chip {colour}": 3,
    "{who} roll {dice} vs {d20}{ending}": 3,
    "{who} roll d20 vs 15 bump {colour}": 1,
    "{dice}{note}": 2,
    "{who} soak {d20} {colour}": 2,
    "{who} spend {colour}": 1,
    "{who} spend clarity": 0.5,
    "{who} spend vigor": 0.5,
    "{who} advance green # a new skill": 1,
    "give {who} {colour}": 2,
    "take {who} {colour}": 1,
    "move {who} {colour} to {other}": 1,
    "{who} gain luck": 1,
    "{who} lose luck": 1,
    "{who} strike": 1,
    "{who} fix @ {d4}": 1,
    "{who} fix +{d4}": 1,
    "{who} fix as {other}": 1,
    "{who} fix {rung}": 0.5,
    "{who} draw": 0.5,
    "draw": 0.2,
    "note {story}": 2,
    "notes {story}": 0.5,
    "rest short": 1,
    "rest long": 1,
    "sunrise": 2,
    "adventure": 0.4,
    "pass {d4} days {d4} rests last": 0.4,
    "add {newcomer} level={d4}": 0.7,
    "add {newcomer} npc draws": 0.3,
    "set {who} level={d20}": 0.7,
    "set {who} max-clarity={d4} pool={d4}": 0.3,
    "set {who} quality={quality} skill.lore={d4}": 0.4,
    "set {who} position={d4}": 0.2,
    "set {who} shown": 0.3,
    "away {who}": 0.5,
    "here {who}": 2,
    "retire {who}": 0.2,
    "remove {who}": 0.2,
    "counter Bennies": 0.4,
    "counter Doom table max={d20} long=+1 session=empty": 0.4,
    "counter remove Bennies": 0.1,
    "{who} spend bennies": 1,
    "gain doom": 1,
    "remember Goblin arrow = d20+4 vs 13": 0.3,
    "Goblin arrow": 0.5,
    "forget Goblin arrow": 0.1,
    "turns add party": 0.4,
    "turns add goblin x2 hp=7 +1": 0.4,
    "turns roll": 0.5,
    "turns set {who} initiative={d4} hp={d20}": 0.5,
    "turns remove {who}": 0.2,
    "damage goblin 1 {d4}": 0.5,
    "next": 1,
    "back": 0.3,
    "turns end": 0.2,
    "turns add {who}": 0.5,
    "turns add ogre": 0.3,
    "turns remove ogre": 0.4,
    "turns move {who} to {d4}": 0.2,
    "{who} aside {story}": 1,
    "{who} fix again": 1,
    "{who} roll 2d6+3 vs 9 @ total 9": 0.5,
    "{d4}x d20 vs {d20}": 0.5,
    "{who} d20 under {d20}": 0.5,
    "pass {d100} minutes": 1.5,
    "time {d20}:15": 0.5,
    "timer Torch {d100} minutes shown": 0.5,
    "timer Wanderers every {d20} minutes = d6": 0.3,
    "timer remove Torch": 0.1,
    "pin {story}": 0.5,
    "{who} pin": 0.3,
    "unpin ferryman": 0.3,
    "set {who} max-bennies={d4}": 0.3,
    "move {who} bennies to {other}": 0.5,
    "fight skorn x2 hp=1d8+3 ac=11 spear=+1/1d6+1 and ogre hp=20 ac=12 club=+4/2d8": 0.6,
    "set {who} hp={d20} ac={d20}": 1,
    "ogre attack {who}": 2,
    "all skorn attack {who} and {other}": 1,
    "damage {who} and ogre 2d6": 1,
    "heal {who} {d4}": 1,
    "halve": 0.5,
    "double": 0.5,
    "{who} soak {colour}": 1,
    "mark {who} prone for {d4} rounds": 1,
    "mark ogre dazed for {d4} hours": 0.3,
    "mark {who} prone": 1,
    "unmark {who} prone": 2,
    "hide ogre": 0.2,
    "next round": 0.3,
    "table Weather": 1,
    "undo": 4,
    "redo": 3,
}
_SESSION_LINES = {"session {story}": 1, "rename session {d4} {story}": 0.4, "join session {d4}": 1}
_STORY = ("the dart trap", "a dagger?", "They owe the ferryman", "Zoë's <b>oath</b> & more", "=1+1")


def luck_of(settings):
    return next((name for name in settings.rules if name in LUCK_RULES), "none")


def seated(luck, seed=1):
    """A table with four PCs and an NPC, ready to play."""
    # Strength goes below +1 only under dwindling Luck.
    lines = (line if luck == "dwindling" else line.replace(" str=-1", "") for line in PARTY)
    table = Table(luck, *lines, seed=seed)
    table.act(a.AddPages((("Weather", "1. Rain\n2. Fog for 1d4 hours\n3-4. Clear"),)))
    return table


def played(luck, seed, steps=100, **options):
    """A seated table after so many steps of play."""
    return random_play(seated(luck, seed), Random(seed), steps, **options)


def random_play(table, rng, steps, *, secrets=True, sessions=True, switching=True):
    """Plays until `steps` moves were accepted. `switching` allows changes of rules."""
    while steps:
        try:
            make(table, random_move(table, rng, secrets, sessions, switching))
            steps -= 1
        except Refusal:
            pass
    return table


def make(table, move):
    """A move is a line, or an action that only the window can build."""
    if isinstance(move, str):
        table(move)
    else:
        table.now += timedelta(seconds=40)
        table.act(move)


def random_move(table, rng, secrets=True, sessions=True, switching=True):
    """What a GM might try next. It may be refused."""
    campaign = table.campaign
    clicks = {_way_out: 10, _mend_row: 4, _late_roller: 1, _annotate_row: 2, _cast: 1}
    clicks |= {_disguise: 2 * secrets, _change_secrecy: 2 * secrets, _change_rules: 0.8 * switching}
    weights = _LINES | _LUCK_LINES[luck_of(campaign.state.settings)] | clicks
    weights |= _SESSION_LINES if sessions else {}
    while True:
        (choice,) = rng.choices(list(weights), list(weights.values()))
        if isinstance(choice, str):
            line = choice.format_map(_Blanks(campaign.state, rng))
            hides = secrets and rng.random() < 0.1 and _can_be_secret(campaign, line)
            return f"secret {line}" if hides else line
        if action := choice(campaign, rng):
            return action


class _Blanks:
    def __init__(self, state, rng):
        self.rng = rng
        names = [f'"{state.name(who)}"' for who in state.order] or ["Nobody"]
        self.choices = {
            "who": names,
            "other": names,
            "newcomer": ("Malach", "Sister Ide", "Zoë", "Rest", "O'Dea"),
            "tier": ("", "likely", "regular", "hard", "extreme"),
            "attribute": ("", "dex", "str", "con", "will", "perc"),
            "edge": ("", "", "", "adv", "dis"),
            "modifier": ("", "", "", "+1", "+3", "-2"),
            "purpose": ("", "exploit", "rescue"),
            "rung": tuple(RUNGS)[:6],
            "skill": ("", "archery", "climbing", "lore"),
            "effort": ("", "", *EFFORT_POOLS),
            "colour": (*CHIPS, "white", "red", "red", "blue", "blue", "green"),
            "quality": tuple(QUALITIES),
            "dice": ("d20+5", "d20 adv", "2d6+3", "4d6kh3", "3d6!", "4dF", "d100"),
            "story": _STORY,
            "said": ("",) * 10 + (" @ pass", " @ fail"),
            "note": ("",) * 8 + tuple(f" # {words}" for words in _STORY),
        }

    def __getitem__(self, blank):
        if blank == "ending":
            return self["said"] + self["note"]
        if blank in self.choices:
            return self.rng.choice(self.choices[blank])
        return self.rng.randint(1, int(blank.removeprefix("d")))


def _can_be_secret(campaign, line):
    try:
        action = parse(campaign, line).action
    except Refusal:
        return False
    return action is not None and action.can_be_secret


def _recent_roll(campaign, rng, within):
    rolls = [(row, roll) for row in campaign.log.rows[-within:] for roll in row.rolls]
    return rng.choice(rolls) if rolls else (None, None)


def _way_out(campaign, rng):
    row, roll = _recent_roll(campaign, rng, 2)
    ways = ways_out(campaign, row, roll.who) if row else []
    return rng.choice(ways[:3]).action if ways else None


def _mend_row(campaign, rng):
    row, roll = _recent_roll(campaign, rng, 20)
    if row is None or not campaign.state.order:
        return None
    return rng.choice(
        (
            a.Strike(roll.who, row.id),
            a.Strike(None, rng.choice(campaign.log.rows[-20:]).id),
            a.Fix(roll.who, row.id, new_faces=True),
            a.Fix(roll.who, row.id, modifier=rng.randint(-2, 3)),
            a.Fix(roll.who, row.id, target=rng.randint(5, 60)),
            a.Fix(roll.who, row.id, roller=rng.choice(campaign.state.order)),
        )
    )


def _late_roller(campaign, rng):
    row, roll = _recent_roll(campaign, rng, 5)
    if row is None or not roll.request.party or row.entry.who:
        return None
    return a.PartyRoll(roll.request, tuple(other.who for other in row.rolls), about=row.id)


def _disguise(campaign, rng):
    if not (foes := list(campaign.state.foes)):
        return None
    alias = None if campaign.state.foes[foes[0]].alias else "Giant"
    return EditFighters((foes[0],), Traits(details=(("alias", alias),)))


def _cast(campaign, rng):
    if not (foes := list(campaign.state.foes)):
        return None
    spell, use = rng.choice(("Fog", "Blink")), f"slot {rng.randint(1, 3)}"
    return CastSpell(rng.choice(foes), spell, use, "slot", rng.random() < 0.7)


def _any_row(campaign, rng):
    latest = campaign.session_number
    rows = campaign.log_of(latest if rng.random() < 0.7 else rng.randint(1, latest)).rows
    mendable = [row for row in rows[-20:] if row.entry.mendable]
    return rng.choice(mendable) if mendable else None


def _annotate_row(campaign, rng):
    row = _any_row(campaign, rng)
    words = rng.choice(_STORY)
    return row and (a.LogHandout(note=words) if row.id % 4 == 0 else a.Note(row.id, note=words))


def _change_secrecy(campaign, rng):
    row = _any_row(campaign, rng)
    return row and a.SetSecret(row.id, not row.secret)


def _change_rules(campaign, rng):
    settings = campaign.state.settings
    book = rulebook(campaign.state)
    rule = rng.choice([rule for rule in book.house_rules.values() if rule.default != "d20"])
    was = rule.of(settings.house)
    value = not was if isinstance(was, bool) else rng.randint(1, 3)
    house = replace(settings, house={**settings.house, rule.key: value})
    switch = switched(settings, rng.choice(ADD_ONS), rng.random() < 0.7)
    other_luck = with_luck(settings, rng.choice(LUCKS))
    return a.ChangeSettings(rng.choice((house, house, house, switch, other_luck)))
