"""Switching phones on and off."""

import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from gmscreen import cli
from gmscreen.phones.addresses import Address
from gmscreen.storage import campaign_file
from gmscreen.ui.app import switch_phones_on
from gmscreen.ui.phones import dialog, link
from tests.table import campaign_under
from tests.ui.gm import words

WIFI, VPN = Address("127.0.0.1", "Wi-Fi", False), Address("127.0.0.2", "tun0", True)


@pytest.fixture
def addresses(monkeypatch):
    found = [WIFI, VPN]
    for module in (link, dialog):
        monkeypatch.setattr(module, "own_addresses", lambda: found)
    monkeypatch.setattr("gmscreen.phones.server.USUAL_PORT", 0)
    return found


@pytest.fixture
def campaign(tmp_path):
    path = tmp_path / "salt.json"
    path.write_bytes(campaign_file.encode(campaign_under("dwindling").snapshot()))
    return path


def listening(process=None):
    sockets = psutil.Process(process and process.pid).net_connections("inet")
    return [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]


def test_the_window_loads_none_of_it_and_opens_no_socket():
    script = """if True:
        import sys, psutil
        from PySide6.QtWidgets import QApplication
        from gmscreen import cli
        from gmscreen.ui import app, theme
        application = QApplication([])
        theme.apply()
        window = app.MainWindow()
        loaded = [name for name in ("aiohttp", "segno", "gmscreen.phones") if name in sys.modules]
        print(loaded, psutil.Process().net_connections("inet"))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[] []", done.stderr


@pytest.mark.skipif(sys.platform == "darwin", reason="has one loopback address")
def test_it_listens_on_the_chosen_address_alone_until_it_is_switched_off(gm, addresses):
    gm.open("dwindling", "add Ana").menu("View", "Switch phones on…")
    assert listening() == [WIFI.ip] and "firewall" in words(gm.dialog)
    gm.pick(gm.dialog, "Address", "127.0.0.2 · tun0 · VPN or virtual")
    assert listening() == [VPN.ip]
    gm.click(gm.dialog, "Switch phones off")
    assert listening() == [] and gm.dialog is None
    gm.menu("View", "Switch phones on…")
    assert listening() == [VPN.ip]
    gm.click(gm.dialog, "Close")
    gm.restart(days=7)
    assert listening() == []


def test_a_game_with_soaks_offers_to_show_hit_points(gm, addresses):
    gm.open("dwindling", "add Ana").menu("View", "Switch phones on…")
    assert not gm.state.settings.players_see_hit_points
    gm.click(gm.dialog, "Players see their hit points")
    assert gm.state.settings.players_see_hit_points


def test_a_game_without_soaks_does_not(gm, addresses):
    gm.open("game:5e", "add Ana").menu("View", "Switch phones on…")
    assert "hit points" not in words(gm.dialog)


def test_with_no_network_it_says_so(gm, addresses):
    addresses.clear()
    gm.open("dwindling").menu("View", "Switch phones on…")
    assert "isn't on a network" in gm.message and gm.dialog is None


def test_the_code_goes_on_the_players_screen_and_comes_down_again(gm, addresses):
    engine = gm.open("dwindling", "add Ana").controller.engine
    gm.press("F5")
    gm.menu("View", "Switch phones on…")
    first = engine.handout
    gm.click(gm.dialog, "New code")
    assert engine.handout.picture not in (b"", first.picture)
    gm.click(gm.dialog, "Switch phones off")
    assert engine.handout is None


def test_opening_another_campaign_switches_them_off(gm, addresses, campaign):
    gm.open("toll").window.phones().switch_on()
    gm.window.files.open(campaign)
    assert listening() == []


def test_the_command_line_prints_the_link_and_serves_the_page(campaign):
    command = [sys.executable, "-m", "gmscreen", campaign, "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            address = urlsplit(program.stdout.readline().strip())
            connection = HTTPConnection(address.netloc, timeout=30)
            connection.request("GET", address.path)
            assert b"page.js" in connection.getresponse().read()
            connection.close()
            if sys.platform != "win32":  # Wine doesn't list another process's sockets.
                assert listening(program) == ["127.0.0.1"]
        finally:
            program.terminate()
        assert program.stdout.read() == ""


def test_an_address_for_every_network_is_wrong_usage(campaign, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main([str(campaign), "--phones", "0.0.0.0"])
    assert "one address" in capsys.readouterr().err


def test_phones_that_were_asked_for_wait_for_a_campaign(gm, campaign, capsys):
    gm.start()
    switch_phones_on(gm.window, "127.0.0.1", 0)
    assert listening() == []
    gm.window.files.open(campaign)
    assert listening() == ["127.0.0.1"] and capsys.readouterr().out.startswith("http://127.0.0.1")
