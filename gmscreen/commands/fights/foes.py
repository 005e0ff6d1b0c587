"""This module reads lines that begin with a foe's name, and lines that take a foe's
name or a character's.
"""

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Attacked, Edge, Healed, Wounded
from gmscreen.campaign.fights.rows import blows_of, latest_blows
from gmscreen.campaign.rows import Row
from gmscreen.commands import party_lines, roll_lines
from gmscreen.commands.answers import Line
from gmscreen.commands.character_lines import VERBS, set_secret
from gmscreen.commands.fights.names import foes_named, several
from gmscreen.commands.fights.traits import TraitsReader, trait_ahead
from gmscreen.commands.fights.wounds import fix_blows
from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action, Strike
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import find_attack, is_usually_near
from gmscreen.play.fights.saves import foe_saves
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import net_edge
from gmscreen.rules.health import is_down

_MENDING = ("strike", "fix", "note", "aside", "pin", "hide", "reveal")
_BLOWS = {"damage": (Wounded, Attacked), "healing": (Healed,), "attack": (Attacked,)}
_IS_NEAR = {"nearby": True, "afar": False}
_EDGES: dict[str, Edge] = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadvantage": "dis"}


def _set(reader: Reader) -> Action:
    def value_ahead(ahead: int) -> bool:
        return trait_ahead(reader, ahead) or party_lines.value_ahead(reader, ahead)

    foes = foes_named(reader, value_ahead)
    return edit(reader, foes) if foes else party_lines.set_sheet(reader)


def _remove(reader: Reader) -> Action:
    foes = foes_named(reader, lambda ahead: True)
    return a.LeaveFight(foes) if foes else party_lines.remove(reader)


def _hiding(hidden: bool) -> Line:
    """Return the line that hides or reveals foes, or without a name the latest row."""

    def read(reader: Reader) -> Action:
        if foes := foes_named(reader, reader.done):
            return a.EditFighters(foes, a.Traits(hidden=hidden))
        return set_secret(reader, hidden)

    return read


def _latest_blows(word: str) -> Line:
    """Return the line that strikes or fixes the latest damage, healing or attack."""

    def read(reader: Reader) -> Action:
        if (what := reader.word(_BLOWS)) is None:
            raise Refusal(f"Whose {word}? Begin with a character's name.", reader.span(0))
        rows = latest_blows(reader.campaign.log)
        if (row := next((r for r in rows if isinstance(r.entry, _BLOWS[what])), None)) is None:
            raise Refusal(f"This session has no {what}.")
        return _mending(reader, word, row)

    return read


LINES: dict[str, Line] = {
    "set": _set,
    "remove": _remove,
    "hide": _hiding(True),
    "reveal": _hiding(False),
    "fix": _latest_blows("fix"),
    "strike": _latest_blows("strike"),
}


def edit(reader: Reader, ids: tuple[str, ...]) -> Action:
    foe = reader.state.foes.get(ids[0])
    traits = TraitsReader(reader, foe.attacks if foe else ())
    traits.read_one()
    while not reader.done():
        traits.read_one()
    return a.EditFighters(ids, traits.traits())


def can_do(reader: Reader, ahead: int) -> bool:
    """Say whether the line goes on, so many words ahead, with something that a foe can do."""
    if reader.done(ahead):
        return False
    word, typed = reader.peek(ahead), reader.tokens[reader.index + ahead].text.lower()
    attacks = (attack.name for foe in reader.state.foes.values() for attack in foe.attacks)
    return (
        word
        in ("attack", "attacks", "save", *_MENDING, *roll_lines.roll_kinds(reader, in_use=True))
        or any(typed in (name.lower(), name.lower().split()[0]) for name in attacks)
        or roll_lines.dice_ahead(reader, ahead)
    )


def deed(reader: Reader, foes: tuple[str, ...]) -> Action:
    who, word = foes[0], reader.peek()
    names = {attack.name: attack.name for attack in reader.state.foes[who].attacks}
    if name := reader.named(names, whole=True):
        return _attack(reader, foes, name)
    if reader.word(["attack"]) or (word == "attacks" and reader.take()):
        return _attack(reader, foes, reader.named(names, whole=True) or "")
    save = roll_lines.roll_kinds(reader, in_use=True).get("save")
    is_the_games = not foes[1:] and save is not None and save[1].alone == "anyone"
    if not is_the_games and reader.word(["save"]):
        return _saves(reader, foes)
    if foes[1:]:
        each = f"For a roll each, write {len(foes)}x d20+2 vs 14."
        raise Refusal(f"Foes do nothing together but attack or save. {each}", reader.span())
    if word in _MENDING:
        reader.take()
        row = _latest_attack(reader, who) if word in ("fix", "strike") else None
        return _mending(reader, word, row) if row else VERBS[word](reader, who)
    return foe_roll(reader, who)


def foe_roll(reader: Reader, who: str) -> Action:
    """Read dice, or a roll of the game's that needs no sheet."""
    word, kinds = reader.peek(), roll_lines.roll_kinds(reader)
    reader.expect(word for word, (_, kind) in kinds.items() if kind.alone == "anyone")
    if word in kinds:
        return roll_lines.roll(reader, who)
    if roll_lines.looks_like_dice(reader):
        return roll_lines.free_roll(reader, who)
    if labelled := roll_lines.labelled_dice(reader, who):
        return labelled
    raise reader.missing(f"what {reader.state.name(who)} does: an attack, or dice")


def _attack(reader: Reader, foes: tuple[str, ...], name: str) -> Action:
    def is_option(ahead: int) -> bool:
        word = reader.peek(ahead)
        return reader.done(ahead) or word in _EDGES or word in _IS_NEAR or word[:1] in "+-−"

    state, modifiers, near = reader.state, list[int](), None
    edges = set[Edge]()
    reader.word(["at"])
    targets = several(reader, is_option, more_follows=False)
    while not reader.done():
        if word := reader.word(_EDGES):
            edges.add(_EDGES[word])
        elif (number := reader.modifier()) is not None:
            modifiers.append(number)
        elif word := reader.word(_IS_NEAR):
            near = _IS_NEAR[word]
        elif reader.word(["with"]):
            names = {attack.name: attack.name for attack in state.foes[foes[0]].attacks}
            if (name := reader.named(names) or "") == "":
                raise reader.missing("one of its attacks")
        else:
            raise reader.unexpected()
    able = (w for w in foes if not is_down(state.numbers(w)) and find_attack(state.foes[w], name))
    attackers = tuple(able) or foes
    # One foe attacks each who is named.
    attackers *= len(targets) if len(foes) == 1 else 1
    if near is None:
        near = is_usually_near(reader.campaign, attackers[0], name)
    action = a.MakeAttack(
        attackers, targets, name, edge=net_edge(edges), near=near, keeps_edge=reader.peek() == "@"
    )
    if modifiers:  # A line that gives a modifier has counted all that adds to the roll.
        return replace(action, modifier=sum(modifiers), penalised=False, counts_conditions=False)
    return action


def _saves(reader: Reader, foes: tuple[str, ...]) -> Action:
    """Read `dex +2 adv vs 14`, in any order."""
    save, target, modifier, edges = "", None, 0, set[Edge]()
    while not reader.done():
        reader.expect(foe_saves(reader.book))
        reader.part_modifier()
        if word := reader.word(_EDGES):
            edges.add(_EDGES[word])
        elif (number := reader.modifier()) is not None:
            modifier += number
        elif target is None and (reader.word(("vs", "dc", "against")) or reader.peek().isdecimal()):
            target = reader.need_number("a DC")
        elif not save and reader.peek().isalpha():
            save = reader.take().text
        else:
            raise reader.unexpected()
    standing = tuple(who for who in foes if not is_down(reader.state.numbers(who)))
    return a.FoesSave(standing or foes, save, target, modifier, net_edge(edges))


def _latest_attack(reader: Reader, who: str) -> Row | None:
    """Return the row of this foe's latest attack, unless it has made another roll since."""
    roll = reader.campaign.log.latest_roll(who)
    for row in latest_blows(reader.campaign.log):
        swings = (blow.swing for blow in blows_of(row) if isinstance(row.entry, Attacked))
        if any(swing and swing.attacker == who for swing in swings):
            return None if roll and roll.id > row.id else row
    return None


def _mending(reader: Reader, word: str, row: Row) -> Action:
    return Strike(None, row.id) if word == "strike" else fix_blows(reader, row)
