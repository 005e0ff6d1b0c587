"""A fight that is left at the end of one session goes on in the next just as it was."""

from gmscreen.engine.due import Due
from tests.ui.fight.fighting import click_in_block, of
from tests.ui.fight.test_casting import cast, fail, offers, witch
from tests.ui.fight.test_what_is_counted import begin
from tests.ui.gm import words

__all__ = ["witch"]


def due(gm):
    return [(one.who, one.offer.name) for one in Due(gm.controller.engine).now()]


def test_a_spell_of_the_last_session_ends_with_its_concentration(witch):
    click_in_block(witch, "bind")
    fail(witch, "DC 13 Wis")
    witch.line("mark Brand paralyzed")
    witch.click(witch.window.centre, "Bog Witch cast")
    for line in ("next", "session", "unmark bog witch concentrating"):
        witch.line(line)
    witch.click(witch.window.centre, "Brand is no longer under Bind: Remove Paralyzed")
    assert of(witch, "conditions")["Brand"] == [] and not offers(witch)


def test_a_save_that_was_due_is_still_due(witch):
    cast(witch, "drift")
    witch.line("damage bog witch 5")
    before = due(witch)
    witch.line("session")
    assert before and due(witch) == before


def test_a_death_save_is_not_asked_for_twice(witch):
    for line in ("damage Brand 26", "next"):
        witch.line(line)
    witch.load_dice(12)
    witch.click(witch.window.centre, "Brand is")
    witch.line("session")
    assert not due(witch)


def test_a_turns_earlier_attack_still_counts(gm):
    stage = begin(gm, "bone sentry", "pf2e")
    for line in ("bone sentry sabre Brand @ 2", "session", "bone sentry sabre Brand @ 2"):
        gm.line(line)
    assert "Multiple attack penalty" in words(stage)


def test_xp_that_was_not_shared_is_still_offered_once(gm):
    gm.open("game:5e", "add Al", "add Bo", "fight rat hp=2 xp=50", "damage rat 2", "turns end")
    for line in ("session", "d6"):
        gm.line(line)
    gm.click(gm.window.centre, "Share 50 XP: 25 each")
    assert "Share 50 XP" not in words(gm.window.centre)
