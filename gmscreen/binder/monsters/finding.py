"""This module works out where each stat block on a page begins and ends, and what it is called."""

import re
from collections.abc import Iterator
from itertools import takewhile
from string import capwords
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.binder.monsters.labels import Pair, pairs_in, starts_with_pair
from gmscreen.binder.monsters.lines import (
    Line,
    is_grid,
    is_size_and_kind,
    is_title,
    plain_lines,
    without_level,
)
from gmscreen.text import MAX_NAME, capitalised

_VITAL_LABEL = re.compile(
    r"\b(?:(?:AC|AAC|HP|HD|Armou?r(?: Class)?|Hit (?:Points|Dice|Die|Protection)):? ?[-0-9½]"
    r"|[0-9]{1,4} ?HP[,;])",
    re.IGNORECASE,
)
_ARMOUR_IN_WORDS = re.compile(r"(?:AC|Armou?r Class)\b:? [^0-9-]", re.IGNORECASE)
_SECTION = re.compile(
    r"(?:(?:bonus|legendary|lair|mythic|villain|free|special) )?"
    r"(?:(?:re)?actions?|traits|abilities|features|attacks)"
    r"|spell(?:s|casting)|defen[cs]es?|offen[cs]e|stat(?:s|istics| ?block)|combat|tactics",
    re.IGNORECASE,
)
_RANK = re.compile(r"(?:creature|hazard|cr|level) -?[0-9/]+×?", re.IGNORECASE)
_PATHFINDER_RANK = re.compile(r"(?:Creature|CREATURE|Hazard|HAZARD) -?[0-9]{1,2}(?=[)×]?$)")
_STRIKE = re.compile(r"(?:Melee|Ranged)\b.* \+[0-9]")
_PLAYED = re.compile(r"(?:Player(?: Name)?:|Played by) \w", re.IGNORECASE)
_NAMELESS = ("Source ", "Disable ", "Stealth DC ")
_COUNT = re.compile(r"^(?:[0-9]+(?:d[0-9]+)?[.)x×]? )+| ?\(?[x×]?[0-9]*d[0-9]+\)?$| \([0-9]+\)$")
_QUOTATION = re.compile(r'["“].*[.!?…]["”]')
_ALIGNMENT = re.compile(r", (?:lawful|neutral|chaotic|unaligned|any)\b", re.IGNORECASE)
_PERCEPTION = re.compile(r"Perception:? [-+]")
_WEAPON = re.compile(r"[A-Za-z ]{3,25} \([0-9]?d[0-9]")
_BLOW = re.compile(r"\+[0-9]{1,2}(?: to hit|,? \(?[0-9]?d[0-9])")
_THING = re.compile(r"\b(?:object|vehicle|hardness|damage threshold)\b", re.IGNORECASE)
_ROOM_GOES_ON = re.compile(
    r"(?:Treasure|Rewards?|(?:XP|Story) Award|Developments?|Creatures?|Hazards?)[:.] "
    r"[A-Z]\S*(?: \S+){3}"
)
"""An adventure's own paragraphs open so, where a block's `Treasure: C` has no sentence."""
_MOST_ABOVE, _MOST_BETWEEN, _MOST_BELOW = 40, 8, 300
"""Lines: from the name to the armour, from there to the hit points, and in the whole block."""


class StatBlock(NamedTuple):
    name: str
    line: int
    """Where its name stands on the page, or else its first field."""
    lines: list[Line]
    """All that follows the name."""
    rank: str = ""
    """The rank stands beside the name, as `Creature 3` does."""


class _Core(NamedTuple):
    """These are the lines that give a block's armour and hit points."""

    first: int
    last: int
    name: str
    """Given only if it stands on the same line, as in `Wolf: AC 13, HP 11`."""


def is_section(line: Line) -> bool:
    return len(line.text) < 30 and bool(_SECTION.fullmatch(line.text.rstrip(":")))


def may_begin_block(markdown: str) -> bool:
    """Say whether the text's first heading could be a name, as `### Actions` couldn't."""
    return any(line.level and _could_name(line) for line in plain_lines(markdown)[:1])


def find_blocks(title: str, text: str) -> Iterator[StatBlock]:
    lines = plain_lines(text)
    cores = list(_cores(lines))
    floors = [0, *(core.last + 1 for core in cores)]
    tops = [_top(lines, core, floor) for core, floor in zip(cores, floors, strict=False)]
    for core, top, limit in zip(cores, tops, [*tops[1:], len(lines)], strict=False):
        is_named_above = top < core.first and _could_name(lines[top])
        name = core.name or _tidy_name(lines[top].text if is_named_above else title)
        body = lines[top + is_named_above : _end(lines, core, limit, lines[top].level)]
        is_played = any(_PLAYED.match(line.text) for line in body[:12])
        heading = lines[top].text if is_named_above else ""
        rank = heading.removeprefix(without_level(heading)).strip(" ()|·,–—-")
        if not rank and body and (below := _PATHFINDER_RANK.match(body[0].text)):
            rank, body = below[0], body[1:]
        rank = rank.capitalize() if _PATHFINDER_RANK.match(rank) else rank
        is_foe = rank.startswith("Hazard") or not _is_a_thing(lines[max(0, core.first - 1)], body)
        if name and is_foe and not is_played:
            yield StatBlock(name, lines[top].number, body, rank)


def _cores(lines: list[Line]) -> Iterator[_Core]:
    place = 0
    while place < len(lines):
        text = lines[place].text
        if text.startswith("Disable"):
            core = _core_of_hazard(lines, place)
        else:
            core = _core_at(lines, place) if _VITAL_LABEL.search(text) else None
        place = core.last + 1 if core else place + 1
        if core:
            yield core


def _core_of_hazard(lines: list[Line], first: int) -> _Core | None:
    """A hazard is known by its strike or its rank, as it may have no armour or hit points."""
    last = first
    for place in range(first + 1, min(len(lines), first + _MOST_ABOVE)):
        line = lines[place]
        is_a_creatures = place > first + 1 and _PERCEPTION.match(line.text)
        if line.level or _begins_entry(lines, place) or is_a_creatures:
            break
        if _STRIKE.match(line.text):
            return _Core(first, place, "")
        last = place if _VITAL_LABEL.search(line.text) else last
    above = (lines[n].text for n in range(first - 1, max(-1, first - _MOST_BETWEEN), -1))
    rank = next(filter(None, map(_PATHFINDER_RANK.search, above)), None)
    return _Core(first, last, "") if rank and rank[0].capitalize().startswith("Hazard") else None


def _begins_entry(lines: list[Line], place: int) -> bool:
    """Recognise the title of Pathfinder's next creature or hazard, which may be on two lines."""
    below = lines[place + 1].text if place + 1 < len(lines) else ""
    is_ranked = _PATHFINDER_RANK.search(lines[place].text) or _PATHFINDER_RANK.match(below)
    return bool(is_ranked) and _could_name(lines[place])


def _core_at(lines: list[Line], first: int) -> _Core | None:
    line = lines[first]
    if not line.has_pairs:
        return _core_after_name(lines, first)
    if first and lines[first - 1].has_pairs and _ARMOUR_IN_WORDS.match(lines[first - 1].text):
        first -= 1
    pairs: list[Pair] = []
    for last in range(first, min(len(lines), first + _MOST_BETWEEN)):
        if lines[last].level and not is_section(lines[last]):
            break
        if lines[last].has_pairs:
            more = pairs_in(lines[last].text)
            if any(pair.field == "ac" for pair in pairs) and more[0].field == "ac":
                break
            pairs += more
            if _is_enough(pairs):
                is_aside = first > 0 and _runs_into(lines[first - 1], line) and not _fights(pairs)
                is_aside = is_aside and not any(pair.field == "fortitude" for pair in pairs)
                return None if is_aside else _Core(first, last, "")
    return None


def _core_after_name(lines: list[Line], place: int) -> _Core | None:
    """Find `Wolf: AC 13, HP 11`. Within a sentence, such numbers count only with an attack,
    since a door or a rope has them too."""
    line = lines[place]
    found = _VITAL_LABEL.search(line.text)
    assert found
    before, rest = line.text[: found.start()].rstrip(), line.text[found.start() :]
    if opening := re.search(r"(?<=[:(] )(?:Init|Initiative|Level|LV|CR)\b.*", before[-200:] + " "):
        before, rest = before[: len(before) + 1 - len(opening[0])].rstrip(), opening[0] + rest
    if not starts_with_pair(rest) or line.level:
        return None
    if before.endswith("("):
        rest = _inside_brackets(rest)
    pairs = pairs_in(rest)
    lead = before.rstrip(" :(.,;–—-")
    name = re.split(r"[.:;!?,] ", lead[-200:])[-1]
    is_short = len(_COUNT.sub("", name).split()) <= 4
    if not is_short and line.bold and lead.startswith(line.bold):
        name = line.bold
    elif not is_short:
        return None
    is_entry = name == lead and (
        line.bold == before or (before[-1:] in ":–—-," and name[:1].isupper())
    )
    is_terse = all(len(pair.value) < 30 for pair in pairs) and is_title(capitalised(name))
    is_creature = any(pair.field == "hd" for pair in pairs) or (
        is_terse and _has_sign_of_a_monster(pairs, lines[place + 1 : place + _MOST_BETWEEN])
    )
    if not _is_enough(pairs) or not (_fights(pairs) or (is_entry and is_creature)):
        return None
    lines[place] = replace(line, text=rest, bold="", is_apart=True, closes=not is_entry)
    return _Core(place, place, _tidy_name(name))


def _has_sign_of_a_monster(pairs: list[Pair], below: list[Line]) -> bool:
    """A list of the party gives armour and hit points too, but no challenge, morale or attack."""
    own = list(takewhile(lambda line: not (line.level and not is_section(line)), below))
    own = list(takewhile(lambda line: not _VITAL_LABEL.search(line.text), own))
    pairs = pairs + [pair for line in own if line.has_pairs for pair in pairs_in(line.text)]
    is_rated = any(p.field == "challenge" or p.label.lower() in ("morale", "ml") for p in pairs)
    return is_rated or _fights(pairs) or any(_BLOW.search(line.text) for line in own)


def _inside_brackets(text: str) -> str:
    depth = 1
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return text[: bracket.start()]
    return text


def _is_enough(pairs: list[Pair]) -> bool:
    """A block has armour and hit points. Games that leave out an armour of 0 list attributes."""
    fields = {pair.field for pair in pairs}
    is_unarmoured = any(not pair.label and _WEAPON.match(pair.value) for pair in pairs)
    has_armour = bool(fields & {"ac", "armour", "attributes"}) or is_unarmoured
    return has_armour and bool(fields & {"hp", "hd"})


def _fights(pairs: list[Pair]) -> bool:
    attacks = (pair for pair in pairs if pair.field in ("attacks", "strike", "damage", "thac0"))
    return any(pair.label or _WEAPON.match(pair.value) for pair in attacks)


def _runs_into(above: Line, line: Line) -> bool:
    """Tell whether the line only goes on with a sentence that was wrapped."""
    if line.is_apart or line.bold or above.level or above.has_pairs:
        return False
    return len(above.text) > 35 and above.text[-1].islower() and not is_size_and_kind(above.text)


def _top(lines: list[Line], core: _Core, floor: int) -> int:
    """Return the line of the block's name, or of its first field if nothing names it."""
    if core.name:
        return core.first
    above = range(core.first - 1, max(floor, core.first - _MOST_ABOVE) - 1, -1)
    names: list[int] = []
    for place in filter(lambda place: _could_name(lines[place]), above):
        names.append(place)
        if lines[place].level or _is_ranked(lines, place):
            break
    if not names:
        others = (n for n in above if not (lines[n].has_pairs or is_grid(lines[n].text)))
        return next(others, above.stop) + 1
    if _is_ranked(lines, names[-1]) and lines[names[-1] + 1].text.startswith("XP "):
        return names[-1]
    if _begins_entry(lines, names[-1]):
        return names[-1]
    # Pathfinder lists traits between a name and its Perception, and they name nothing.
    senses = (n for n in range(names[-1], core.first) if _PERCEPTION.match(lines[n].text))
    if (first := next(senses, None)) is not None:
        is_sure = lines[names[-1]].level or _is_ranked(lines, names[-1])
        return names[-1] if is_sure else next(n for n in names if n <= first)
    names = [place for place in names if not lines[place].is_footer] or names
    nearest = lines[names[0]]
    is_remark = lines[names[-1]].level and not (nearest.bold or is_title(nearest.text.rstrip(":")))
    is_subtitle = not nearest.level and (
        nearest.is_italic or is_size_and_kind(nearest.text) or (is_remark and len(names) == 2)
    )
    return names[1] if is_subtitle and names[1:] and names[0] - names[1] <= 2 else names[0]


def _is_ranked(lines: list[Line], place: int) -> bool:
    """Recognise `Ogre Creature 3`, which may be on two lines."""
    text = lines[place].text
    return without_level(text) != text or bool(_RANK.fullmatch(lines[place + 1].text))


def _could_name(line: Line) -> bool:
    text = line.text
    if not 0 < len(text) <= MAX_NAME or is_section(line) or _RANK.fullmatch(text):
        return False
    if line.level:
        return True
    if line.has_pairs or line.is_row or is_grid(text) or text.startswith(_NAMELESS):
        return False
    if _QUOTATION.fullmatch(text) or (is_size_and_kind(text) and _ALIGNMENT.search(text)):
        return False
    if line.bold:
        return bool(re.fullmatch(r"[:.]?(?: \(.*\))?", without_level(text)[len(line.bold) :]))
    is_short = len(text.split()) <= 4 and text[0].isupper() and not re.search(r"[.,:;!?]", text)
    return is_title(without_level(text).removesuffix(":")) or (
        is_short and not is_size_and_kind(text)
    )


def _tidy_name(title: str) -> str:
    name = _COUNT.sub("", without_level(title.strip(" #:."))).strip()[:MAX_NAME]
    return capwords(name) if name.isupper() else capitalised(name)


def _end(lines: list[Line], core: _Core, limit: int, level: int) -> int:
    """A block ends with the box it is in, or at the next heading that isn't one of its own.

    A heading of a lower level than its name is its own, if its actions are still to come.
    """
    start = lines[core.first]
    if start.closes:
        return core.first + 1
    limit = min(limit, core.first + _MOST_BELOW)
    for place in range(core.last + 1, limit):
        line = lines[place]
        if line.closes or line.is_quoted != start.is_quoted or _begins_entry(lines, place):
            return place
        if _ROOM_GOES_ON.match(line.text) and not _fields_follow(lines[place + 1 : limit]):
            return place
        if line.level and not is_section(line) and not _actions_follow(lines[place:limit], level):
            return place
    return limit


def _fields_follow(lines: list[Line]) -> bool:
    """An old-school block may list its treasure among its other fields."""
    own = takewhile(lambda line: is_section(line) or not (line.level or line.closes), lines[:3])
    return any(
        is_section(line) or (line.has_pairs and not _ROOM_GOES_ON.match(line.text)) for line in own
    )


def _actions_follow(lines: list[Line], level: int) -> bool:
    under_name = takewhile(lambda line: not (line.closes or 0 < line.level <= level), lines)
    return level > 0 and any(line.text.lower() == "actions" for line in under_name)


def _is_a_thing(above: Line, body: list[Line]) -> bool:
    """A cart has hit points, and so has a trap with no rank or strike, but neither is a foe."""
    texts = [line.text for line in body[:12] if line.text]
    if any(text.startswith("Disable") for text in texts):
        return not any(_STRIKE.match(line.text) for line in body)
    is_alive = any(
        is_grid(text) or re.search(r"[ (\[]\+[0-9]|\([0-9]*d[0-9]", text) for text in texts
    )
    return not is_alive and any(map(_THING.search, (above.text, *texts)))
