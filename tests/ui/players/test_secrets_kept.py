"""Each way that a secret once got out, tried on the screen and in every players' copy."""

import json

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import switched, with_file
from gmscreen.play.actions import ChangeSettings
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.export import write_document
from gmscreen.storage import campaign_file, layout
from tests.report.test_export import ENDINGS, as_read
from tests.table import Table
from tests.ui.players.screen import opened
from tests.ui.side_panels import play

PARTY = ("add Ana", "add Bo", "add Spy npc")


@pytest.fixture
def copies(tmp_path):
    def read(campaign, players, sessions=None):
        texts = []
        for ending in ENDINGS:
            out = tmp_path / f"log{ending}"
            write_document(Document(campaign, sessions, players, frozenset(ReportPart)), out)
            texts.append(as_read(out.read_bytes(), ending))
        return texts

    return read


def assert_kept(window, controller, copies, *secrets):
    """Also next week, when it would be part of last time."""
    told = [repr(window.scene), *copies(controller.campaign, players=True)]
    play(controller, "session")
    latest = [controller.campaign.session_number]
    told += [repr(window.scene), *copies(controller.campaign, True, latest)]
    assert [(secret, text) for secret in secrets for text in told if secret in text] == []


@pytest.mark.parametrize("line", ["ana fix -2", "ana reroll @ 3", "ana fix @ 4"])
def test_with_secret_on_the_note_of_a_fix_or_a_reroll_is_the_gms(qtbot, copies, line):
    window, controller = opened(qtbot, Table("dwindling", *PARTY, "ana save @ 20"))
    controller.engine.set_secret(True)
    play(controller, f"{line} # cursed")
    controller.engine.set_secret(False)
    assert all("cursed" in text for text in copies(controller.campaign, players=False))
    assert_kept(window, controller, copies, "cursed")


def test_an_aside_is_in_the_gms_copy_alone(qtbot, copies):
    window, controller = opened(qtbot, Table("dwindling", *PARTY, "ana save @ 20 # door"))
    play(controller, "ana aside traitor")
    assert all("traitor" in text for text in copies(controller.campaign, players=False))
    assert "door" in window.scene.centre.title
    assert_kept(window, controller, copies, "traitor")


def test_a_group_roll_that_is_fixed_as_a_hidden_npcs(qtbot, copies):
    window, controller = opened(qtbot, Table("dwindling", *PARTY, "party save @ 20 4"))
    play(controller, "bo fix as spy")
    assert window.scene.centre.person.name == "Ana" and not window.scene.centre.rollers
    assert_kept(window, controller, copies, "Spy", "Someone", "4, needs")


def test_a_hidden_npcs_share_in_an_open_roll(qtbot, copies):
    window, controller = opened(qtbot, Table("toll", *PARTY))
    play(controller, "ana favor 40 spy 3 @ 41")
    assert_kept(window, controller, copies, "Spy", "Someone")


def test_a_hidden_npc_who_is_deleted_from_the_file_by_hand(qtbot, copies):
    table = Table("dwindling", *PARTY, "ana save @ 20", "spy save @ 4 # lurks", "give spy red")
    saved, spy = json.loads(b"".join(layout.chunks(table.campaign.snapshot()))), table.id("Spy")
    del saved["state"]["characters"][spy]
    saved["state"]["order"].remove(spy)
    table.campaign = Campaign(campaign_file.load(json.dumps(saved).encode(), "a.json").snapshot)
    table("add Cy")
    window, controller = opened(qtbot, table)
    assert all("lurks" in text for text in copies(controller.campaign, players=False))
    assert_kept(window, controller, copies, "Spy", "Someone", "lurks", "4, needs")


def test_a_number_that_a_game_file_keeps_secret(qtbot, copies):
    game = 'title = "Gloom"\n[numbers.taint]\nmax = 9\nsecret = true\n'
    game += '[numbers.dread]\nowner = "table"\nmax = 9\nsecret = true\n'
    game += '[rolls.brave]\ndice = "d6"\ntarget = 4\n'
    table = Table("game:dice", "add Ana")
    settings = with_file(table.campaign.state.settings, "gloom", game)
    table.act(ChangeSettings(switched(settings, "gloom", on=True)))
    table("session", "ana gain taint 2", "gain dread", "ana brave @ 5")
    window, controller = opened(qtbot, table)
    assert all("Taint" in text for text in copies(controller.campaign, players=False))
    assert_kept(window, controller, copies, "Taint", "Dread")


def test_a_hidden_foe_and_a_secret_wound(qtbot, copies):
    table = Table("none", "add Ana hp=20 ac=12", "fight ogre hp=30", "turns roll", "next")
    window, controller = opened(qtbot, table)
    before = window.scene
    play(controller, "fight lurker hp=5 claw=+1/1d4 hidden", "secret damage ogre 30 # poison")
    assert window.scene == before
    play(controller, "lurker attack ana @ 19 2", "mark lurker unseen")
    assert_kept(window, controller, copies, "urker", "Claw", "nseen", "poison", "Someone")
