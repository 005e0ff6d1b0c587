"""This module defines a monster: the fields, traits and actions of its stat block,
and the numbers in them.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from gmscreen.binder.monsters import values
from gmscreen.binder.monsters.ability_names import ability_name, may_begin_ability
from gmscreen.binder.monsters.attacks import (
    MonsterAttack,
    attack_in_sentence,
    attack_with_spell,
    listed_attacks,
    strike,
)
from gmscreen.binder.monsters.constrict import with_constrict_spelled_out
from gmscreen.binder.monsters.finding import StatBlock, is_section
from gmscreen.binder.monsters.labels import Pair, field_of, is_label, pairs_in
from gmscreen.binder.monsters.lines import Line, is_grid, is_size_and_kind, title_at_start
from gmscreen.binder.monsters.ranked_spells import HEADING, RANK_LABEL, split_at_ranks
from gmscreen.binder.monsters.spells import SpellList, split_at_lists
from gmscreen.text import folded

_ATTACK_FIELDS = ("attacks", "strike", "damage")
_TRAITS = re.compile(r"[A-Z][A-Za-z]*(?: [A-Z][A-Za-z]*){0,9}")
_STEALTH = re.compile(r"Stealth:? ([-+][0-9]{1,2})\b")
_UNREAD_STRIKE = re.compile(r"\b(?:Melee|Ranged) [^.]{1,80} \+[0-9][^.]{0,150}\bDamage [0-9]")
_SURELY_A_FIELD = re.compile(
    r"AC [0-9]+(?:$|\b.*; Fort)|Speed [0-9]+ feet(?:$|[,;] \w+ [0-9])|(?:Melee|Ranged) .* \+[0-9]"
)
_PATHFINDER_DEFENCES = ("Immunities", "Weaknesses", "Resistances")
_RUN_ON = re.compile(r"[a-z0-9] [A-Z][a-z]+ .*(?:\.|actions?\])")
"""An ability's name and words, within a list of kinds of damage."""
_UNFINISHED = re.compile(r"\b(?:plus|and|or|Improved)$")
_ACTION_COST = re.compile(r" \[(?:(?:one|two|three|free)[- ]actions?|reaction)\]", re.IGNORECASE)
_CASTER = re.compile(r" (?:DC [0-9]|\(?[1-3] Focus)")
_CLAUSE = re.compile(
    r"Requirements?|Trigger|Effect|Frequency|Onset|(?:Saving )?Throw|(?:Maximum )?Duration"
    r"|(?:Stage ?)?[1-9]|(?:Critical )?(?:Success|Failure)"
)
"""A narrow column may break the line in the middle of such a label."""


@dataclass(frozen=True)
class Passage:
    """This is a trait, an action or a paragraph. One that has only a name heads a section."""

    name: str
    text: str = ""
    attacks: tuple[MonsterAttack, ...] = ()

    @property
    def bare_name(self) -> str:
        """Return `Fire Breath` for `Fire Breath (Recharge 5–6)`."""
        return self.name.partition(" (")[0]

    @property
    def is_strike(self) -> bool:
        return field_of(self.name) == "strike"

    @property
    def has_ranks(self) -> bool:
        """Say whether it opens as Pathfinder's lists of spells do."""
        return bool(HEADING.match(self.name) or re.match("DC [0-9]+, attack", self.text))

    def with_spell_lists(self) -> list[str | SpellList]:
        """Return its words, parted around each list of spells that they hold."""
        if self.has_ranks:
            ranked = list(split_at_ranks(self.name, self.text))
            if any(isinstance(part, SpellList) for part in ranked):
                return ranked
        # A list whose label is in bold has been read as a trait of that name.
        whole = f"{self.name}: {self.text}".replace(": (", " (", 1)
        is_list = isinstance(next(split_at_lists(whole)), SpellList)
        return list(split_at_lists(whole if is_list else self.text))


@dataclass(frozen=True)
class Parts:
    kind: str
    pairs: list[Pair]
    grid: str
    passages: list[Passage]


_PART = re.compile(r"\b((?:[A-Z][a-z][\w-]* ){0,2}[A-Z][a-z][\w-]*) HP ([1-9][0-9]{0,3})\b")


class Monster:
    """Only its name is known at first. The rest is read when it is asked for."""

    def __init__(self, block: StatBlock) -> None:
        self.name, self.line, self._lines, self.rank = block

    def renamed(self, name: str) -> "Monster":
        return Monster(StatBlock(name, self.line, self._lines, self.rank))

    @cached_property
    def _parts(self) -> Parts:
        return _sorted_out(self._lines, self.rank.startswith(("Creature", "Hazard")))

    @property
    def kind(self) -> str:
        """Return the line under its name, such as `Small humanoid, neutral evil`."""
        return self._parts.kind

    @property
    def grid(self) -> str:
        """Return the words and numbers of its table of attributes."""
        return self._parts.grid

    @property
    def fields(self) -> list[Pair]:
        """Return the labelled values, but not the attacks, which are among the passages."""
        return [pair for pair in self._parts.pairs if pair.field not in _ATTACK_FIELDS]

    def value(self, field: str) -> str:
        return next((pair.value for pair in self._parts.pairs if pair.field == field), "")

    @cached_property
    def ac(self) -> int | None:
        return None if values.depends_on_form(self.value("ac")) else self._first_ac

    @property
    def ac_choices(self) -> list[re.Match[str]]:
        """Return each number in the words of its AC, if they give several that are ascending."""
        found = values.armour_choices(self.value("ac"))
        return found if found and int(found[0][0]) == self._first_ac else []

    @cached_property
    def _first_ac(self) -> int | None:
        is_old_school = bool(self.value("hd"))
        return values.armour_class(self.value("ac"), bool(self.value("thac0")), is_old_school)

    @cached_property
    def hp(self) -> int | None:
        return values.hit_points(self.value("hp")) or values.points_in_hit_dice(self.value("hd"))

    @cached_property
    def hit_dice(self) -> str:
        return values.dice_in(self.value("hp")) or values.hit_dice(self.value("hd"))

    @cached_property
    def _grid_numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        text = self.grid or self.value("attributes")
        return values.attribute_grid(text, derives=bool(self.value("challenge") or self.kind))

    @property
    def attributes(self) -> dict[str, int]:
        """Return each modifier under its attribute's full name."""
        return self._grid_numbers[0]

    @cached_property
    def saves(self) -> dict[str, int]:
        """Return the saves that the block prints, and none that only follow from an attribute."""
        own = {name: values.bonus(self.value(name)) for name in ("fortitude", "reflex", "will")}
        printed = {name: bonus for name, bonus in own.items() if bonus is not None}
        return self._grid_numbers[1] | values.saves(self.value("saves")) | printed

    @cached_property
    def skills(self) -> dict[str, int]:
        perception = values.bonus(self.value("perception"))
        own = {} if perception is None else {"perception": perception}
        return own | values.skills(self.value("skills"))

    @property
    def initiative(self) -> int | None:
        """Return the printed bonus, or else Pathfinder's Perception, or else Dexterity.

        A hazard rolls its Stealth.
        """
        if self.rank.startswith("Hazard"):
            found = filter(None, (_STEALTH.match(line.text) for line in self._lines))
            return next((int(stealth[1]) for stealth in found), None)
        printed = (values.bonus(self.value(field)) for field in ("initiative", "perception"))
        return next((b for b in printed if b is not None), self.attributes.get("dexterity"))

    @property
    def challenge(self) -> str:
        """Return its challenge rating, such as `1/4`, from its field or from beside its name."""
        beside = self.rank[3:] if self.rank.upper().startswith("CR ") else ""
        return values.rating(self.value("challenge") or beside)

    @property
    def xp(self) -> int | None:
        for pair in self._parts.pairs:
            text = f"{pair.label} {pair.value}"
            if pair.field == "challenge" and pair.label.casefold().endswith("/xp"):
                text = f"XP {pair.value.rpartition('/')[2]}"
            if pair.field in ("xp", "challenge") and (xp := values.experience(text)) is not None:
                return xp
        return None

    @cached_property
    def passages(self) -> list[Passage]:
        return _named_apart([*self._attack_fields(), *self._parts.passages])

    @cached_property
    def attacks(self) -> list[MonsterAttack]:
        return [attack for passage in self.passages for attack in passage.attacks]

    @property
    def parts(self) -> dict[str, int]:
        """Return the hit points of each part, for a hazard that has none as a whole."""
        if self.hp is not None or not self.rank.startswith("Hazard"):
            return {}
        fields = (f"{pair.label} {pair.value}" for pair in self.fields)
        lines = (*fields, *(f"{one.name} {one.text}" for one in self.passages))
        return {name: int(points) for line in lines for name, points in _PART.findall(line)}

    @property
    def unread(self) -> list[str]:
        """Return what the block seems to give, but not in a way that can be read for certain."""
        missed = ["AC"] if self.ac is None and self.value("ac") else []
        has_none = self.rank.startswith("Hazard") and (self.parts or not self.value("ac"))
        missed += ["hit points"] if self.hp is None and not (self.hit_dice or has_none) else []
        # The tersest lines put an attack's dice after the armour, under no label.
        is_unlabelled = not self.attacks and values.dice_in(self.value("ac"))
        missed += ["attacks"] if is_unlabelled or _is_mixed(self.passages) else []
        for passage in self.passages:
            is_field = field_of(passage.name) in _ATTACK_FIELDS
            is_lost = not self.attacks and _UNREAD_STRIKE.search(f"{passage.name} {passage.text}")
            if is_lost or (is_field and not passage.attacks and re.search("[0-9]", passage.text)):
                missed.append("attacks")
        if self.rank.startswith(("Creature", "Hazard")):
            defences = (pair for pair in self.fields if pair.label in _PATHFINDER_DEFENCES)
            missed += [pair.label.lower() for pair in defences if _RUN_ON.search(pair.value)]
        missed += [f"{attack.name} damage" for attack in self.attacks if attack.damage is None]
        return list(dict.fromkeys(missed))

    def _attack_fields(self) -> list[Passage]:
        pairs, passages = self._parts.pairs, []
        bonus = values.bonus(self.value("to hit"))
        bonus = values.bonus_in_thac0(self.value("thac0")) if bonus is None else bonus
        for pair, after in zip(pairs, [*pairs[1:], None], strict=False):
            if pair.field not in ("attacks", "strike"):
                continue
            damage = after.value if after and after.field == "damage" else ""
            is_strike = pair.field == "strike" and (damage or " Effect " in pair.value)
            if is_strike and (one := strike(pair.value, damage)):
                attacks = [one]
            else:
                attacks = listed_attacks(pair.value, damage, bonus)
            text = f"{pair.value}, {after.label} {damage}" if after and damage else pair.value
            passages.append(Passage(pair.label or "Attacks", text, tuple(attacks)))
        return passages


def _sorted_out(lines: list[Line], is_pathfinder: bool) -> Parts:
    kind, grid, in_section = "", [], False
    pairs: list[Pair] = []
    passages: list[Passage] = []
    above: Line | None = None
    is_in_field = False
    lacks_bold = is_pathfinder and not any(line.bold for line in lines)
    for line in lines:
        if line.is_footer:
            continue
        was_in_field, is_in_field = is_in_field, False
        may_be_ability = lacks_bold and _may_begin_entry(line, above, was_in_field)
        name = ability_name(line.text) if may_be_ability else ""
        name = name or _name_of(line, above, was_in_field)
        if is_pathfinder and passages and not was_in_field and _is_clause(line, passages[-1]):
            passages[-1] = _continued(passages[-1], line)
        elif is_section(line):
            passages.append(Passage(line.text.rstrip(":").capitalize()))
            in_section = bool(pairs) and "action" in folded(line.text)
        elif is_grid(line.text) and not in_section:
            grid.append(line.text)
        elif line.has_pairs and not in_section and not _is_mid_sentence(line, above, passages):
            pairs += pairs_in(line.text)
            is_in_field = True
        elif not pairs and not kind and is_size_and_kind(line.text):
            kind = line.text
        elif is_pathfinder and not (pairs or passages) and _TRAITS.fullmatch(line.text):
            kind = f"{kind} {line.text}".strip()
        elif name:
            # A space tells a name whose words are on the next line from a section's heading.
            text = line.text[len(name) :].lstrip(" .:") or " "
            passages.append(Passage(name.rstrip(" .:"), text))
        elif may_be_ability and not was_in_field and may_begin_ability(line.text):
            passages.append(Passage("", line.text))
        elif was_in_field and above and _is_wrapped_field(line, above, pairs[-1]):
            last = pairs.pop()
            pairs += pairs_in(f"{last.label} {last.value} {line.text}")
            is_in_field = True
        elif passages and passages[-1].text and not was_in_field:
            passages[-1] = _continued(passages[-1], line)
        else:
            passages.append(Passage("", line.text))
        above = line
    if is_pathfinder:
        passages = [replace(p, text=with_constrict_spelled_out(p.name, p.text)) for p in passages]
    if not _is_mixed(passages):
        passages = [_with_attack(passage) for passage in passages]
    return Parts(kind, pairs, " ".join(grid), passages)


def _may_begin_entry(line: Line, above: Line | None, follows_field: bool) -> bool:
    """Say whether the line above may be whole: a field, a sentence, or a cost and its DC."""
    if not above or _UNFINISHED.search(above.text):
        return False
    return line.is_apart or follows_field or not above.text[-1].isalpha()


def _is_clause(line: Line, ability: Passage) -> bool:
    """Pathfinder prints the parts of an ability in bold, just as it prints the ability's name."""
    if not (ability.name and ability.text):
        return False
    if ability.has_ranks and RANK_LABEL.match(line.text):
        return True
    return bool(_CLAUSE.fullmatch(line.bold.rstrip(":"))) or line.text.startswith("Saving Throw DC")


def _continued(passage: Passage, line: Line) -> Passage:
    between = "\n" if line.is_apart else " "
    return replace(passage, text=(passage.text + between + line.text).lstrip())


def _is_mixed(passages: list[Passage]) -> bool:
    """Two lists of actions mean that a PDF's columns have run two monsters together."""
    return passages.count(Passage("Actions")) > 1


def _is_wrapped_field(line: Line, above: Line, field: Pair) -> bool:
    """After a strike's damage, a capital begins the next ability, unless it follows `plus`."""
    if field.field == "damage" and line.text[:1].isupper() and not _UNFINISHED.search(above.text):
        return False
    if field.label in _PATHFINDER_DEFENCES and field.value.islower() and line.text[:1].isupper():
        return False
    return (
        not line.is_apart and len(above.text) > 35 and bool(field.label) and len(field.value) < 500
    )


def _is_mid_sentence(line: Line, above: Line | None, passages: list[Passage]) -> bool:
    """A wrapped line of a trait may happen to start with a label, as `Speed is 0` does."""
    if line.is_apart or line.bold or not above or not passages or above.has_pairs:
        return False
    if _SURELY_A_FIELD.match(line.text):
        return False
    return passages[-1].text.endswith(above.text[-10:]) and above.text[-1].islower()


def _name_of(line: Line, above: Line | None, follows_field: bool) -> str:
    """Return the name with which a trait or an action starts: in bold, or in title case."""
    if line.bold and line.text.startswith(line.bold) and line.bold.rstrip(":") != "Hit":
        usage = re.match(r" ?\([^()]{1,60}\)(?=[.:])", line.text[len(line.bold) :])
        return line.bold + (usage[0] if usage else "")
    if (spells := HEADING.match(line.text)) and _CASTER.match(line.text, spells.end()):
        return spells[0]
    name = title_at_start(line.text)
    rest = line.text[len(name) :]
    if _ACTION_COST.match(rest) and not is_label(name):
        return name
    is_wrapped = above and not line.is_apart and not follows_field and above.text[-1] not in ".!)”"
    if is_wrapped and above and not is_section(above) and not is_grid(above.text):
        return ""
    is_clause = re.match(r"Hit\b|Failure|Success|Trigger|Response|DC |\w+ Saving Throw", name)
    return name if re.match(r"[.:] | [-+][0-9]", rest) and not is_clause else ""


def _with_attack(passage: Passage) -> Passage:
    text = passage.text.strip() or passage.text
    attack = attack_in_sentence(passage.name, text)
    attacks = (attack, attack_with_spell(text)) if attack else ()
    return Passage(passage.name, text, tuple(filter(None, attacks)))


def _named_apart(passages: list[Passage]) -> list[Passage]:
    """Number an attack whose name is taken, as when a spear is both thrust and thrown."""
    taken: Counter[str] = Counter()

    def numbered(attack: MonsterAttack) -> MonsterAttack:
        taken[folded(attack.name)] += 1
        count = taken[folded(attack.name)]
        return attack if count == 1 else replace(attack, name=f"{attack.name} {count}")

    return [replace(p, attacks=tuple(map(numbered, p.attacks))) for p in passages]
