"""Whatever becomes of the saves against a poison, taking every offer gives what the rules give."""

from random import Random

import pytest

from gmscreen.campaign.fights.entries import Marked, Unmarked, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.engine.afflictions import next_stages
from gmscreen.engine.block_reminders import BlockReminders
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages, Fix, Strike
from gmscreen.play.fights.offers import reminders
from gmscreen.players.record import view_of
from tests.table import Table

BLOCK = """\
## {foe}
Creature 1

**AC** 16; **HP** 20
**Melee** fang +9, **Damage** 1d4 piercing plus {foe} venom
**{foe} Venom** ({traits}) **Saving Throw** DC 14 Fortitude; **Maximum Duration** {longest}; \
{stages}

"""
STAGES = (
    "**Stage 1** 1d4 poison damage (1 round); "
    "**Stage 2** 1d6 poison damage and clumsy 1 (1 round); "
    "**Stage 3** 1d8 poison damage, clumsy 2, and off-guard (1 round)"
)
DICE = {1: "d4", 2: "d6", 3: "d8"}
GIVES = {0: [], 1: [], 2: ["Clumsy 1"], 3: ["Clumsy 2", "Off guard"]}
FACES = {-2: 20, -1: 15, 1: 8, 2: 2}
"""These are the faces that move a stage by so much, against DC 14."""


class Victim:
    def __init__(self, traits="poison", stages=STAGES, longest="60 rounds"):
        self.table = table = Table("game:pf2e", "add Kyra hp=900 ac=15 fortitude=+0 hero=3")
        self.campaign, self.who = table.campaign, table.id("Kyra")
        words = {"traits": traits, "stages": stages, "longest": longest}
        blocks = "".join(BLOCK.format(foe=foe, **words) for foe in ("Eel", "Asp"))
        table.act(AddPages((("Foes", blocks),)))
        table("fight eel initiative=20", "turns set Kyra initiative=5", "next")

    def roll(self, offers, step):
        (offer,) = (one for one in offers if one.offer.request)
        return self.table.act(offer.action, FACES[step]).id

    def bitten(self, step, foe="eel"):
        self.table(f"{foe} attack Kyra +0 @ 10 1")
        return self.roll(BlockReminders(Engine(self.campaign)).due(), step)

    def saves(self, step):
        while (turns := self.campaign.state.turns).order:
            self.table("next")
            if turns.current == self.who:
                break
        return self.roll(reminders(self.campaign), step)

    def corrects(self, row, step):
        self.table.act(Fix(self.who, row, new_faces=True), FACES[step])

    def takes_offers(self):
        labels = []
        while offer := next(next_stages(self.campaign), None):
            labels.append(f"{offer.offer.label} {offer.offer.proviso}".strip())
            assert len(labels) < 40, labels
            engine = Engine(self.campaign, self.table.dice, lambda: self.table.now)
            engine.submit_as_one(offer.steps or [offer.action])
        return labels

    def borne(self):
        return sorted(one.words for one in self.campaign.state.sheet(self.who).conditions)

    def poison(self):
        rows = (r for r in self.campaign.log.rows if isinstance(r.entry, Wounded) and not r.struck)
        return sorted(blows_of(row)[0].notation[-2:] for row in rows)

    def lost(self):
        return sum(b.taken for r in self.campaign.log.rows if not r.struck for b in blows_of(r))


def by_the_rules(saves):
    stage, dice = 0, []
    for is_dose, step in saves:
        if step > 0 if is_dose else stage:
            stage = max(0, min(3, stage + step))
            dice += [DICE[stage]] if stage else []
    return sorted(GIVES[stage] + [f"Eel venom stage {stage}"] * bool(stage)), sorted(dice)


@pytest.mark.parametrize("seed", range(40))
def test_the_offers_lead_to_what_the_rules_give(seed):
    rng, kyra, saves = Random(seed), Victim(), {}
    for _ in range(16):
        step, is_fighting = rng.choice((-2, -1, -1, 1, 1, 2)), kyra.campaign.state.turns.order
        move = rng.choice(["bite"] * 4 + ["save"] * 5 + ["fix", "reroll"] * 3 + ["strike", "end"])
        row = rng.choice(list(saves)) if saves else None
        if move == "bite" and is_fighting:
            saves[kyra.bitten(step)] = True, step
        elif move == "save":
            kyra.takes_offers()
            if kyra.borne():
                saves[kyra.saves(step)] = False, step
        elif move == "fix" and row:
            kyra.corrects(row, step)
            saves[row] = saves[row][0], step
        elif move == "reroll" and (last := kyra.campaign.log.open_roll(kyra.who)):
            if not last.rolls[0].follow_ups_taken:
                kyra.table("set Kyra hero=3", f"Kyra reroll @ {FACES[step]}")
                saves[last.id] = saves[last.id][0], step
        elif move == "strike" and row:
            kyra.table.act(Strike(about=row))
            del saves[row]
        elif move == "end" and is_fighting:
            kyra.table("turns end")
        if rng.random() < 0.7:
            kyra.takes_offers()
            assert (kyra.borne(), kyra.poison()) == by_the_rules(saves.values())
            assert kyra.table.sheet("Kyra", "hp") == 900 - kyra.lost()


def test_a_second_dose_keeps_the_time_and_a_cure_stands():
    kyra = Victim(longest="6 rounds")
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.saves(1)
    kyra.bitten(1)
    assert kyra.takes_offers()[0] == "Go to stage 3 and add Clumsy 2, add Off guard"
    assert kyra.campaign.state.sheet(kyra.who).conditions[0].rounds == 5
    kyra.table("unmark Kyra eel venom stage 3")
    assert kyra.takes_offers() == ["Remove Clumsy 2 and remove Off guard"]


@pytest.mark.parametrize("lines", [(), ("turns end",)])
def test_it_runs_out_in_a_fight_or_after_one(lines):
    kyra = Victim(longest="3 rounds")
    kyra.bitten(2)
    kyra.takes_offers()
    for line in lines:
        kyra.table(line)
    for _ in range(2):
        assert kyra.borne()
        kyra.saves(1)
        kyra.takes_offers()
    if not lines:
        kyra.table("next", "next")
        kyra.takes_offers()
    assert (kyra.borne(), kyra.poison()) == ([], ["d6", "d8", "d8"])


def test_a_virulent_poison_takes_two_successes():
    kyra, stages = Victim("poison, virulent"), []
    kyra.bitten(2)
    kyra.bitten(1)
    for step in (-1, -1, -2, -1, 1, -1):
        kyra.takes_offers()
        kyra.saves(step)
        kyra.takes_offers()
        stages.append(int(next(one for one in kyra.borne() if "stage" in one)[-1]))
    assert stages == [3, 2, 1, 1, 2, 2]


def test_a_disease_is_caught_once_and_asks_for_no_save_each_turn():
    kyra = Victim("disease", STAGES.replace("1 round", "1 day"), "9 days")
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.table("eel attack Kyra +0 @ 10 1")
    assert BlockReminders(Engine(kyra.campaign)).due() == []
    kyra.table("next", "next")
    assert (kyra.borne(), kyra.poison(), reminders(kyra.campaign)) == (
        ["Eel venom stage 1"],
        ["d4"],
        [],
    )
    kyra.table("turns end")
    assert [one.offer.proviso for one in reminders(kyra.campaign)] == ["not due for 24 hours"]


def test_two_venoms_run_side_by_side():
    kyra = Victim()
    kyra.table("fight asp")
    for foe in ("eel", "asp"):
        kyra.bitten(2, foe)
        kyra.takes_offers()
    assert kyra.borne() == ["Asp venom stage 2", "Clumsy 1", "Eel venom stage 2"]
    kyra.table("unmark Kyra eel venom stage 2")
    assert kyra.takes_offers() == []
    kyra.table('unmark Kyra "asp venom stage 2"')
    assert kyra.takes_offers() == ["Remove Clumsy 1"]


def test_a_condition_from_elsewhere_is_neither_lowered_nor_removed():
    kyra = Victim()
    kyra.table("mark Kyra clumsy 3", "mark Kyra off-guard")
    rows = kyra.bitten(2), kyra.bitten(2)
    kyra.takes_offers()
    for row in rows:
        kyra.corrects(row, -1)
    kyra.takes_offers()
    assert kyra.borne() == ["Clumsy 3", "Off guard"]


@pytest.mark.parametrize(("is_corrected", "left"), [(False, ["Drained 1"]), (True, [])])
def test_drained_outlasts_the_poison_unless_its_save_is_changed(is_corrected, left):
    kyra = Victim(stages=STAGES.replace("clumsy 1", "drained 1"))
    row = kyra.bitten(2)
    kyra.takes_offers()
    if is_corrected:
        kyra.corrects(row, -1)
    else:
        kyra.saves(-2)
    kyra.takes_offers()
    assert kyra.borne() == left


@pytest.mark.parametrize(("save", "left"), [("fortitude", ["Eel venom stage 1"]), ("reflex", [])])
def test_a_typed_save_counts_if_it_is_the_one_that_the_bite_calls_for(save, left):
    kyra = Victim()
    kyra.table("eel attack Kyra @ 10 1", f"Kyra {save} vs 14 @ 8")
    kyra.takes_offers()
    assert kyra.borne() == left


def test_a_save_that_is_struck_out_is_offered_again_and_one_that_stands_is_not():
    kyra = Victim()
    kyra.bitten(1)
    kyra.takes_offers()
    row = kyra.saves(1)
    kyra.takes_offers()
    assert reminders(kyra.campaign) == []
    kyra.table.act(Strike(about=row))
    kyra.takes_offers()
    assert [one.offer.reason for one in reminders(kyra.campaign)] == ["has Eel venom stage 1"]


def test_an_offer_that_is_passed_over_lapses():
    kyra = Victim()
    kyra.bitten(2)
    kyra.table("next", "next")
    assert kyra.takes_offers() == []
    kyra.bitten(1)
    assert kyra.takes_offers() == ["Add Eel venom stage 1", "Deal 1d4 poison"]


def test_poison_that_fells_after_a_critical_failure_gives_dying_2():
    kyra = Victim(stages="**Stage 1** 1d4 poison damage (1 round)")
    save = kyra.bitten(2)
    kyra.table("set Kyra hp=1")
    kyra.takes_offers()
    assert kyra.table.sheet("Kyra", "numbers")["dying"] == 2
    kyra.corrects(save, 1)
    kyra.takes_offers()
    assert kyra.table.sheet("Kyra", "numbers")["dying"] == 1


def test_poison_takes_the_dying_one_step_further_once_a_critical_failure_is_corrected():
    kyra = Victim(stages="**Stage 1** 1d4 poison damage (1 round)")
    save = kyra.bitten(2)
    kyra.table("set Kyra hp=1", "damage Kyra 1")
    kyra.takes_offers()
    assert kyra.table.sheet("Kyra", "numbers")["dying"] == 3
    kyra.corrects(save, 1)
    kyra.takes_offers()
    assert kyra.table.sheet("Kyra", "numbers")["dying"] == 2


@pytest.mark.parametrize(
    ("first", "second", "marked"),
    [
        (2, -1, ["Eel venom stage 1"]),
        (2, 1, ["Eel venom stage 1", "Eel venom stage 2", "Clumsy 1"]),
        (-1, 1, ["Eel venom stage 1", "Eel venom stage 2", "Clumsy 1"]),
    ],
)
def test_what_a_changed_save_had_marked_leaves_the_log(first, second, marked):
    kyra = Victim(longest="6 rounds")
    kyra.bitten(1)
    kyra.takes_offers()
    row = kyra.saves(first)
    kyra.takes_offers()
    kyra.corrects(row, second)
    kyra.takes_offers()
    for log in (kyra.campaign.log, view_of(kyra.campaign, 1).log):
        standing = [row.entry for row in log.rows if not row.struck]
        assert [e.condition.words for e in standing if isinstance(e, Marked)] == marked
        ended = [e.words for e in standing if isinstance(e, Unmarked)]
        assert ended == ["Eel venom stage 1"] * (second < 0)
    borne = kyra.campaign.state.sheet(kyra.who).conditions
    assert [one.rounds for one in borne if "stage" in one.words] == [5] * (second > 0)


@pytest.mark.parametrize("is_dose", [False, True])
def test_a_stage_leaves_the_log_though_its_save_came_soon_after_another(is_dose):
    kyra = Victim(longest="6 rounds")
    kyra.table("next")  # Bitten on her own turn, she saves again as it ends.
    kyra.bitten(1)
    kyra.takes_offers()
    if is_dose:
        kyra.bitten(2)
    else:
        kyra.saves(2)
    assert kyra.takes_offers()[-1] == "Deal 1d8 poison"
    kyra.table(f"Kyra reroll @ {FACES[-1]}")
    assert kyra.takes_offers()[0].startswith("⚠")
    assert (kyra.borne(), kyra.poison()) == (["Eel venom stage 1"] * is_dose, ["d4"])
    for log in (kyra.campaign.log, view_of(kyra.campaign, 1).log):
        standing = [row.entry for row in log.rows if not row.struck]
        marked = [e.condition.words for e in standing if isinstance(e, Marked)]
        assert marked == ["Eel venom stage 1"]


def test_a_worse_stage_with_an_exception_cures_nothing():
    kyra = Victim(
        stages="**Stage 1** 1d4 poison damage and clumsy 1 (1 round); "
        "**Stage 2** as stage 1 unless it has drunk, then 1d8 poison damage (1 round); "
        "**Stage 3** if it has drunk, it sleeps (1 round)"
    )
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.saves(1)
    assert kyra.takes_offers()[1].startswith("Deal 1d4 poison unless it has drunk")
    kyra.saves(1)
    kyra.takes_offers()
    assert (kyra.borne(), kyra.poison()) == (["Clumsy 1", "Eel venom stage 3"], ["d4", "d4"])


def test_the_players_see_what_a_hidden_foes_venom_does_but_not_whose_it_is():
    kyra = Victim()
    kyra.table("hide eel")
    kyra.bitten(2)
    kyra.takes_offers()
    view = view_of(kyra.campaign, 1)
    seen, true = view.known.sheet(kyra.who), kyra.campaign.state.sheet(kyra.who)
    assert [one.words for one in view.state.sheet(kyra.who).conditions] == [
        "Venom stage 2",
        "Clumsy 1",
    ]
    assert seen.numbers == true.numbers and kyra.poison() == ["d6"]
    assert "eel" not in repr((view.state, view.entries)).lower()
