"""Who gets in, and what is refused."""

import logging
import socket
from types import SimpleNamespace

import aiohttp
import psutil
import pytest

from gmscreen.phones import server
from gmscreen.phones.addresses import own_addresses, read_address
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from tests.phones.wire import Phone
from tests.table import Table


@pytest.fixture
def game(room):
    return room(Table("dwindling", "add Ana"))


def connect(game):
    return socket.create_connection((game.link.hostname, game.link.port), timeout=10)


def is_dropped(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def refused_socket(game, **headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        Phone(game, "", **headers)
    return refusal.value.status


@pytest.mark.parametrize("name", ["", "page.css", "page.js"])
def test_each_file_is_served_under_the_policy_and_only_with_the_key(game, name):
    status, headers, _ = game.get(name)
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    for path in (f"/{name}", f"{game.link.path[:-2]}/{name}", f"/%C3%A9%FF/{name}"):
        status, headers, body = game.get(path=path)
        assert status == 404 and game.link.path[1:-2] not in f"{headers}{body}"


@pytest.mark.parametrize("name", ["page.html", "../themes/colours.json", "%2e%2e/page.js", "a/b"])
def test_nothing_else_is_served(game, name):
    assert game.get(name)[0] == 404


def test_a_link_that_lost_its_last_slash_still_works(game):
    assert game.get(path=game.link.path[:-1])[1]["Location"] == game.link.geturl()


def test_another_host_origin_or_method_is_refused(game):
    assert game.get(Host="example.test")[0] == game.get(Origin="http://example.test")[0] == 403
    assert refused_socket(game, Origin="http://example.test") == 403
    assert refused_socket(game, Origin=None) == 403
    assert (
        game.get(method="POST")[0],
        game.get("socket", Origin=f"http://{game.link.netloc}")[0],
    ) == (405, 400)


def test_a_new_code_ends_the_old_one_and_its_seats(game):
    ana, old = game.phone("Ana"), game.link
    game.hub.make_new_code()
    assert ana.run(ana.socket.receive()).type is not aiohttp.WSMsgType.TEXT
    ana.close()
    assert game.link.port == old.port and game.get(path=old.path)[0] == 404
    assert game.phone(cookie=ana.cookie).seat is None


def test_the_key_stays_out_of_the_campaign_and_the_logs(game, home, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    key = game.link.path.strip("/")
    game.phone("Ana")
    with connect(game) as connection:
        connection.sendall(f"GET /{key}/ HTTP/9\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
    assert key not in caplog.text + str(capfd.readouterr())
    assert key.encode() not in campaign_file.encode(game.engine.campaign.snapshot())
    holding = [p.parent.name for p in home.rglob("*") if p.is_file() and key in p.read_text()]
    assert holding == ["phones"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana save",
        "[]",
        '{"do":"line","line":"undo"}',
        '{"do":"ping","who":"c1"}',
        '{"do":"face","ticket":"","face":1e99}',
        f'{{"do":"sit","who":"{"x" * 600}"}}',
    ],
)
def test_a_message_that_no_page_sends_ends_its_connection(game, text):
    ana, odd = game.phone("Ana"), game.phone()
    odd.run(odd.socket.send_str(text))
    assert odd.run(odd.socket.receive()).type is not aiohttp.WSMsgType.TEXT
    odd.close()
    game.gm("Ana save")
    assert ana.prompt


def test_messages_and_requests_are_limited_in_rate(game, monkeypatch):
    monkeypatch.setattr(server, "monotonic", lambda: 0)
    monkeypatch.setattr(server, "MESSAGES_AT_ONCE", 3)
    phone = Phone(game, "")
    for _ in range(3):
        phone.catch_up()
    phone.send(do="ping")
    assert phone.run(phone.socket.receive()).data == aiohttp.WSCloseCode.POLICY_VIOLATION
    phone.close()
    statuses = [game.get("page.css")[0] for _ in range(server.REQUESTS_AT_ONCE)]
    assert set(statuses[:-1]) == {200} and statuses[-1] == 429


def test_pages_are_limited_in_number(game, monkeypatch):
    monkeypatch.setattr(server, "MOST_PAGES", 2)
    game.phone(), game.phone()
    assert refused_socket(game) == 503


def test_idle_connections_make_room_and_keep_no_player_out(game, monkeypatch):
    monkeypatch.setattr(server, "MOST_OTHER_CONNECTIONS", 2)
    ana = game.phone("Ana")
    with connect(game) as first, connect(game), connect(game):
        assert game.get()[0] == 200 and is_dropped(first)
    game.gm("Ana save")
    assert ana.prompt


def test_a_silent_connection_is_dropped(game, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 0.05)
    with connect(game) as silent:
        assert is_dropped(silent)
    phone = Phone(game, "")
    assert phone.run(phone.socket.receive()).type is not aiohttp.WSMsgType.TEXT
    phone.close()


def test_a_phone_that_stops_reading_holds_nobody_up_and_then_skips_to_the_latest(game):
    ana, stuck, count = game.phone("Ana"), game.phone(), 60
    game.phones.remove(stuck)
    transport = stuck.socket._response.connection.transport
    transport.pause_reading()
    for number in range(count):
        game.engine.show_handout(Handout(str(number), "salt " * 100_000))
        game.settle()
        assert ana.seat["handout"]["title"] == str(number)
    transport.resume_reading()
    game.phones.append(stuck)
    game.settle()
    assert stuck.view["scene"]["handout"]["title"] == str(count - 1) and len(stuck.heard) < count


def test_switched_off_it_listens_no_more_and_a_taken_port_is_refused(game, room):
    link = game.link
    with pytest.raises(Refusal, match="can't be served"):
        room(Table("none")).hub.start("127.0.0.1", link.port)
    game.hub.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((link.hostname, link.port))


@pytest.mark.parametrize(
    "adapters",
    [
        {"wlp3s0": "192.168.1.20", "eth0": "10.0.0.5", "tun0": "10.8.0.2", "docker0": "172.17.0.1"},
        {"Wi-Fi": "10.0.0.9", "vEthernet (WSL)": "172.20.0.1", "NordLynx": "10.5.0.2"},
        {"en0": "192.168.0.4", "en5": "192.168.9.2", "utun3": "10.1.1.1", "odd0": "100.101.1.1"},
    ],
)
def test_wifi_comes_before_cables_and_those_before_vpns(monkeypatch, adapters):
    listed = dict(reversed({**adapters, "lo": "127.0.0.1", "wlan9": "169.254.1.1"}.items()))
    found = {
        n: [SimpleNamespace(family=socket.AF_INET, address=ip, ptp=None)]
        for n, ip in listed.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True))
    )
    addresses = own_addresses()
    assert [address.adapter for address in addresses[:-2]] == list(adapters)[:-2]
    assert [address.is_virtual for address in addresses[-2:]] == [True, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.0.0.0", "one address"),
        ("laptop", "IPv4"),
        ("::1", "IPv4"),
        ("127.0.0.1:70000", "port"),
        ("127.0.0.1:", "port"),
    ],
)
def test_an_address_that_cannot_be_served_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_address(text)
