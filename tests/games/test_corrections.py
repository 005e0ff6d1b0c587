"""A mistake that is corrected afterwards ends as it would have, had it never been made.

Each seed tells a short story twice: rightly, and with mistakes that are corrected at its end.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.history import Campaign
from gmscreen.dice.sources import Dice, Die
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import Fix, FollowUp, Strike
from gmscreen.play.fights.actions import Damage, MakeAttack, Mark, MendBlows, SoakBlow
from gmscreen.play.fights.experience import earned_xp
from gmscreen.play.fights.offers import reminders
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Step
from gmscreen.wording import row_words
from tests.table import Table


class Game(NamedTuple):
    rules: str
    setting: tuple[str, ...]
    sheet: str
    states: tuple[str, ...]
    """A PC may begin the story after any of these lines."""
    save: str
    dying: str
    reroll: str
    other_roll: str
    defences: str = "Resists fire. Weak to cold."


GAMES = {
    "5e": Game(
        "game:5e",
        ("rules luck=percentile",),
        "inspiration=1",
        ("mark {} concentrating", "mark {} concentrating", "mark {} dodging", "{} death-save"),
        "save con vs {dc}",
        "death-save",
        "inspiration",
        "luck hard",
    ),
    "pf2e": Game(
        "game:pf2e",
        (),
        "hero=2",
        ("mark {} wounded 1", "mark {} wounded 2", "mark {} doomed 1", "mark {} shield raised"),
        "save fortitude vs {dc}",
        "recovery",
        "hero",
        "check perception vs 15",
        "Resists fire 3. Weak to cold 2.",
    ),
    "lfg": Game(
        "dwindling",
        (),
        "level=3 red=2",
        ("{} lose luck 2", "mark {} prone"),
        "save dex",
        "check rescue",
        "reroll",
        "task difficult perception",
    ),
}
NAMES = {"c1": "Al", "c2": "Bo"}


class Faces(Dice):
    """Each roller's faces depend only on a key, so both tellings get the same ones."""

    def __init__(self, key, own=(), kept=()):
        self.key, self.own, self.used = key, dict(own), Counter(kept)

    def throw(self, who, sides):
        self.used[who, sides] += 1
        key = self.own.get(who, self.key)
        face = Random(f"{key} {who} {sides} {self.used[who, sides]}").randint(1, sides)
        return Die(sides, 1 if key == "ones" else face, "app")


class Beat(NamedTuple):
    """Its moves are lines, actions, or functions of the table that return one of those."""

    right: list
    wrong: list | None = None
    mend: Callable | None = None
    """This returns the correction for the beat's first row."""
    right_dice: tuple = ()
    wrong_dice: tuple = ()


class Story:
    def __init__(self, game, seed):
        self.game, self.pick = game, (pick := Random(seed))
        self.opening = [*game.setting]
        for name in NAMES.values():
            most = pick.randint(8, 30)
            self.opening.append(f"add {name} hp={most} ac=12 {game.sheet}")
            hurt = pick.choice([0, most // 2, most - 3, most])
            self.opening += [f"damage {name} {hurt}"] * bool(hurt)
            self.opening += [line.format(name) for line in pick.sample(game.states, 2)]
            self.opening += [f"set {name} temp=4"] * (pick.random() < 0.25)
        self.opening += [
            "fight 3 wolf hp=99 ac=12 bite=+6/2d4+2",
            f'fight imp hp={pick.randint(6, 25)} ac=12 xp=40 defences="{game.defences}"',
            "next",
        ]
        table = Table(game.rules)
        for line in self.opening:
            with suppress(Refusal):
                table(line)
        self.start, self.now = table.campaign.snapshot(), table.now
        *self.wolves, self.imp = table.campaign.state.foes
        mistakes = (self.damage, self.healing, self.attack, self.save, self.lone_roll)
        self.beats = [pick.choice(mistakes)()]
        for _ in range(pick.randint(0, 3)):
            beat = pick.choice((*mistakes, *[self.offer] * 2, self.event, self.event))()
            is_wrong = pick.random() < 0.4
            plain = Beat(beat.right, right_dice=beat.right_dice)
            self.beats.append(beat if is_wrong else plain)
        self.order = pick.sample(range(len(self.beats)), len(self.beats))

    def table(self):
        table = Table(self.game.rules)
        table.campaign, table.now = Campaign(self.start), self.now
        return table

    def two(self, *foes):
        """Return two fighters. The first is most often Al, so that the beats bear on each other."""
        first = self.pick.choice(["c1", "c1", "c1", "c2", *foes])
        return first, self.pick.choice([who for who in ("c1", "c2", *foes) if who != first])

    def damage(self, heals=False):
        (who, other), n = self.two(self.imp, self.imp), self.pick.randint(1, 9)
        kind = "" if heals else self.pick.choice(["", "fire", "cold"])
        critical = not heals and self.pick.random() < 0.2

        def dealt(amount, target=who):
            return [Damage((target,), amount, heals, critical=critical, damage_type=kind)]

        def mend(**change):
            return lambda row: MendBlows(row.id, **change)

        return self.pick.choice(
            [
                Beat(dealt(n), dealt(self.pick.randint(10, 40)), mend(amount=n)),
                Beat(dealt(n), dealt(2 * n + 1), mend(scale="half")),
                Beat(dealt(2 * n), dealt(n), mend(scale="double")),
                Beat(dealt(n + 5), dealt(n), mend(more="5", damage_type=kind)),
                Beat(dealt(n), dealt(n, other), mend(target=who)),
                Beat(dealt(n, other), dealt(n), mend(target=other)),
                Beat([], dealt(n), lambda row: Strike(about=row.id)),
            ]
        )

    def healing(self):
        return self.damage(heals=True)

    def attack(self):
        wolves = tuple(self.wolves[: self.pick.randint(1, 3)])
        aims, place = [self.two() for _ in wolves], self.pick.randrange(len(wolves))
        targets, wolf = tuple(first for first, _ in aims), wolves[place]
        astray = (*targets[:place], aims[place][1], *targets[place + 1 :])
        near = self.pick.random() < 0.7

        def made(at=targets, by=wolves, **more):
            return [MakeAttack(by, at, near=near, penalised=False, **more)]

        def mend(**change):
            return lambda row: MendBlows(row.id, (place,), **change)

        def at_once(correction):
            """There is no way to do this the first time, so it is done before anything else."""
            prompt = [*made(), lambda table: correction(table.campaign.log.rows[-1])]
            return Beat(prompt, made(), correction)

        def floored(table):
            row = table.campaign.log.rows[-1]
            hit = tuple(blow.target for blow in blows_of(row) if blow.landed)
            return Mark(hit, "prone", about=row.id) if hit else "odds d20"

        def spared(row):
            return MendBlows(row.id, missed=True)

        one, greater = (targets[:1], wolves[:1]), Attack("Bite", 6, "2d4+2+3")
        beats = [
            Beat(made(), made(), mend(missed=True), right_dice=((wolf, "ones"),)),
            Beat(made(), made(), mend(new_faces=True), wrong_dice=((wolf, self.pick.random()),)),
            Beat(made(), made(astray), mend(target=targets[place])),
            Beat([*made(*one), floored], [*made(*one), floored], spared, ((wolves[0], "ones"),)),
            Beat(made(*one, spell=greater), made(*one), lambda row: MendBlows(row.id, more="3")),
            Beat([], made(), lambda row: Strike(about=row.id)),
            at_once(mend(scale="half")),
        ]
        if self.game is GAMES["lfg"]:
            beats += [at_once(lambda row: SoakBlow(targets[0], "red", row.id))]
            beats += [at_once(mend(critical=True))]
        return self.pick.choice(beats)

    def save(self):
        (who, other), game, is_group = self.two(), self.game, self.pick.random() < 0.4
        n, kind = self.pick.randint(2, 14), self.pick.choice(["", "fire"])

        def line(roller=who, dc=12, added=""):
            return f"{'party' if is_group else NAMES[roller]} {game.save.format(dc=dc)} {added}"

        def dealt(table):
            row = next(row for row in reversed(table.campaign.log.rows) if row.rolls)
            savers = tuple(roll.who for roll in row.rolls)
            return Damage(savers, n, saved="half", save=row.id, damage_type=kind)

        beats = self.mended_rolls(who, line(), dealt)
        if not is_group:
            face = f"@ {self.pick.randint(1, 20)}"
            mine, theirs = (line(roller, added=face) for roller in (who, other))
            beats.append(Beat([mine, dealt], [theirs, dealt], fixing(other, roller=who)))
            beats.append(Beat([line(), dealt], [line(added="+9"), dealt], fixing(who, modifier=0)))
            if "dc" in game.save:
                beats.append(Beat([line(), dealt], [line(dc=22), dealt], fixing(who, target=12)))
        if game is GAMES["lfg"]:
            chip = following(who, Step("chip", "red"))
            beats.append(Beat([line(), f"{NAMES[who]} chip red", dealt], [line(), dealt], chip))
        return self.pick.choice(beats)

    def lone_roll(self):
        who = self.two()[0]
        line = f"{NAMES[who]} {self.pick.choice([self.game.dying] * 3 + [self.game.other_roll])}"
        struck = Beat([], [line], lambda row: Strike(who, row.id))
        return self.pick.choice([*self.mended_rolls(who, line), struck])

    def mended_rolls(self, who, line, *then):
        other_die = ((who, self.pick.random()),)
        paid = f"{NAMES[who]} spend {self.game.reroll}"
        reroll = following(who, Step("reroll"))
        return [
            Beat([line, *then], [line, *then], fixing(who, new_faces=True), wrong_dice=other_die),
            Beat([line, *then, paid], [line, *then], reroll, wrong_dice=other_die),
        ]

    def offer(self):
        who, is_deed = self.two()[0], self.game is GAMES["pf2e"] and self.pick.random() < 0.5

        def taken(table):
            due = (one for one in reminders(table.campaign, who) if not one.offer.moves)
            return next((one.action for one in due if bool(one.offer.deed) == is_deed), None)

        return Beat([taken])

    def event(self):
        lines = ["next", "next", "Al gain temp 3", "set Al hp=5", "rest long", "turns end"]
        return Beat([self.pick.choice([*lines, "mark Al stunned", "mark Al doomed 2"])])


def fixing(who, **change):
    return lambda row: Fix(who, row.id, **change)


def following(who, step):
    return lambda row: FollowUp(who, (step,), row.id)


def play(table, moves, dice):
    """Return the ids of the rows that the moves make, or None if one of them is refused."""
    count, table.dice = len(table.campaign.log.rows), dice
    for move in moves:
        move = move(table) if callable(move) else move
        try:
            if move is None:
                return None
            table(move) if isinstance(move, str) else table.act(move)
        except Refusal:
            return None
    return [row.id for row in table.campaign.log.rows[count:]]


def correct(table, row, beat, key):
    """Make the beat's correction. The dice that it doesn't throw anew count as used."""
    action = beat.mend(row)
    swung = (blow for blow in blows_of(row) if blow.swing)
    kept = [(b.swing.attacker, d.sides) for b in swung for d in (*b.swing.dice, *b.dice)]
    table.dice = Faces(key, beat.right_dice, [k for k in kept if k[0] not in dict(beat.wrong_dice)])
    table.act(action)
    Engine(table.campaign, table.dice, lambda: table.now).update_results()


def standing(table):
    campaign, state = table.campaign, table.campaign.state
    sheets = {
        sheet.name: (
            {key: n for key, n in sheet.numbers.items() if n},
            sorted(one.words for one in sheet.conditions),
        )
        for sheet in (*state.characters.values(), *state.foes.values())
    }
    due = [(one.who, one.offer.label, one.offer.request, one.times) for one in reminders(campaign)]
    ends = [getattr(row.entry, "xp", 0) for row in campaign.log.rows]
    return sheets, due, earned_xp(campaign).total + sum(ends)


def took_part(table):
    groups = (row for row in table.campaign.log.rows if row.is_group)
    return table.campaign.state.turns.current, [len(row.rolls) for row in groups]


def told(table, rows):
    """Return what the log says came of these rows' blows and rolls."""
    said = []
    for row in map(table.campaign.log.row, rows):
        words = row_words(table.campaign.state, row)
        if row.rolls and not row.struck:
            said.append((words.who, words.outcome, words.remark))
        elif blows_of(row) and not row.struck:
            figures = sorted(re.findall(r"\w+ (?:\d+ → |up |down )\d+", words.sentence()))
            said.append((words.who, words.what, words.outcome, words.remark, figures))
    return said


def verdict(game, seed):
    """Hold one story to the law, and say how it went."""
    story = Story(GAMES[game], seed)
    wrong, right, wrong_rows, right_rows = story.table(), story.table(), [], []
    for n, beat in enumerate(story.beats):
        is_wrong = beat.wrong is not None
        moves, own = (beat.wrong, beat.wrong_dice) if is_wrong else (beat.right, beat.right_dice)
        before = [table.campaign.next_entry_id() for table in (wrong, right)]
        rows = play(wrong, moves, Faces((seed, n), own))
        if wrong.campaign.next_entry_id() == before[0]:
            wrong_rows.append([])  # It never happened, in either telling.
            continue
        theirs = play(right, beat.right, Faces((seed, n), beat.right_dice))
        if rows is None or (theirs is None and right.campaign.next_entry_id() != before[1]):
            return "untellable"
        wrong_rows.append(rows)
        right_rows += theirs or []
    for n in story.order:
        if story.beats[n].mend and wrong_rows[n]:
            try:
                correct(wrong, wrong.campaign.log.row(wrong_rows[n][0]), story.beats[n], (seed, n))
            except Refusal as refusal:
                if "Nothing would change" not in str(refusal):
                    return f"refused: {refusal}"
    if took_part(wrong) != took_part(right):
        return "untellable"  # The dead get no turn or party roll, and aren't given one afterwards.
    assert standing(wrong) == standing(right), (game, seed)
    every = [row for rows in wrong_rows for row in rows]
    assert told(wrong, every) == told(right, right_rows), (game, seed)
    return "later rows held" if any(wrong_rows[1:]) else "agreed"


@pytest.mark.parametrize("game", GAMES)
def test_a_corrected_story_ends_as_if_told_rightly(game):
    verdicts = Counter(verdict(game, seed) for seed in range(100))
    assert verdicts["later rows held"] > 30


def last(table):
    return table.campaign.log.rows[-1].id


def update(table):
    Engine(table.campaign, table.dice, lambda: table.now).update_results()


def test_one_update_follows_every_save_that_was_rerolled():
    party = (f"add {name} hp=20 hero=1" for name in NAMES.values())
    table = Table("game:pf2e", *party, "party save reflex vs 12 @ 5 6", "damage Al and Bo 8 half")
    table("Al reroll @ 15", "Bo reroll @ 16")
    update(table)
    assert [table.sheet(name, "hp") for name in NAMES.values()] == [16, 16]


def test_another_total_for_a_blast_leaves_a_changed_save_to_be_followed():
    party = (f"add {name} hp=40 inspiration=1" for name in NAMES.values())
    table = Table("game:5e", *party, "party save dex vs 12 @ 5 16", "damage Al and Bo 31 half")
    table("Al reroll @ 18", "fix damage 27")
    update(table)
    assert [table.sheet(name, "hp") for name in NAMES.values()] == [27, 27]


def test_another_total_for_a_blast_is_still_halved_for_those_who_saved():
    party = (f"add {name} hp=40" for name in NAMES.values())
    table = Table("game:5e", *party, "party save dex vs 12 @ 5 16", "damage Al and Bo 31 half")
    table("fix damage 27")
    assert [table.sheet(name, "hp") for name in NAMES.values()] == [13, 27]
    table.act(MendBlows(last(table), (1,), amount=10))
    assert table.sheet("Bo", "hp") == 30


def test_an_update_keeps_the_chip_that_was_spent():
    table = Table("dwindling", "add Al level=1 red=1", "Al check @ 2")
    first = last(table)
    table("Al save @ 14", "Al chip red")
    table.act(Strike("c1", first))
    update(table)
    assert table.campaign.log.rows[-1].rolls[0].success
    assert (table.sheet("Al"), table.sheet("Al", "chips")) == (10, {})


def test_a_death_save_that_is_rerolled_from_a_20_counts_once():
    table = Table("game:5e", "add Al hp=9 inspiration=1", "damage Al 9", "Al death-save @ 20")
    table("Al reroll @ 10")
    assert table.campaign.state.numbers("c1")["5e.death-successes"] == 1


@pytest.mark.parametrize(("face", "amount", "holds"), [(12, 8, False), (9, 8, True), (16, 1, True)])
def test_a_wound_waits_for_a_concentration_save_that_it_would_turn(face, amount, holds):
    table = Table("game:5e", "add Al hp=40", "mark Al concentrating", "damage Al 30")
    mend = MendBlows(last(table), amount=amount)
    table(f"Al save con @ {face}")
    if not holds:
        assert "later row for Al too (Con save)" in table.refusal(mend)
        table("Al strike")
    table.act(mend)
    assert table.sheet("Al", "hp") == 40 - amount


def test_a_correction_reaches_later_blows_and_is_undone_in_one_step():
    table = Table("game:5e", "add Al hp=20", "damage Al 12")
    first = last(table)
    table("damage Al 10", "damage Al 3", "heal Al 9")
    engine, wrong = Engine(table.campaign, table.dice, lambda: table.now), table.sentences()
    assert engine.submit(MendBlows(first, scale="half")).sentence.startswith("Al: Takes 6")
    assert table.sentences()[-3:] == [
        "Al: Takes 10. HP 14 → 4.",
        "Al: Takes 3. HP 4 → 1.",
        "Al: Heals 9. HP 1 → 10.",
    ]
    assert engine.undo() == "Undid the correction."
    assert (table.sentences(), table.sheet("Al", "hp")) == (wrong, 9)
    engine.redo()
    assert table.sheet("Al", "hp") == 10


def test_a_reroll_that_reaches_later_blows_throws_its_die_once():
    table = Table("game:5e", "add Al hp=9 inspiration=1", "damage Al 9", "Al death-save @ 5")
    table("damage Al 4", "Al reroll @ 20")
    assert table.sentences()[-1] == "Al: Takes 4. Down. HP 1 → 0."


def test_a_miss_takes_away_the_condition_that_the_hit_gave():
    table = Table("game:5e", "add Al hp=40 ac=12", "fight wolf hp=11 bite=+4/3")
    table("wolf attack Al @ 15")
    table.act(Mark(("c1",), "prone", about=last(table)))
    assert "Prone" in table.sentences()[-1]
    table("miss")
    assert "Prone" not in table.sentences()[-1]
    assert not table.campaign.state.characters["c1"].conditions


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["damage Al 16", "Al death-save @ 5"], "later row for Al too (Death save)"),
        (["rest long"], "Al's health has been set since"),
        (["turns end"], "Strike out the end of that fight first"),
    ],
)
def test_a_refusal_says_what_is_in_the_way(lines, reason):
    table = Table("game:5e", "add Al hp=20", "fight imp hp=9", "damage Al and imp 4")
    mend = MendBlows(last(table), scale="half")
    table(*lines)
    assert reason in table.refusal(mend)


@pytest.mark.parametrize(
    "helps",
    [["Al chip white"], ["Al reroll @ 2"], ["Al reroll @ 11", "Al chip white"]],
)
def test_an_update_gives_back_the_help_that_a_save_no_longer_needs(helps):
    table = Table("dwindling", "add Al white=1", "Al save @ 5")
    first = last(table)
    table("Al save @ 11", *helps)
    table.act(Fix(table.id("Al"), first, new_faces=True), 17)
    update(table)
    roll = table.campaign.log.rows[-1].rolls[0]
    assert (roll.target, roll.success, roll.follow_ups_taken) == (11, True, ())
    assert (table.sheet("Al", "chips").get("white", 0), table.sheet("Al", "rerolls")) == (1, 1)


@pytest.mark.parametrize(
    ("mend", "hit_points", "chips"),
    [
        ({"missed": True}, [20, 20], 2),
        ({"scale": "none"}, [20, 20], 2),
        ({"target": "c2"}, [20, 11], 2),
        ({"scale": "half"}, [19, 20], 0),
    ],
)
def test_chips_come_back_when_the_hit_that_they_soaked_is_corrected_away(mend, hit_points, chips):
    party = (f"add {name} hp=20 ac=10 red=2" for name in NAMES.values())
    table = Table("none", *party, "fight rat bite=+0/9", "rat attack Al +0 @ 15")
    for face in (1, 2):
        table.act(SoakBlow(table.id("Al"), "red", last(table)), face)
    table.act(MendBlows(last(table), **mend))
    assert [table.sheet(name, "hp") for name in NAMES.values()] == hit_points
    assert table.sheet("Al", "chips").get("red", 0) == chips
    table.act(Strike(about=last(table)))
    assert (table.sheet("Al", "hp"), table.sheet("Al", "chips").get("red", 0)) == (20, 2)
