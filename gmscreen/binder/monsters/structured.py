"""This module writes monsters that come as YAML or JSON in the Markdown of any other stat block."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from gmscreen.binder.monsters.labels import field_of
from gmscreen.binder.monsters.values import ATTRIBUTES, modifier_of
from gmscreen.text import capitalised

_FIELDS = {
    "Armor Class": "armorclass ac armourclass",
    "Armor": "armor armour",
    "Hit Points": "health hp hitpoints",
    "Hit Dice": "hitpointsroll hitdice hd",
    "Initiative": "initiative initiativebonus",
    "Speed": "speed mv move movement",
    "Attacks": "atk att attack",
    "Damage": "damage",
    "THAC0": "thac0 thaco",
    "Saving Throws": "saves savingthrows",
    "Skills": "skills skillsaves skillbonuses",
    "Damage Vulnerabilities": "damagevulnerabilities vulnerabilities",
    "Damage Resistances": "damageresistances resistances",
    "Damage Immunities": "damageimmunities immunities",
    "Condition Immunities": "conditionimmunities",
    "Senses": "senses",
    "Languages": "languages",
    "Gear": "gear items",
    "Morale": "morale ml",
    "Level": "level lv",
    "Challenge": "challengerating cr challenge",
    "XP": "xp experiencepoints",
}
"""Each label, and the keys that stand for it, without their case or underscores."""
_SECTIONS = {
    "": "perception traits specialabilities abilities attacks abilitiestop abilitiesmid "
    "spellcasting spells abilitiesbot",
    "Actions": "actions",
    "Bonus Actions": "bonusactions",
    "Reactions": "reactions",
    "Legendary Actions": "legendarydesc legendarydescription legendaryactions",
    "Mythic Actions": "mythicactions",
    "Lair Actions": "lairactions",
}
_OTHER_KNOWN = (
    "name size type subtype alignment stats abilitymods description desc acclass armordesc "
    "layout columns forcecolumns columnwidth columnheight statblock dice render bestiary modifier"
)
"""The keys that have a place of their own in the block, and those that only set its look."""
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_UNSHOWN = ("url", "index", "key", "unit")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_STRIKE_NAME = re.compile(r"[*_]*(Melee|Ranged)[*_]*(?: [Ss]trike\b| `pf2:\w`)")
_DEEPEST = 6
_REPEATED_ROLL = re.compile(r"([-+][0-9]{1,2}|\b[0-9]{1,2}d[-+0-9]{1,8}) \((?:1d20)?\1\)")
_CALLOUT = re.compile(r"(?<=<br> )> \[!\w+\] ([^<]*[^< ])")

Record = dict[str, Any]


def monsters_as_markdown(data: object) -> list[str]:
    """Return a block for each monster in a parsed file, which may hold one, a list or a library."""
    return [_written(record) for record in _records(data, _DEEPEST)]


def _records(data: object, depth: int) -> Iterator[Record]:
    data = _unpacked(data)
    if isinstance(data, dict) and _is_monster(record := _with_blank_vitals(data)):
        yield _as_version_1(record)
    elif depth and isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _records(item, depth - 1)


def _with_blank_vitals(data: dict[Any, Any]) -> Record:
    """A fighter whose armour or hit points were left blank is still a monster, and is marked."""
    record, keys = _by_plain_key(data), set(map(_plain_key, data))
    if _first(record, "actions attacks attack") is None:
        return record
    blank = [
        own
        for own in (_FIELDS["Armor Class"].split(), _FIELDS["Hit Points"].split())
        if keys.intersection(own) and not record.keys() & own
    ]
    return record | {own[0]: "?" for own in blank if len(blank) == 1}


def _as_version_1(record: Record) -> Record:
    """Undo the nesting of Open5e's second version, which keeps every kind of action in one list."""
    actions = record.get("actions")
    if "resistancesandimmunities" not in record or not isinstance(actions, list):
        return record
    lists: Record = {"actions": []}
    entries = (_by_plain_key(entry) for entry in actions if isinstance(entry, dict))
    for entry in sorted(entries, key=lambda entry: _words(entry.get("orderinstatblock")).zfill(3)):
        key = f"{_plain_key(entry.get('actiontype'))}s"
        is_known = key in " ".join(_SECTIONS.values()).split()
        lists.setdefault(key if is_known else "actions", []).append(entry)
    defences = record["resistancesandimmunities"]
    worded = _by_plain_key(defences) if isinstance(defences, dict) else {}
    ranges = (f"{sense} {feet} ft." for sense in _SENSES if (feet := record.get(f"{sense}range")))
    flat = {key.removesuffix("display"): worded[key] for key in sorted(worded)}
    return record | lists | flat | {"senses": ", ".join(ranges)}


def _unpacked(value: object) -> Any:
    """Open5e and Improved Initiative keep some JSON inside a string."""
    if isinstance(value, str) and (value[:2] in ('{"', "[{", '["', "[]", "{}") or value == "null"):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _plain_key(key: object) -> str:
    return re.sub(r"_json$|[^a-z0-9]", "", str(key).lower())


def _by_plain_key(data: dict[Any, Any]) -> Record:
    pairs = zip(map(_plain_key, data), map(_unpacked, data.values()), strict=True)
    return {key: value for key, value in pairs if value not in (None, "", [], {})}


def _first(record: Record, keys: str) -> Any:
    return next((record[key] for key in keys.split() if key in record), None)


def _is_monster(record: Record) -> bool:
    has = {label for label, keys in _FIELDS.items() if _first(record, keys) is not None}
    is_named = isinstance(record.get("name"), str | int) and record.get("player") != "player"
    return is_named and bool(has & {"Armor Class", "Armor"} and has & {"Hit Points", "Hit Dice"})


def other_keys(data: dict[object, object]) -> str:
    """Return Markdown for what a block's YAML says besides, so that the page drops no words."""
    known = {*" ".join((*_FIELDS.values(), *_SECTIONS.values(), _OTHER_KNOWN)).split(), *ATTRIBUTES}
    pairs = ((str(key), _words(value)) for key, value in data.items())
    others = [
        f"**{capitalised(key.replace('_', ' '))}** {value}"
        for key, value in pairs
        if value and _plain_key(key) not in known and not key.startswith("trait_")
    ]
    return "\n### Notes\n\n" + "  \n".join(others) + "\n" if others else ""


def _written(record: Record) -> str:
    fields, title = _fields(record), _words(record["name"])
    level = re.fullmatch(r"(Creature |Hazard )?([-–−]?[0-9]{1,2})", fields["Level"])
    if level and (level[1] or "pathfinder 2" in _words(record.get("layout")).casefold()):
        title += f" ({level[1] or 'Creature '}{level[2]})"
        del fields["Level"]
    lines = {label: f"**{label}** {value}" for label, value in fields.items() if value}
    vitals = takewhile(lambda label: label != "Saving Throws", fields)
    above_grid = [lines.pop(label) for label in vitals if fields[label]]
    parts = [f"## {title}", _kind(record), "  \n".join(above_grid), _grid(record)]
    parts += ["  \n".join(lines.values()), *_sections(record)]
    if about := _first(record, "description desc"):
        parts += ["### Description", _words(about)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _kind(record: Record) -> str:
    traits = [key for key in record if re.fullmatch("trait[0-9]+", key)]
    kind = " ".join(filter(None, (_words(record.get(key)) for key in ("size", "type", *traits))))
    kind += f" ({_words(record['subtype'])})" if "subtype" in record else ""
    kind = ", ".join(filter(None, (kind.strip(), _words(record.get("alignment")))))
    return kind and f"*{capitalised(kind)}*"


def _fields(record: Record) -> dict[str, str]:
    """Return each label's value. A file may keep under several keys what a book prints as one."""
    fields = {label: _words(_first(record, keys)) for label, keys in _FIELDS.items()}
    if detail := _words(_first(record, "armordesc armordetail acclass")):
        fields["Armor Class"] += f" ({detail})"
    if fields["Hit Points"] and "d" in fields["Hit Dice"]:
        fields["Hit Points"] += f" ({fields.pop('Hit Dice')})"
    fields["Speed"] = fields["Speed"].removeprefix("walk ")
    if re.fullmatch("[0-9]+", fields["Initiative"]):
        fields["Initiative"] = f"+{fields['Initiative']}"
    # Improved Initiative gives only what is added to Dexterity.
    extra, dexterity = record.get("initiativemodifier"), _scores(record).get("dexterity")
    if extra and isinstance(extra, int) and dexterity:
        fields["Initiative"] = f"{modifier_of(dexterity) + extra:+}"
    fields["Challenge"] = _FRACTIONS.get(fields["Challenge"], fields["Challenge"])
    bonuses = dict(_bonuses(record.get("proficiencies")))
    bonuses |= _bonuses({f"Saving Throw: {name}": record.get(f"{name}save") for name in ATTRIBUTES})
    for label, prefix in (("Saving Throws", "Saving Throw: "), ("Skills", "Skill: ")):
        own = {name[len(prefix) :]: n for name, n in bonuses.items() if name.startswith(prefix)}
        own |= _bonuses(_first(record, _FIELDS[label]))
        if own:
            fields[label] = ", ".join(f"{name.title()} {n:+}" for name, n in own.items())
    return fields


def _bonuses(value: object, depth: int = 2) -> Iterator[tuple[str, int]]:
    """Read `{dex: 2}`, `[{dex: 2}]` and `[{Name: Dex, Modifier: 2}]` alike."""
    if isinstance(value, list) and depth:
        for item in value:
            yield from _bonuses(item, depth - 1)
    elif isinstance(value, dict):
        named = _by_plain_key(value)
        name, number = _first(named, "name proficiency"), _first(named, "modifier value desc")
        for key, bonus in [(_words(name), number)] if name else value.items():
            if re.fullmatch(r"[-+]?[0-9]{1,2}", _words(bonus)):
                yield str(key).replace("_", " "), int(_words(bonus))


def _scores(record: Record) -> dict[str, int]:
    given = _first(record, "stats abilityscores abilitymods abilities attributes")
    if isinstance(given, list) and len(given) == len(ATTRIBUTES):
        given = dict(zip(ATTRIBUTES, given, strict=True))
    named = record | (_by_plain_key(given) if isinstance(given, dict) else {})
    found = {name: _words(_first(named, f"{name} {name[:3]}")) for name in ATTRIBUTES}
    is_whole = all(re.fullmatch(r"[-+]?[0-9]{1,2}", score) for score in found.values())
    return {name: int(score) for name, score in found.items()} if is_whole else {}


def _grid(record: Record) -> str:
    """Six numbers are scores, unless the layout or a negative one shows them to be modifiers."""
    scores = list(_scores(record).values())
    if not scores:
        return ""
    layout = _words(record.get("layout")).casefold()
    are_modifiers = "abilitymods" in record or "shadowdark" in layout or min(scores) < 0
    cells = [f"{n:+}" if are_modifiers else f"{n} ({modifier_of(n):+})" for n in scores]
    rows = ([name[:3].upper() for name in ATTRIBUTES], [":-:"] * len(cells), cells)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _sections(record: Record) -> Iterator[str]:
    for heading, keys in _SECTIONS.items():
        entries = [entry for key in keys.split() for entry in _entries(key, record.get(key))]
        if entries and heading:
            yield f"### {heading}"
        yield from entries


def _entries(key: str, value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield f"**{key.title()}** {_words(value)}" if field_of(key) else _words(value)
    for entry in value if isinstance(value, list) else ():
        if isinstance(entry, list) and entry:
            entry = {"name": entry[0], "desc": entry[1:]}
        named = _by_plain_key(entry) if isinstance(entry, dict) else {}
        name, text = (
            _words(named.get("name")),
            _words(_first(named, "desc content description text")),
        )
        text = text or _attack_from_numbers(named)
        if key == "attacks" and (strike := _STRIKE_NAME.match(name)) and " Attack" not in name:
            yield f"**{strike[1]}** {name[strike.end() :]} {text.removeprefix(strike[1])}"
        elif field_of(name) in ("strike", "perception"):
            yield f"**{name}** {text.removeprefix(name).strip()}"
        elif name:
            yield f"***{name.rstrip('.')}{_usage(_first(named, 'usage usagelimits'))}.*** {text}"
        else:
            yield text or _words(entry)


def _attack_from_numbers(entry: Record) -> str:
    bonus, dice = entry.get("attackbonus"), _words(entry.get("damagedice"))
    added = entry.get("damagebonus")
    if not isinstance(bonus, int) or not dice:
        return ""
    return f"{bonus:+} to hit. Hit: {dice}{f'{added:+}' if isinstance(added, int) else ''} damage."


def _usage(usage: object) -> str:
    if not isinstance(usage, dict):
        return f" ({_words(usage)})" if usage else ""
    kind = _words(usage.get("type")).lower().replace("_", " ")
    number = _words(_first(_by_plain_key(usage), "minvalue times param"))
    if kind == "per day":
        return f" ({number}/Day)"
    if kind in ("recharge on roll", "recharge") and number:
        return f" (Recharge {number}{'' if number == '6' else '–6'})"
    return f" ({f'{number} {kind}'.strip()})"


def _words(value: object, depth: int = 3) -> str:
    """Write any value on one line, as a reader would expect to see it."""
    if isinstance(value, list):
        return ", ".join(filter(None, (_words(item, depth - 1) for item in value))) if depth else ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if not isinstance(value, dict):
        text = "" if value is None or isinstance(value, bool) else " ".join(str(value).split())
        text = _CALLOUT.sub(r"(\1)", text)  # As a quotation, it would end the stat block.
        # Pathfinder's vaults repeat each roll in brackets, for a plugin that rolls it.
        return _REPEATED_ROLL.sub(r"\1", text)
    named = _by_plain_key(value) if depth else {}
    if "value" in named:
        notes = _words(_first(named, "notes armor spell condition desc type"), depth - 1).strip(
            "()"
        )
        return _words(named["value"], depth - 1) + (
            f" ({notes})" if notes and notes != "dex" else ""
        )
    if (main := _first(named, "desc name asstring")) is not None:
        return _words(main, depth - 1)
    shown = ((str(k).replace("_", " "), v) for k, v in value.items() if v and k not in _UNSHOWN)
    return (
        ", ".join(f"{key} {_words(item, depth - 1)}".strip() for key, item in shown)
        if depth
        else ""
    )
