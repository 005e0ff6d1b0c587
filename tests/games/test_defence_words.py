"""Defences count however they are worded, and words that aren't understood are named."""

import pytest

from gmscreen.engine.uncounted import uncounted_in
from tests.games.test_damage_types import against, latest


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        ("Vulnerable to fire", 40),
        ("vulnerability to fire damage", 40),
        ("Damage Vulnerabilities: cold, fire", 40),
        ("fire vulnerability", 40),
        ("vuln. fire", 40),
        ("takes double damage from fire", 40),
        ("Resistant to cold and fire. Immune to lightning", 10),
        ("immune to cold, resistant to fire", 10),
        ("It is immune to cold and has resistance to fire.", 10),
        ("resists fire but is weak to cold", 10),
        ("resist fire immune cold", 10),
        ("Resistances: cold/fire; Immunities: poison", 10),
        ("cold and fire resistance, poison immunity", 10),
        ("Fire-resistant", 10),
        ("half damage from fire", 10),
        ("resists cold fire", 10),
        ("cold, fire", 10),
        ("Immunity to fire", 0),
        ("fire immune", 0),
        ("Immunities fire, paralyzed; Weaknesses cold 10", 0),
        ("Immunities cold; Weaknesses fire 10; Resistances acid 5", 30),
        ("weakness 5 to fire", 25),
        ("fire weakness 5", 25),
        ("weakness to fire (5)", 25),
        ("resist 5 fire", 15),
        ("resistance 5 to cold and fire", 15),
        ("resistance 5 to all damage", 15),
        ("resistance to fire and cold 5", 15),
        ("cold resistance 3, fire resistance 5", 15),
        ("fire 5, cold 3", 15),
        ("hardness 4, resists fire 5", 11),
        ("Weak to axe vulnerability 5, fire 10.", 30),
        ("Armor 1. Resists cold.", 20),
    ],
)
def test_each_wording_counts(defences, taken):
    table = against(defences)
    assert table("damage imp 20 fire")["damage"] == taken
    assert not uncounted_in(table.campaign, latest(table))


@pytest.mark.parametrize(
    ("defences", "named"),
    [
        ("Fire hurts it badly", "Fire hurts it badly"),
        ("Not resistant to fire", "Not resistant to fire"),
        (
            "Resists cold, but no longer immune to fire",
            "Resists cold, but no longer immune to fire",
        ),
        ("While wet, resists fire", "While wet, resists fire"),
        ("Resists cold, fire immunity", "Resists cold, fire immunity"),
        ("Resists cold, flames", "Resists flames"),
        ("Immune to charmed, fier", "Immune to fier"),
    ],
)
def test_doubtful_words_count_for_nothing_and_are_named(defences, named):
    table = against(defences)
    assert table("damage imp 20 fire")["damage"] == 20
    assert uncounted_in(table.campaign, latest(table)) == [f"“{named}”"]
