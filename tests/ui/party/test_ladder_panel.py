from gmscreen.play.actions import SaveRoll
from tests.table import Table
from tests.ui.gm import find, settle

ARCHERS = ("add Arne skill.archery=2", "add Mira skill.archery=3 skill.lore=1")


def test_a_raise_waits_for_whoever_rolls_and_then_goes(gm):
    ladder = gm.open("game:destiny", *ARCHERS).window.ladder
    assert find(ladder, "Skill").currentText() == "Amateur +0"
    gm.option(ladder, "Harder", "1 rung")
    gm.click(gm.card("Mira").heading)
    gm.click(ladder, "Difficult → Heroic 13")
    assert (gm.roll().who, gm.roll().target) == (gm.id("Mira"), 13)
    assert find(ladder, "Difficult 10")


def test_a_gale_is_kept_for_every_archer(gm):
    ladder = gm.open("game:destiny", *ARCHERS).window.ladder
    gm.option(ladder, "Harder", "1 rung")
    gm.option(ladder, "Harder", "For every task")
    gm.load_dice(10, 10)
    for name, total in (("Arne", 12), ("Mira", 13)):
        gm.click(gm.card(name).heading)
        gm.click(gm.window.party.tray, "Archery")
        gm.click(ladder, "Difficult → Heroic 13")
        assert (gm.roll().who, gm.roll().target, gm.roll().total) == (gm.id(name), 13, total)


def test_a_cards_task_asks_for_its_rung(gm):
    gm.open("game:destiny", *ARCHERS).load_dice(9)
    gm.click(gm.card("Mira"), "Task")
    gm.pick(gm.popup, "Skill", "Lore")
    gm.click("Difficult 10, 33%")
    assert (gm.roll().who, gm.roll().total, gm.roll().success) == (gm.id("Mira"), 10, True)


def test_a_foe_makes_a_task_and_a_free_roll_in_its_own_name(gm):
    gm.open("game:destiny", *ARCHERS, "turns add ogre").press("F7")
    (ogre,) = gm.state.foes
    name = gm.state.name(ogre)
    gm.option(gm.dock("ladder"), "Who rolls the task", name)
    gm.click(gm.window.ladder, "Difficult")
    assert gm.roll().who == ogre and name in gm.log[-1]
    gm.click("Other rolls")
    gm.choose("A roll with")
    gm.pick(gm.popup, "Who", name)
    gm.click("Roll")
    assert (gm.roll().who, gm.roll().request.rule) == (ogre, "free")


def keep_a_gale(gm):
    ladder = gm.open("game:destiny", *ARCHERS).window.ladder
    gm.option(ladder, "Harder", "2 rung")
    gm.option(ladder, "Harder", "For every task")


def test_a_cards_task_starts_from_the_kept_raise(gm):
    keep_a_gale(gm)
    gm.click(gm.card("Mira"), "Task")
    assert find(gm.popup, "Attribute").currentText() == "None"
    gm.click("Simple")
    assert (gm.roll().who, gm.roll().target) == (gm.id("Mira"), 10)
    assert gm.controller.selected == gm.id("Mira")


def test_a_skill_in_a_fight_leaves_the_fight_in_view(gm):
    keep_a_gale(gm)
    gm.line("Arne task simple archery perception")
    gm.line("fight ogre hp=9")
    gm.load_dice(8)
    gm.raise_dock("party")
    gm.click(gm.window.party.tray, "Archery")
    gm.click("Simple")
    roll = gm.roll()
    assert (roll.target, roll.total, roll.request.choice("attribute")) == (10, 10, "perception")
    assert gm.dock("fight").is_in_view() and not gm.dock("ladder").is_in_view()


def test_a_gale_does_not_blow_into_another_campaign(gm):
    keep_a_gale(gm)
    gm.window.files.create(Table("game:destiny", "add Ode").campaign)
    settle()
    gm.click(gm.window.ladder, "Difficult")
    assert gm.roll().target == 10


def test_a_skills_rank_can_be_typed_as_its_bonus(gm):
    gm.open("game:destiny", "add Ode").click(gm.window.party.tray, "Skills")
    gm.type("Tracking\t3\tRoute 66\t\tHealing +4\n")
    skills = {skill.name: skill.rank for skill in gm.state.characters[gm.id("Ode")].skills}
    assert skills == {"Tracking": 3, "Route 66": 1, "Healing": 4}


def test_every_archer_shoots_into_the_gale_at_once(gm):
    keep_a_gale(gm)
    gm.click(gm.window.party, "Party task")
    gm.pick(gm.popup, "Skill", "Archery")
    gm.load_dice(7, 7)
    gm.click("Simple")
    rolls = gm.controller.campaign.log.rows[-1].rolls
    assert [(roll.total, roll.target) for roll in rolls] == [(9, 10), (10, 10)]


def test_a_typed_task_and_a_saved_one_meet_the_gale_unless_they_name_a_raise(gm):
    keep_a_gale(gm)
    gm.controller.do(SaveRoll("Volley", "Arne task simple"))
    gm.click(gm.window.bar.saved, "Volley")
    assert gm.roll().target == 10
    for line, target in (("Mira task simple", 10), ("Mira task simple raise 1", 7)):
        gm.line(line)
        assert gm.roll().target == target
    gm.option(gm.window.ladder, "Harder", "For every task")
    gm.line("Mira task simple")
    assert gm.roll().target == 4


def test_a_task_on_a_page_meets_the_gale(gm):
    keep_a_gale(gm)
    assert gm.controller.page_lines.button("Mira task simple").hint == "10 · 25%"


def test_a_rank_is_rolled_without_a_skill_on_the_sheet(gm):
    ladder = gm.open("game:destiny", "add Ode").window.ladder
    gm.load_dice(6, 6)
    for who, rank, total in (("Ode", "Master +4", 10), ("Someone else", "Novice +1", 7)):
        gm.option(gm.dock("ladder"), "Who rolls", who)
        gm.pick(ladder, "Skill", rank)
        gm.click(ladder, "Difficult 10")
        assert (gm.roll().total, gm.roll().title) == (total, "Difficult task")
    assert gm.state.characters[gm.id("Ode")].skills == ()
