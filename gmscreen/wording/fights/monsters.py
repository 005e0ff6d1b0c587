"""This module sums a monster up in a few words, and writes a foe out as a stat block."""

from collections.abc import Iterable, Iterator

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.binder.writing import literal
from gmscreen.campaign.fights.state import Attack
from gmscreen.play.fights.actions import Newcomers, Traits
from gmscreen.play.fights.details import ATTRIBUTES, SAVES
from gmscreen.play.fights.experience import XpSum
from gmscreen.rules.health import AC
from gmscreen.text import capitalised, dotted, listed


def monster_summary(found: FoundMonster) -> str:
    """Return `AC 15 · HP 7 · CR 1/4`, and whatever of the block couldn't be read."""
    monster = found.monster
    challenge = monster.challenge
    choices = listed((one[0] for one in monster.ac_choices), "or")
    vitals = _vitals(None if choices else monster.ac, monster.hp or monster.hit_dice)
    unread = [what for what in monster.unread if not (choices and what == "AC")]
    return dotted(
        unread_words(unread), choices and f"AC {choices}", vitals, challenge and f"CR {challenge}"
    )


def traits_summary(traits: Traits) -> str:
    return _vitals(dict(traits.numbers).get(AC.key), traits.hit_points)


def differences_from(book: Traits, own: Traits) -> str:
    """Return how a foe differs from its stat block: `AC 16 (book: 11) · your attacks`."""
    printed, given = _comparable(book), _comparable(own)
    changed = (what for what in given if (given[what] or None) != (printed[what] or None))
    return dotted(*(_difference(what, given[what], printed[what]) for what in changed))


def _difference(what: str, given: object, printed: object) -> str:
    if not given:
        return f"no {what}"
    if what not in ("AC", "HP", "XP"):
        return f"your {what}"
    return f"{what} {given} (book: {printed})" if printed else f"your {what} of {given}"


def _comparable(traits: Traits) -> dict[str, object]:
    details = dict(traits.details)
    return {
        "AC": dict(traits.numbers).get(AC.key),
        "HP": traits.hit_points,
        "XP": details.get("xp"),
        "attacks": traits.attacks,
        "bonuses": (traits.bonus or 0, dict(traits.bonuses)),
        "resistances": str(details.get("defences") or "").split(),
        "remark": details.get("remark"),
    }


def _vitals(ac: int | None, points: int | str | None) -> str:
    return dotted("" if ac is None else f"AC {ac}", f"HP {points}" if points else "")


def foes_words(groups: Iterable[Newcomers]) -> str:
    return ", ".join(one.kind if one.count == 1 else f"{one.kind} ×{one.count}" for one in groups)


def xp_words(xp: XpSum) -> str:
    """Return `50 XP, not counting Ogre`, or nothing if there is no sum."""
    but = f", not counting {listed(xp.uncounted)}" if xp.uncounted else ""
    return f"{xp.total:,} XP{but}" if xp.total else ""


def unread_words(unread: list[str]) -> str:
    return f"Not read: {listed(unread)}" if unread else ""


def as_stat_block(name: str, traits: Traits) -> str:
    """Return Markdown that reads back as a monster with these traits."""
    fields = "  \n".join(f"**{label}** {value}" for label, value in _fields(traits) if value)
    bonuses = dict(traits.bonuses)
    attributes = [f"{word.title()} {bonuses[word]:+}" for word in ATTRIBUTES if word in bonuses]
    attacks = "  \n".join(map(_attack, traits.attacks or ()))
    remark = literal(str(dict(traits.details).get("remark") or ""))
    parts = (f"## {literal(capitalised(name))}", fields, ", ".join(attributes), attacks, remark)
    return "\n\n".join(filter(None, parts)) + "\n"


def _fields(traits: Traits) -> Iterator[tuple[str, object]]:
    ac, details = dict(traits.numbers).get(AC.key), dict(traits.details)
    yield ("Armor", "0") if ac is None else ("Armor Class", str(ac))
    yield "Hit Points", traits.hit_points
    yield "Initiative", f"{traits.bonus or 0:+}"
    bonuses = {word: f"{bonus:+}" for word, bonus in traits.bonuses if bonus is not None}
    saves = [word for word in bonuses if word in SAVES or word.startswith("save.")]
    skills = [word for word in bonuses if word not in (*saves, *ATTRIBUTES)]
    for label, words in (("Saving Throws", saves), ("Skills", skills)):
        names = (word.removeprefix("save.").replace("-", " ").title() for word in words)
        yield label, ", ".join(f"{n} {bonuses[word]}" for n, word in zip(names, words, strict=True))
    yield "Defences", literal(str(details.get("defences") or ""))
    yield "XP", details.get("xp")


def _attack(attack: Attack) -> str:
    if attack.bonus is None:
        return f"**Attack** {literal(attack.name)}, **Damage** {attack.damage}"
    traits = filter(None, ("agile" * attack.agile, attack.deadly_trait.replace("-", " ")))
    marks = f" ({', '.join(traits)})".removesuffix(" ()")
    return f"**Strike** {literal(attack.name)} {attack.bonus:+}{marks}, **Damage** {attack.damage}"
