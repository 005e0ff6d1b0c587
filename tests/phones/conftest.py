import pytest

from gmscreen.phones import server
from tests.phones.wire import Room


@pytest.fixture
def room(monkeypatch):
    """Makes a running game with phones switched on. Its phones may talk as fast as they like."""
    monkeypatch.setattr(server, "MESSAGES_AT_ONCE", 1_000_000)
    rooms = []

    def make(table):
        rooms.append(Room(table))
        return rooms[-1]

    yield make
    for each in rooms:
        each.close()
