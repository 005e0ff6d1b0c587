"""This module reads a block's attacks: from a sentence under Actions, or from a list in a field."""

import re
from dataclasses import dataclass

from gmscreen.binder.monsters.values import DICE, tidy_dice
from gmscreen.text import MAX_NAME, capitalised

_SIGNED = r"([-+] ?[0-9]{1,2})(?![0-9d])"
_TO_HIT = re.compile(
    rf"\bAttack(?: Roll)? ?: ?{_SIGNED}|(?<![\w)]){_SIGNED} to hit(?! with)|^{_SIGNED}",
    re.IGNORECASE,
)
OTHER_BONUS = re.compile(rf"\({_SIGNED} to hit with (?P<spell>[A-Za-z ]{{1,30}})\)")
_IS_ATTACK = re.compile(r"(?:Melee|Ranged)[A-Za-z ]{0,30} Attack(?: Roll)? ?:")
_IS_RANGED = re.compile(r"(?:\([^()]*\)\.? )?Ranged")
_MODIFIES = re.compile(r" (?:and|against|when|while|if|in|for|vs|to(?! hit)|circumstance|status)\b")
_AMOUNT = (
    rf"(?:(?:[0-9]{{1,3}} ?)?\( ?(?P<inside>{DICE}) ?\)|(?P<bare>{DICE})(?: \({DICE}\))?"
    r"|(?P<flat>[0-9]{1,3})(?: \([0-9] ?[-+] ?[0-9]\))?)(?!\w| ?[-+×*/(] ?[0-9(]| ?[-+] ?[A-Z])"
)
_KINDS = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder|electricity|mental|negative|positive|sonic|spirit|vitality|void"
)
_KIND = rf"(?: (?!persistent|plus|splash)[A-Za-z,]+){{0,4}}? damage| (?:{_KINDS})\b"
_DAMAGE = re.compile(rf"{_AMOUNT}(?P<kind>{_KIND})?", re.IGNORECASE)
_AMOUNT_FIRST = re.compile(_AMOUNT)
_AFTER_HIT = re.compile(r"\bHit ?: ?(?:[A-Za-z ]{0,30} takes? )?")
_FIRST_DICE = re.compile(r"(?:[0-9]{1,3} ?)?\(?[0-9]{0,3}d[0-9]|[0-9]{1,3} (?:\w+ damage|\([0-9])")
_OTHER_GRIP = re.compile(r",? or [^.]{1,70}? two hands(?: to make a melee attack)?")
_MORE = re.compile(r",? (?:plus|and) ")
_CONDITION = re.compile(r",? (?:if|when|while|against|to|on|per|for|at|in)\b")
_LISTED = re.compile(
    r"""(?: (?P<count>[0-9]{1,2}) (?:[ ]?[x×][ ]?|[ ]) )?
    (?P<name> (?:\+[1-5][ ])? [^\W\d][^()+]{0,60}? )?
    (?: [ ]?[x×][ ]?[0-9] )?                             # the count, if it comes last
    (?: [ ]?\( (?![^()]*[0-9]d[0-9]|d?[0-9]) [^()]* \) )?  # a range
    (?: (?:^|[ ]) (?P<bonus>[-+][ ]?[0-9]{1,2}) (?![0-9d]) (?:/[-+][0-9]+)* (?:[ ][a-z ]+)? )?
    (?: [ ]?\( (?P<brackets>[^()]*) \).* | [ ](?P<after>[0-9]*d[0-9].*) | \.?$ )""",
    re.VERBOSE,
)
_DAMAGE_APART = re.compile(r"([-+][0-9]{1,2})(?: to hit)?, (?=[0-9]{0,2}d[0-9])")
_COUNT_RANGE = re.compile(r"\b[0-9]{1,2} (?:to|or) (?=[0-9]{1,2} [^\W\d]|[0-9]{1,2} ×)")
_RIDER = re.compile(r"(?<=[a-z]) ?\+ ?[a-z][a-z ]*$")
"""This matches what comes with a hit, as in `1 bite + poison`."""
_AND_ANOTHER = re.compile(r"(?<=[a-z]) \+ (?=[0-9] (?!melee|ranged|missile|to hit)[a-z])")
_BY_WEAPON = re.compile(r"(?:by )?weapon\b", re.IGNORECASE)
_STRIKE = re.compile(
    rf"(?P<name>(?:\+[1-5] )?[^\W\d][^()\[\]+]{{0,60}}?)(?: \([^()]*\))? {_SIGNED}"
)
_ACTION_COST = re.compile(
    r"^(?:\[[^\[\]]{1,20}\]|pf2:\w|[123] |[^\w+]|(?:single|one|two|three)[- ]actions?)*",
    re.IGNORECASE,
)
_NEXT_EFFECT = re.compile(r",? (?:plus|and) |, (?=[0-9])|(?<=[a-z]) (?=[0-9][-+0-9d ]* [a-z]+)")
_OF_EVERY_HIT = re.compile(
    rf"(?:(?: (?:{_KINDS}|precision|untyped)\b(?:,? or|,)?)+(?: damage)?| (?:energy )?damage)"
    r"(?:, (?!(?:or|if|but|when|unless|on)\b)[^,]+)*",
    re.IGNORECASE,
)
_LASTING = re.compile(r"(?: \w+)? (?:persistent|bleed)\b", re.IGNORECASE)


@dataclass(frozen=True)
class MonsterAttack:
    name: str
    bonus: int | None
    """None where the block prints none, which makes it a roll of damage alone."""
    damage: str | None
    """Dice or a number. It is empty if a hit deals none, and None if it couldn't be read."""
    is_agile: bool = False
    deadly: str = ""
    is_ranged: bool = False


def attack_in_sentence(name: str, text: str) -> MonsterAttack | None:
    """Read `Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage.`"""
    to_hit = _TO_HIT.search(text, 0, 60)
    late = [] if to_hit else list(_IS_ATTACK.finditer(text, 1))
    if len(late) == 1 and late[0].start() < len(text[:400].partition("\n")[0]):
        return attack_in_sentence(name, text[late[0].start() :])
    if not name or not (to_hit or _IS_ATTACK.match(text)):
        return None
    rest = text[to_hit.end() if to_hit else 0 :][:600]
    if labelled := _AFTER_HIT.search(rest):
        is_given = _FIRST_DICE.match(rest, labelled.end())
        damage = _damage_at(rest, labelled.end()) or (None if is_given else "")
    else:
        first = _FIRST_DICE.search(rest)
        before = re.sub(r"\([^()]*\)", "", rest[: first.start()]) if first else ""
        is_of_the_hit = not re.search(r"DC|\b(?:must|plus|if)\b", before)
        damage = _damage_at(rest, first.start()) or None if first and is_of_the_hit else ""
    bonus = _signed(next(filter(None, to_hit.groups()))) if to_hit else None
    if to_hit and not (to_hit[1] or labelled or _IS_ATTACK.search(text, 0, 60)):
        # A trait such as `+2 to hit humans` changes other attacks, and is none of its own.
        is_aimed = to_hit[2] and (damage is None or re.match(r"\)|,? (?:reach|range)", rest))
        if _MODIFIES.match(rest) or not (damage or is_aimed):
            return None
    return MonsterAttack(_attack_name(name), bonus, damage, is_ranged=bool(_IS_RANGED.match(text)))


def attack_with_spell(text: str) -> MonsterAttack | None:
    """Read the second attack in `+2 to hit (+4 to hit with shillelagh)`, if its damage is given."""
    if not (other := OTHER_BONUS.search(text, 0, 120)):
        return None
    hit = re.search(rf"\(({DICE})\) \w+ damage with {other['spell']}", text[:600])
    name, bonus = _attack_name(other["spell"]), _signed(other[1])
    return MonsterAttack(name, bonus, tidy_dice(hit[1])) if hit else None


def _damage_at(text: str, place: int) -> str:
    """Add up the damage that every hit deals, but none that comes with an `if`."""
    found = _DAMAGE.match(text, place)
    if not found or (found["flat"] and not found["kind"]):
        return ""
    parts = [found]
    while True:
        grip = _OTHER_GRIP.match(text, parts[-1].end())
        more = _MORE.match(text, grip.end() if grip else parts[-1].end())
        found = _DAMAGE.match(text, more.end()) if more else None
        if not found or not found["kind"] or _CONDITION.match(text, found.end()):
            return "+".join(tidy_dice(p["inside"] or p["bare"] or p["flat"]) for p in parts)
        parts.append(found)


def strike(value: str, damage: str) -> MonsterAttack | None:
    """Read Pathfinder's `jaws +10 (agile)`, with the damage that follows under its own label."""
    found = _STRIKE.match(_ACTION_COST.sub("", value))
    if not found:
        return None
    is_agile = bool(re.search(r"\bagile\b", value, re.IGNORECASE))
    dice = _strike_damage(damage)
    trait = re.search(r"\b(?:deadly|(fatal))[- <]*1?([2-9]?d(?:[468]|1[02]))\b", value.lower())
    deadly = f"{'fatal-' if trait[1] else ''}{trait[2]}" if trait else ""
    return MonsterAttack(_attack_name(found["name"]), _signed(found[2]), dice, is_agile, deadly)


def _strike_damage(text: str) -> str | None:
    """Add up `1d8+6 piercing plus Grab and 1d6 fire`.

    Persistent damage comes later, and some depends on the target, so neither is in the sum.
    """
    sentence = re.split(r"[.;](?: |$)", re.sub(r" ?\([^()]*\)", "", text[:600]))[0]
    parts = []
    for place, effect in enumerate(_NEXT_EFFECT.split(sentence)):
        found = _AMOUNT_FIRST.match(effect)
        if not found and not place and effect[:1].isdigit():
            return None
        rest = effect[found.end() :] if found else effect
        is_plain = _OF_EVERY_HIT.fullmatch(rest)
        if found and (is_plain or not (place or _LASTING.match(rest))):
            parts.append(tidy_dice(found["bare"] or found["flat"]))
        if (len(rest.split()) > 4 and not is_plain) or rest.endswith(" or"):
            break  # What follows belongs to a clause or a choice.
    return "+".join(parts)


def listed_attacks(value: str, damage: str, bonus: int | None) -> list[MonsterAttack]:
    """Read `2 × claw (1d4), 1 × bite (1d8)` or `1 club +1 (1d4) or 1 spell +2`.

    `damage` is a field of its own, if the block has one, and `bonus` is one for all its attacks.
    """
    value = _COUNT_RANGE.sub("", _DAMAGE_APART.sub(r"\1 ", value.removeprefix("[one-action] ")))
    pieces = _pieces(_AND_ANOTHER.sub(", ", value))
    entries = list(filter(None, (_LISTED.match(_RIDER.sub("", piece)) for piece in pieces)))
    apart = _damage_for_each(entries, damage)
    attacks = []
    for entry, own in zip(entries, apart, strict=True):
        written = entry["brackets"] or entry["after"] or own
        dice = _leading_damage(written) or (None if re.match("d?[0-9]", written) else "")
        to_hit = _signed(entry["bonus"]) if entry["bonus"] else bonus
        if dice != "" or entry["bonus"]:
            attacks.append(MonsterAttack(_attack_name(entry["name"] or "Attack"), to_hit, dice))
    return attacks


def _pieces(value: str) -> list[str]:
    pieces, start, depth = [], 0, 0
    value = re.sub(r"[\[\]]", "", value[:600])
    for found in re.finditer(
        r"[()]|[,;]|/(?![-+])| (?:or|and|&) |(?<=\)) ?\+(?! ?[0-9]+\b(?! ?[x×]))", value
    ):
        if found[0] in "()":
            depth = depth + 1 if found[0] == "(" else max(0, depth - 1)
        elif not depth:
            pieces.append(value[start : found.start()])
            start = found.end()
    pieces = [piece.strip().removeprefix("or ") for piece in (*pieces, value[start:])]
    return [f"{piece} Attack" if piece.isdecimal() else piece for piece in pieces if piece]


def _damage_for_each(entries: list[re.Match[str]], damage: str) -> list[str]:
    """Match `2 claws, 1 bite` with `1d4, 1d8` or `1d4/1d4/1d8`, but only if they come out even."""
    pieces = _pieces(damage)
    printed = [piece for piece in pieces if not _BY_WEAPON.match(piece)]
    if named := _damage_by_name(entries, printed):
        return named
    if len(pieces) != len(entries):
        pieces = printed
    counts = [int(entry["count"] or 1) for entry in entries]
    if len(pieces) == len(entries):
        return pieces
    if len(pieces) == sum(counts) and all(counts):
        firsts = [sum(counts[:place]) for place in range(len(counts))]
        if all(len(set(pieces[at : at + n])) == 1 for at, n in zip(firsts, counts, strict=True)):
            return [pieces[at] for at in firsts]
    return [""] * len(entries)


def _damage_by_name(entries: list[re.Match[str]], pieces: list[str]) -> list[str]:
    """Match `2 claws, 1 bite` with `1d8 bite, 1d4 claw`, if each name has one damage."""
    names = [(entry["name"] or "?").casefold().split()[-1].removesuffix("s") for entry in entries]
    fitting = [[piece for piece in pieces if f" {name}" in piece.casefold()] for name in names]
    return [own[0] for own in fitting] if all(len(own) == 1 for own in fitting) else []


def _leading_damage(text: str) -> str:
    # Where a line gives `d6+d6`, both are thrown and only the higher counts.
    if twins := re.match(r"d([0-9]{1,2}) ?\+ ?d([0-9]{1,2})\b", text):
        return f"2d{twins[1]}kh1" if twins[1] == twins[2] else ""
    text = re.sub(r" ?\+ ?[0-9]+ (?:point|level)s? .*", "", text)  # A drain is no damage.
    found = re.match(
        rf"(?>{DICE})(?!\w| ?[-+×*] ?[0-9]| / [0-9]+d| per (?:HD|level|hit))"
        r"|[0-9]{1,3}(?=(?: ?hp)?(?:$| ?\+ [a-z]| plus [a-z])| Attack$)",
        text,
    )
    return tidy_dice(found[0]) if found else ""


def _attack_name(name: str) -> str:
    return capitalised(re.sub(r" ?\([^()]*\)", "", name).strip(" .:") or "Attack")[:MAX_NAME]


def _signed(written: str) -> int:
    return int(written.replace(" ", ""))
