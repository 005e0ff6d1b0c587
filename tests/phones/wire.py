"""The real server over loopback, with phones that speak its messages and have no browser."""

import asyncio
import json
from http.client import HTTPConnection
from queue import SimpleQueue
from urllib.parse import urlsplit

import aiohttp

from gmscreen.engine.engine import Engine
from gmscreen.phones.hub import PhoneHub


class Room:
    def __init__(self, table):
        self.table, self.phones = table, []
        self.engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
        self.engine.desk.mode = "players"
        self._posted, self.loop = SimpleQueue(), asyncio.new_event_loop()
        self.hub = PhoneHub(self.engine, self._posted.put, lambda: None)
        self.engine.on_update = self.hub.hear
        self.hub.start("127.0.0.1", 0)

    @property
    def link(self):
        return urlsplit(self.hub.server.link)

    def gm(self, *lines):
        for line in lines:
            self.engine.run_line(line)
        self.settle()

    def get(self, name="", path=None, method="GET", **headers):
        connection = HTTPConnection(self.link.netloc, timeout=10)
        try:
            connection.request(method, path or self.link.path + name, headers=headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def phone(self, name=None, cookie=None):
        """Open the page, with a new token unless one is given, and take this character's seat."""
        cookie = self.get()[1]["Set-Cookie"].partition(";")[0] if cookie is None else cookie
        phone = Phone(self, cookie)
        self.phones.append(phone)
        self.settle()
        if name:
            phone.ask(do="sit", who=self.table.id(name))
        return phone

    def settle(self):
        """A pong shows that all before it has arrived, in both directions."""
        for phone in self.phones:
            phone.catch_up()
        while not self._posted.empty():
            self._posted.get()()
        self.hub.publish()
        for phone in self.phones:
            phone.catch_up()

    def close(self):
        for phone in self.phones[:]:
            phone.close()
        self.hub.stop()
        self.loop.close()


class Phone:
    def __init__(self, room, cookie, **headers):
        self.room, self.cookie, self.heard, self.view, self.note = room, cookie, [], None, None
        headers = {"Cookie": cookie, "Origin": f"http://{room.link.netloc}", **headers}

        async def connect():
            self._session = aiohttp.ClientSession(headers={k: v for k, v in headers.items() if v})
            try:
                self.socket = await self._session.ws_connect(room.link.geturl() + "socket")
            except aiohttp.ClientError:
                await self._session.close()
                raise

        self.run(connect())

    def run(self, step):
        return self.room.loop.run_until_complete(asyncio.wait_for(step, 10))

    def send(self, **message):
        self.run(self.socket.send_json(message))

    def catch_up(self):
        self.send(do="ping")
        while "pong" not in (message := json.loads(text := self.run(self.socket.receive_str()))):
            self.heard.append(text)
            if "note" in message:
                self.note = message["note"]
            else:
                self.view = message

    def ask(self, **message):
        """Send a message, and return the note that refuses it, if any does."""
        self.note = None
        self.send(**message)
        self.room.settle()
        return self.note

    def tap(self, do, **parts):
        return self.ask(**{"do": do, "ticket": self.view["ticket"], **parts})

    def take(self, label):
        return self.tap("choice", number=[c["label"] for c in self.seat["choices"]].index(label))

    @property
    def seat(self):
        return self.view.get("seat")

    @property
    def prompt(self):
        return self.seat["prompt"]

    def close(self):
        if self in self.room.phones:
            self.room.phones.remove(self)
        self.run(self.socket.close())
        self.run(self._session.close())
