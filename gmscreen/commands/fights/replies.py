"""This module builds what the lines of a fight answer: sentences, odds and the keys of `--json`."""

from math import prod
from typing import Any

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.commands.answers import Reply
from gmscreen.commands.fights.traits import fight_label
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import (
    armour_class,
    chance_to_hit,
    find_attack,
    planned_attacks,
    repeat_penalty,
)
from gmscreen.play.fights.details import DETAILS
from gmscreen.play.fights.offers import reminders
from gmscreen.play.fights.saves import aimed_saves, shares_after_saves
from gmscreen.rules.health import AC, HP, MAX_HP, TEMP, hit_points
from gmscreen.rules.odds import chance, percent
from gmscreen.text import dotted, listed, signed
from gmscreen.wording.fights.blows import attack_label
from gmscreen.wording.fights.conditions import condition_words
from gmscreen.wording.fights.entries import turn_sentence
from gmscreen.wording.fights.offers import reminder_words


def turns_reply(campaign: Campaign) -> Reply:
    state, turns = campaign.state, campaign.state.turns
    keys = {
        "round": turns.round,
        "current": state.name(turns.current) if turns.current else None,
        "fighters": [
            {"name": state.name(who), "initiative": turns.places[who].initiative}
            | health_keys(state, who)
            for who in turns.order
        ],
        "acted": [state.name(who) for who in turns.acted],
    }
    return Reply(turn_sentence(state), keys)


def foe_reply(state: State, who: str) -> Reply:
    foe, points = state.foes[who], hit_points(state.sheet(who))
    details = {field: detail.of(foe) for field, detail in DETAILS.items()}
    text = dotted(
        foe.name,
        "{} of {} hit points".format(*points) if points else "",
        f"AC {foe.numbers[AC.key]}" if AC.key in foe.numbers else "",
        *map(attack_label, foe.attacks),
        *(condition_words(state, condition) for condition in foe.conditions),
        ", ".join(f"{word} {signed(bonus)}" for word, bonus in foe.bonuses),
        *(f"{DETAILS[field].label}: {n}" for field, n in details.items() if n is not None),
    )
    return Reply(text, {"name": foe.name} | health_keys(state, who) | details)


def health_keys(state: State, who: str) -> dict[str, Any]:
    numbers, sheet = state.numbers(who), state.sheet(who)
    return {
        "hp": numbers.get(HP.key),
        "max_hp": numbers.get(MAX_HP.key),
        "temp": numbers.get(TEMP.key, 0),
        "ac": numbers.get(AC.key),
        "conditions": [condition.words.lower() for condition in sheet.conditions] if sheet else [],
    }


def result_keys(entry: f.FightEntry) -> dict[str, Any]:
    keys: dict[str, Any] = {"success": None, "total": None, "reached": None}
    if isinstance(entry, f.Soaked):
        return keys | {"total": entry.taken}
    if isinstance(entry, f.FightEnded):
        return {"xp": entry.xp}
    if isinstance(entry, f.TurnPassed):
        return {"ended": [ended.name for ended in entry.ended if ended.bearer is None]}
    if not isinstance(entry, f.Blows | f.BlowsMended):
        return {}
    swings, taken = [b.swing for b in entry.blows if b.swing], sum(b.taken for b in entry.blows)
    keys |= {} if isinstance(entry, f.Healed) else {"damage": taken}
    if isinstance(entry, f.BlowsMended) and entry.how == "soak":
        return keys | {"total": sum(b.taken for b in entry.blows if b.target == entry.who)}
    if not swings:
        return keys | {"total": entry.blows[0].rolled}
    total = sum(swing.hit for swing in swings) if swings[1:] else swings[0].total
    return keys | {"success": any(swing.hit for swing in swings), "total": total}


def odds_reply(campaign: Campaign, action: Action) -> Reply | None:
    """Return an attack's chance, or for several attackers the chance that any of them hits."""
    if not isinstance(action, a.MakeAttack):
        return None
    state, misses, labels = campaign.state, [], []
    for planned in planned_attacks(campaign, action):
        attack, target = planned.attack, planned.target
        misses.append(1 - chance_to_hit(state, planned))
        met = planned.meets(state)
        against = "" if attack.bonus is None else f", AC {armour_class(met, target, planned.who)}"
        labels.append(f"{attack_label(attack)}, at {state.name(target)}{against}")
    any_hits = 1 - prod(misses[1:], start=misses[0])
    names = listed(dict.fromkeys(map(state.name, action.attackers)))
    odds = percent(any_hits) + (" that any hits" if misses[1:] else "")
    return Reply(
        dotted(f"{names}: {'; '.join(dict.fromkeys(labels))}", odds), {"chance": str(any_hits)}
    )


def dice_to_come(campaign: Campaign, action: Action) -> str | None:
    """Say what an action of a fight will do, once it has its dice."""
    state = campaign.state
    match action:
        case a.Soak() | a.SoakBlow():
            armour = rulebook(state).token(action.choice)
            damage = action.damage if isinstance(action, a.Soak) else "the damage"
            return (
                f"{state.name(action.who)}: Soak, {armour.field.label} · {damage} − {armour.soak}"
            )
        case a.RollInitiative():
            return "Rolls initiative"
        case a.FoesSave():
            rolls, book = aimed_saves(state, action), rulebook(state)
            each = (f"{state.name(roll.who)} {percent(chance(book, roll))}" for roll in rolls)
            return dotted(rolls[0].title, ", ".join(each))
        case a.JoinFight():
            return f"Fight: {fight_label(state, action)} · rolls their hit points"
        case a.Damage():
            names = listed(map(state.name, action.targets))
            shares = shares_after_saves(campaign, action)[0]
            halved = listed(state.name(who) for who, share in shares.items() if share == "half")
            what = f"{names}: {action.amount} {'healing' if action.heals else 'damage'}"
            return dotted(what, halved and f"halved for {halved}")
    return reply.text if (reply := odds_reply(campaign, action)) else None


def with_reminders(campaign: Campaign, entry: Entry, reply: Reply) -> Reply:
    """Add what the game now offers, which the window shows beside the result."""
    state = campaign.state
    offers = [": ".join(reminder_words(state, reminder)) for reminder in reminders(campaign)]
    offers += _next_attack(campaign, entry) if isinstance(entry, f.Attacked) else []
    if not offers:
        return reply
    return Reply(
        " ".join((reply.text, *(f"{o}." for o in offers))), reply.keys | {"offers": offers}
    )


def _next_attack(campaign: Campaign, entry: f.Attacked) -> list[str]:
    swing = entry.blows[-1].swing
    attack = swing and find_attack(campaign.state.foes[swing.attacker], swing.name)
    penalty = repeat_penalty(campaign, swing.attacker, attack) if swing and attack else 0
    return [f"Another in this turn: {signed(penalty)}"] if penalty else []
