"""A GM who clicks and presses things in no sensible order breaks nothing, and can undo it all."""

import re
from random import Random

import pytest
from PySide6.QtWidgets import QAbstractButton, QMenu

from tests.ui.gm import find, name_of, showing

PARTY = ("add Brand level=5 skill.archery=2", "add Mira", "add Wren", "add Tom npc", "sunrise")
KEYS = [*"1234506RRRCOHXTEPPDJJKLMFAS", "Return", "Return", "Return", "Esc", "Up", "Down", "Tab"]
KEYS += ["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+1", "Ctrl+3", "Ctrl+D", "Ctrl+L", "Shift+F", "Del"]
SEEDS, STEPS = 1, 120


def fumble(gm, rng):
    front = gm.front
    if gm.dialog:
        gm.press("Esc")
    elif isinstance(front, QMenu):
        items = [item for item in front.actions() if item.isEnabled() and item.text()]
        gm.click(front, at=front.actionGeometry(rng.choice(items)).center())
    elif rng.random() < 0.5:
        gm.press(rng.choice(KEYS))
    elif front is gm.window and rng.random() < 0.15:
        gm.log_row(-rng.randint(1, 4), dots=rng.random() < 0.6)
    else:
        window = gm.window
        parts = [window.centre, window.centre, window.party, window.chips, window.ladder]
        part = rng.choice(parts) if front is window else front
        buttons = [button for button in showing(part, QAbstractButton) if button.isEnabled()]
        if buttons:
            gm.click(rng.choice(buttons))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("luck", ["percentile", "dwindling", "toll"])
def test_the_cards_stay_true_and_undo_goes_all_the_way_back(gm, luck, seed):
    rng = Random(f"{luck} {seed}")
    opening, entries = gm.open(luck, *PARTY).state, len(gm.controller.campaign.entries)
    for _ in range(STEPS):
        fumble(gm, rng)
        for card in gm.window.party.cards.values():
            assert re.match(rf"Luck: {gm.sheet(name_of(card))}\b", name_of(find(card, "Luck:")))
        if len(gm.controller.campaign.entries) < entries:
            opening, entries = gm.state, len(gm.controller.campaign.entries)
    while gm.front is not gm.window:
        gm.press("Esc")
    played = gm.state
    gm.restart()
    assert gm.state == played and gm.dice.thrown
    for _ in gm.controller.campaign.entries[entries:]:
        gm.press("Ctrl+Z")
    assert gm.state == opening
