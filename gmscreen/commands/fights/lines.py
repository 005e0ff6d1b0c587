"""Lines for the turn order, and what all the lines of a fight answer."""

from itertools import cycle
from math import prod
from typing import Any

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.commands.answers import Line, Reply
from gmscreen.commands.fights import wounds as fight_wounds
from gmscreen.commands.fights.foes import edit
from gmscreen.commands.fights.names import fighters
from gmscreen.commands.fights.traits import fight_label, fight_line, read_fight, read_newcomers
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action, AddPages, EditPage
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import armour_class, chance_to_hit, find_attack, repeat_penalty
from gmscreen.play.fights.details import DETAILS
from gmscreen.play.fights.offers import reminders
from gmscreen.play.fights.saves import aimed_saves, shares_after_saves
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, HP, MAX_HP, TEMP, hit_points
from gmscreen.rules.odds import chance, percent
from gmscreen.text import dotted, folded, listed, signed
from gmscreen.wording.fights.blows import attack_label
from gmscreen.wording.fights.conditions import condition_words
from gmscreen.wording.fights.entries import turn_sentence
from gmscreen.wording.fights.offers import reminder_words

_STEPS = ("add", "roll", "set", "move", "remove", "save", "end")


def _turns(reader: Reader) -> Action:
    def goes_on(ahead: int) -> bool:
        return not reader.done(ahead)

    match reader.need_word(_STEPS, "a step"):
        case "add":
            return read_newcomers(reader)
        case "roll":
            return a.RollInitiative()
        case "set":
            return edit(reader, fighters(reader, goes_on))
        case "move":
            ids = fighters(reader, goes_on)
            reader.word(["to"])
            return a.EditFighters(ids, position=reader.need_number("a place") - 1)
        case "remove":
            return a.LeaveFight(fighters(reader, lambda ahead: True))
        case "save":
            reader.expect(page.title for page in reader.campaign.pages)
            if reader.done():
                raise reader.missing("the title of a page")
            return saving(reader.campaign, reader.text_until())
    return a.LeaveFight()


def saving(campaign: Campaign, title: str) -> Action:
    """Puts this fight's line at the end of the page of that title, or on a new one."""
    line = f"`{fight_line(campaign.state)}`\n"
    for page in campaign.pages:
        if folded(page.title) == folded(title.strip()):
            return EditPage(page.id, "\n\n".join(filter(None, (page.text.rstrip("\n"), line))))
    return AddPages(((title, line),))


def _fight(reader: Reader) -> Action:
    return a.LeaveFight() if reader.done(1) and reader.word(["end"]) else read_fight(reader)


def _next(reader: Reader) -> Action:
    whole_round = bool(reader.word(["round"]))
    to = None if reader.done() else fighters(reader, reader.done)[0]
    return a.StepTurn(whole_round=whole_round, to=to)


LINES: dict[str, Line] = {
    "turns": _turns,
    "next": _next,
    "back": lambda reader: a.StepTurn(backwards=True),
    "damage": fight_wounds.damage(heals=False),
    "heal": fight_wounds.damage(heals=True),
    "fight": _fight,
    "mark": fight_wounds.mark,
    "unmark": fight_wounds.unmark,
    "miss": fight_wounds.miss,
    "halve": fight_wounds.scale("half"),
    "double": fight_wounds.scale("double"),
}
EXAMPLES = (
    "fight skorn x4 hp=1d8+3 ac=11 spear=+1/1d6+1 and ogre hp=40 ac=12 club=+4/2d8",
    "turns add goblin x4 hp=7 +2",
    "turns roll",
    "turns set NAME initiative=12 hp=20 ac=15",
    "next",
    "next round",
    "back",
    "ogre attack NAME",
    "all skorn attack NAME",
    "damage NAME 5",
    "all skorn save dex vs 14",
    "damage all skorn 8d6 half",
    "halve",
    "miss",
    "heal NAME 2",
    "mark NAME prone for 2 rounds",
    "unmark NAME prone",
    "turns end",
)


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
    foe, points = state.foes[who], hit_points(state.numbers(who))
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
    """For several attackers, the chance that any of them hits."""
    if not isinstance(action, a.MakeAttack):
        return None
    state, misses, labels = campaign.state, [], []
    for who, target in zip(action.attackers, cycle(action.targets)):
        if (attack := find_attack(state.foes[who], action.name)) is None:
            raise Refusal(f"{state.name(who)} has no such attack.")
        misses.append(1 - chance_to_hit(state, attack, target, action.modifier, action.edge))
        against = "" if attack.bonus is None else f", AC {armour_class(state, target)}"
        labels.append(f"{attack_label(attack)}, at {state.name(target)}{against}")
    any_hits = 1 - prod(misses[1:], start=misses[0])
    names = listed(dict.fromkeys(map(state.name, action.attackers)))
    odds = percent(any_hits) + (" that any hits" if misses[1:] else "")
    return Reply(
        dotted(f"{names}: {'; '.join(dict.fromkeys(labels))}", odds), {"chance": str(any_hits)}
    )


def dice_to_come(campaign: Campaign, action: Action) -> str | None:
    """What an action of a fight will do, once it has its dice."""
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
