from gmscreen.play.actions import AddPages
from tests.binder.monsters.test_lines import SMALL_FRY
from tests.ui.fight.fighting import PARTY, of, panel
from tests.ui.gm import names, words

ROAD = "## Road (d4)\n1. Curlews\n2. 1d4 hungry mud wolves, and an eel devil\n3-4. Rain\n"


def with_pages(gm):
    pages = (("Small fry", SMALL_FRY), ("Road", ROAD))
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages(pages))
    gm.line("monsters")


def test_a_result_that_names_monsters_offers_the_fight(gm):
    with_pages(gm)
    gm.line("table road @ 1")
    assert not any("Fight:" in name for name in names(gm.window.centre))
    gm.line("table road @ 2 2")
    gm.click(gm.window.centre, "⚔ Fight: Mud Wolf ×2, Devil, Eel")
    assert of(gm, "hp") == {
        "Brand": 26,
        "Sable": 14,
        "Mud Wolf 1": 11,
        "Mud Wolf 2": 11,
        "Devil, Eel": 4,
    }


def test_a_prepared_fight_shows_its_xp(gm):
    with_pages(gm)
    button = gm.controller.page_lines.button
    assert button("fight mud wolf x3 and mud wolf pup and skorn hp=4").hint == (
        "160 XP, not counting Skorn"
    )
    assert button("fight mud wolf x3").hint == "150 XP"
    assert button("fight mud wolf x1d4 and mud wolf pup").hint == ""


def test_the_offer_names_the_foes_that_it_leaves_out(gm):
    with_pages(gm)
    gm.line("fight mud wolf x2 and skorn hp=4")
    gm.line("damage mud wolf 1 20")
    gm.line("damage skorn 20")
    gm.click(panel(gm).end)
    assert "Share 50 XP: 25 each" in names(gm.window.centre)
    assert "no XP given): Mud Wolf 2 (50 XP) and Skorn" in words(gm.window.centre)


def test_the_end_offers_the_xp_once(gm):
    with_pages(gm)
    gm.line("fight mud wolf x3")
    gm.line("damage all mud wolf 20")
    gm.click(panel(gm).end)
    gm.click(gm.window.centre, "Share 150 XP: 75 each")
    assert "XP" in gm.log[-1] and "75" in gm.log[-1]
    assert not any("Share" in name for name in names(gm.window.centre))
    gm.press("Ctrl+Z")
    assert "Share 150 XP: 75 each" in names(gm.window.centre)


def test_the_xp_stays_on_offer_until_it_is_taken_or_the_story_moves_on(gm):
    with_pages(gm)
    for line in ("fight mud wolf", "damage mud wolf 20"):
        gm.line(line)
    gm.click(panel(gm).end)
    gm.line("d20")
    for line in ("rest short", "fight mud wolf"):
        assert "Share 50 XP: 25 each" in names(gm.window.centre)
        gm.line(line)
        assert "Share 50 XP: 25 each" not in names(gm.window.centre)
        gm.press("Ctrl+Z")
    gm.click(gm.window.centre, "Share 50 XP")
    assert "Each gains 25 XP" in gm.log[-1]
    assert "Share 50 XP: 25 each" not in names(gm.window.centre)


def test_another_amount_is_a_total_to_share_as_the_offer_was(gm):
    with_pages(gm)
    for line in ("fight mud wolf", "damage mud wolf 20"):
        gm.line(line)
    gm.click(panel(gm).end)
    gm.click(gm.window.centre, "Another amount")
    gm.type("800\n")
    assert "Each gains 400 XP" in gm.log[-1]


def test_a_foe_that_fled_is_named_with_its_worth_and_can_still_be_counted(gm):
    with_pages(gm)
    for line in ("fight mud wolf x2", "damage mud wolf 1 20", "turns remove mud wolf 2"):
        gm.line(line)
    gm.click(panel(gm).end)
    assert "Mud Wolf 2 (50 XP)" in words(gm.window.centre)
    gm.click(gm.window.centre, "Another amount")
    gm.type("\n")
    assert "Each gains 50 XP" in gm.log[-1]
