"""This module words attacks, damage and healing."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from gmscreen.campaign.entries import Struck
from gmscreen.campaign.entry import Change
from gmscreen.campaign.fights.entries import Blow, BlowsMended, Healed, Swing
from gmscreen.campaign.fights.rows import blows_of, deaths_in, marks_in, moves_in
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Die
from gmscreen.text import counted, dotted, listed, plus, signed, written
from gmscreen.wording.amounts import amount_lines, amounts_by_holder
from gmscreen.wording.fights.conditions import condition_words, fate_of
from gmscreen.wording.fights.fighters import every_name_of, foes_label, names_of
from gmscreen.wording.words import Words

_SCALES = {"whole": "", "half": "halved", "double": "doubled", "none": "avoided"}
_DEFENCES = {
    "resisted": "resists {}",
    "weakness": "weakness adds {}",
    "immune": "immune",
    "Hardness": "Hardness stops {}",
}
_DICE_AND_NUMBERS = re.compile(r"[0-9]*d[0-9]+(?:\+[0-9]*d[0-9]+|[-+][0-9]+)*")
_NUMBER = re.compile(r"[-+][0-9]+(?=[-+]|$)")
_EDGES = {"": "", "adv": "Advantage", "dis": "Disadvantage"}


def attack_label(attack: Attack) -> str:
    """Return a label such as `Club +4, 2d8`."""
    bonus = "" if attack.bonus is None else f" {signed(attack.bonus)}"
    return attack.name + bonus + ("" if attack.damage == "0" else f", {attack.damage}")


def blow_changes(row: Row) -> list[Change]:
    """Return the row's changes without its strike, so that it still says what it had done."""
    return [c for e in row.entries if not isinstance(e, Struck) for c in e.changes]


def blow_words(state: State, row: Row) -> Words:
    blows, heals = blows_of(row), isinstance(row.entry, Healed)
    first, swings = blows[0], [blow.swing for blow in blows if blow.swing]
    targets = names_of(state, (blow.target for blow in blows))
    dead = deaths_in(row)
    fallen = [state.name(blow.target) for blow in blows if blow.fell and blow.target not in dead]
    subject = GM if swings or blows[1:] else first.target
    if swings:
        kinds = {swing.attacker: swing.kind or state.name(swing.attacker) for swing in swings}
        who = foes_label(kinds.values()) if len(kinds) > 1 else attacker_name(state, swings[0])
        # The players have a secret foe's part of a volley only as damage, from nobody.
        swung = tuple(blow for blow in blows if blow.swing)
        targets = names_of(state, (blow.target for blow in swung))
        what = f"{listed(dict.fromkeys(swing.name for swing in swings))}, at {targets}"
        outcome = _volley(swung) if swung[1:] else blow_outcome(swung[0], heals)
    elif blows[1:]:
        if all(blow.rolled is None for blow in blows):  # No line beneath it will name them.
            targets = every_name_of(state, (blow.target for blow in blows))
        who, what, outcome = "", f"{'Healing' if heals else 'Damage'} to {targets}", ""
        scales = {blow.scale for blow in blows}
        if len({blow.rolled for blow in blows}) == 1 and first.rolled is not None:
            amount = f"{first.rolled} {'' if first.extra else first.damage_type}".strip()
            if len(scales) > 1:
                outcome = f"{amount} {'healing' if heals else 'damage'}"
            else:
                outcome = ", ".join(filter(None, (f"{amount} each", _SCALES[first.scale])))
    else:
        who, what, outcome = targets, blow_outcome(first, heals), fate_of(row, 0).title()
    is_itemised = blows[1:] and (swings or any(blow.rolled is not None for blow in blows))
    is_news = fallen and subject == GM
    down = f"{listed(fallen)} {'are' if fallen[1:] else 'is'} down."
    # Where each has a line of their own, it ends with what changed for them.
    apart = amounts_by_holder(state, blow_changes(row)) if is_itemised and not swings else {}
    lines = (dotted(_line(state, blow, heals), apart.get(blow.target, "")) for blow in blows)
    return Words(
        who,
        dotted(
            what, "secret foe" * _is_unseen(state, swings), *_marks(state, row), _soaks(state, row)
        ),
        working="" if blows[1:] else blow_working(first),
        brief=_tally(state, blows, dead)
        if blows[1:]
        else dotted(_brief(first.swing), _as_it_changed(first) if _is_typed(first) else ""),
        outcome=outcome,
        tone="dire" if fallen or dead else "",
        cost="" if apart else "; ".join(amount_lines(state, blow_changes(row), subject)),
        remark=" ".join((*([down] if is_news else []), *outright_deaths(state, row))),
        details=tuple(lines) if is_itemised else (),
    )


def outright_deaths(state: State, row: Row) -> Iterator[str]:
    """Say why a blow killed, where no count such as Dying rose to explain it."""
    moves, dead = moves_in(row), deaths_in(row)
    for blow in blows_of(row):
        counted = sum(m.amount for m in moves if m.who == blow.target and not m.condition)
        points, _, most = blow.had or (0, 0, 0)
        if blow.target in dead and 0 < most <= blow.taken and counted <= 0:
            name = state.name(blow.target)
            yield f"Massive damage: {name} took {blow.taken} at {points} of {most} HP."


def _soaks(state: State, row: Row) -> str:
    """The players aren't told how much a chip soaked, so this says what it was spent on."""
    soakers = {e.who for e in row.later if isinstance(e, BlowsMended) and e.how != "reroll"}
    blows = (blow for blow in blows_of(row) if blow.landed and not blow.had and blow.rolled != 0)
    names = names_of(state, (b.target for b in blows if b.target in soakers and not b.soaked))
    return names and (f"soaked by {names}" if blows_of(row)[1:] else "after a soak")


def _is_unseen(state: State, swings: Iterable[Swing]) -> bool:
    return any(state.foes[s.attacker].hidden for s in swings if s.attacker in state.foes)


def blow_outcome(blow: Blow, heals: bool) -> str:
    if not blow.landed:
        return "Miss"
    if not blow.has_amount:
        hit = "Critical hit" if blow.critical else "Hit"
        return hit if blow.swing else "Is healed" if heals else "Takes damage"
    if not (blow.taken or blow.had or blow.swing or heals):
        return "Takes no damage"  # The players may have no amount for those beside them.
    if blow.critical and blow.swing:
        return f"Critical hit for {blow.taken}"
    return f"{'Hit for' if blow.swing else 'Heals' if heals else 'Takes'} {blow.taken}"


def blow_working(blow: Blow) -> str:
    """Return the sums, as in `14 + 4 = 18, against AC 15 · 2d8: 3, 5 = 8 fire, halved`."""
    return dotted(*working_parts(blow))


def working_parts(blow: Blow) -> list[str]:
    """Return whichever it has of its roll to hit, the conditions that counted, and its damage."""
    kinds = ([*dice] for _, dice in groupby(blow.critical_dice, lambda die: die.sides))
    added = ", ".join(f"{len(d) if d[1:] else ''}d{d[0].sides}: {_faces(d)}" for d in kinds)
    more = f" {signed(blow.again)}" if blow.again else ""
    damage = dotted(
        f"{blow.notation}: {_damage_sum(blow)}" if blow.own_dice else "",
        "" if blow.again is None else f"critical{more}" + (added and f" ({added})"),
    )
    if by_type := _by_type(blow):
        damage = by_type
    elif changed := _as_it_changed(blow):
        ends_in_total = damage.endswith((f"= {blow.whole}", f": {blow.whole}"))
        joint = ", in all " if (blow.again and blow.extra) or "*" in blow.notation else " = "
        lead = damage.removesuffix(str(blow.whole)) if ends_in_total else damage and damage + joint
        damage = lead + changed
    aiming = (_to_hit(blow.swing), blow.swing.causes) if blow.swing else ()
    return list(filter(None, (*aiming, damage)))


def _by_type(blow: Blow) -> str:
    """Return `4 piercing (d4+2: 2) + 7 necrotic (2d4: 3, 4)`, for a plain blow of several types."""
    ending = "".join(f"+{one.notation}" for one in blow.extra)
    is_plain = blow.again is None and blow.landed and _DICE_AND_NUMBERS.fullmatch(blow.notation)
    is_parted = len(blow.shares) == len(blow.extra) + 1 > 1 and blow.notation.endswith(ending)
    if not (is_plain and is_parted and blow.dice):
        return ""
    dice, parts = iter(blow.dice), []
    notations = (blow.notation.removesuffix(ending), *(one.notation for one in blow.extra))
    for notation, (kind, amount) in zip(notations, blow.shares.items(), strict=True):
        faces = _faces(islice(dice, sum(int(n or 1) for n in re.findall("([0-9]*)d", notation))))
        parts.append(f"{amount} {kind}".strip() + (faces and f" ({notation}: {faces})"))
    return ", ".join((" + ".join(parts), *_steps(blow)))


def _damage_sum(blow: Blow) -> str:
    """Return `5 + 1 = 6` where a number is added, since the faces alone would read as the total."""
    if not (_NUMBER.search(blow.notation) and _DICE_AND_NUMBERS.fullmatch(blow.notation)):
        return _faces(blow.own_dice)
    faces, terms = (die.face for die in blow.own_dice), list[int]()
    for term in re.findall("-?[^-+]+", blow.notation):
        count, is_dice, _ = term.partition("d")
        terms += islice(faces, int(count or 1)) if is_dice else [int(term)]
    return f"{written(terms[0])}{''.join(map(plus, terms[1:]))} = {written(sum(terms))}"


def _is_typed(blow: Blow) -> bool:
    return any(blow.shares) or bool(blow.defences)


def _as_it_changed(blow: Blow) -> str:
    """Return `14 fire, halved, resists 5, soaks 1`, or nothing for an amount that stands bare."""
    shares, steps = blow.shares, _steps(blow)
    amounts = " + ".join(f"{amount} {kind}".strip() for kind, amount in shares.items())
    return ", ".join((amounts, *steps)) if blow.landed and (steps or any(shares)) else ""


def _steps(blow: Blow) -> list[str]:
    shares, steps = blow.shares, [_SCALES[blow.scale]] if blow.scale != "whole" else []
    for one, change in blow.defence_changes():
        words = _DEFENCES[one.how].format(abs(change))
        steps += [f"{words} ({one.kind})" if one.kind and len(shares) > 1 else words] * bool(change)
    return steps + ([f"soaks {blow.soaked}"] if blow.soaked else [])


def _to_hit(swing: Swing) -> str:
    if swing.missed:
        return "Made a miss"
    if swing.said is not None:
        return f"Total {written(swing.said)}, against AC {written(swing.ac)}"
    if swing.natural is None:
        return ""
    faces = _faces(swing.dice) if swing.dice[1:] else ""
    edge = faces and ": ".join(filter(None, (_EDGES[swing.edge], faces)))
    is_natural = swing.natural in (1, 20) and all(die.sides == 20 for die in swing.dice)
    natural = f"Natural {swing.natural}" if is_natural else swing.natural
    added = f"{plus(swing.bonus)} = {written(swing.natural + swing.bonus)}" if swing.bonus else ""
    return dotted(edge, f"{natural}{added}, against AC {written(swing.ac)}")


def _brief(swing: Swing | None) -> str:
    if swing is None or swing.total is None or swing.missed:
        return ""
    return f"{written(swing.total)} vs AC {written(swing.ac)}"


def _faces(dice: Iterable[Die]) -> str:
    return ", ".join(written(die.face) for die in dice)


def _tally(state: State, blows: tuple[Blow, ...], dead: list[str]) -> str:
    down = names_of(state, (b.target for b in blows if b.fell and b.target not in dead))
    hit = names_of(state, (blow.target for blow in blows if blow.swing and blow.landed))
    died = f"{names_of(state, dead)} dead" if dead else ""
    defended = (f"{state.name(b.target)} takes {b.taken}" for b in blows if b.defended != b.scaled)
    told = dotted(died, down and f"{down} down", _halved(state, blows), *defended)
    return told or (hit and f"{hit} hit")


def _halved(state: State, blows: tuple[Blow, ...]) -> str:
    """Return `half for Vex`, or `1 hit halved for Vex` if others of the row's hit them in full."""
    halved = [blow.target for blow in blows if blow.scale == "half" and blow.landed]
    is_partial = any(b.landed and b.scale != "half" and b.target in halved for b in blows)
    how = f"{counted(len(halved), 'hit')} halved" if is_partial else "half"
    return f"{how} for {names_of(state, halved)}" if halved else ""


def _volley(blows: tuple[Blow, ...]) -> str:
    landed = [blow for blow in blows if blow.landed]
    if not landed:
        return "All miss"
    is_told = all(blow.rolled is not None for blow in landed)
    damage = f", for {sum(blow.taken for blow in landed)}" if is_told else ""
    critical = sum(blow.critical for blow in landed)
    return f"{len(landed)} of {len(blows)} hit{f' ({critical} critical)' * bool(critical)}{damage}"


def attacker_name(state: State, swing: Swing) -> str:
    """Return who attacked. A page's heading may be a secret, so its attack goes by no name."""
    return "A hazard" if swing.attacker == GM else state.name(swing.attacker)


def blow_title(state: State, blow: Blow) -> str:
    """Return whose blow it is, for a row of several."""
    target = state.name(blow.target)
    return f"{attacker_name(state, blow.swing)}, at {target}" if blow.swing else target


def _line(state: State, blow: Blow, heals: bool) -> str:
    return f"{blow_title(state, blow)}: {dotted(blow_working(blow), blow_outcome(blow, heals))}"


def _marks(state: State, row: Row) -> Iterator[str]:
    targets = {blow.target for blow in blows_of(row)}
    for mark, bearers in marks_in(row):
        names = "" if set(bearers) == targets else f": {listed(map(state.name, bearers))}"
        yield condition_words(state, mark.condition) + names
