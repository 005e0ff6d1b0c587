"""This module offers the stages of a poison or a disease. The GM takes each step, since only the
book says whether one success is enough.
"""

import re
from collections.abc import Iterator

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Marked, Unmarked
from gmscreen.campaign.fights.state import stage_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.engine.abilities import Consequence, caller_of, stage_reached, words_of_attack
from gmscreen.engine.save_words import STAGE, damage_in
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Damage, Mark, Unmark
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.damage_types import DAMAGE_TYPES
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.rules.fights import OFFER, FightOffer, FightRules
from gmscreen.text import capitalised, folded, hyphenated

_STEPS = {"critical success": -2, "critical failure": 2}


def first_stage(campaign: Campaign, save: Row) -> Consequence | None:
    """Return the stage that those who failed this save reach, unless they have one already."""
    state, caller = campaign.state, caller_of(campaign.state, save)
    found = block_of(campaign, state.foes[caller[0]]) if caller else None
    if not caller or not found:
        return None
    attack = words_of_attack(found.monster, caller[1])
    staged = [p for p in found.monster.passages if p.name and "Stage 1" in p.text]
    named = [p for p in staged if p.bare_name == caller[1] or (p.text in attack and not p.attacks)]
    if len(named) != 1:
        return None
    opening, *stages = STAGE.split(named[0].text)
    name, reached = _name_of(named[0].bare_name), stage_reached(save, opening, len(stages))
    sheets = filter(None, (state.sheet(roll.who) for roll in save.rolls if roll.success is False))
    borne = (stage_in(one.words) for sheet in sheets for one in sheet.conditions)
    if not reached or any(one and one[0] == name for one in borne):
        return None
    longest = re.search(r"Maximum Duration\W+([0-9]+ (?:round|minute|hour|day)s?)", opening)
    return Consequence(
        condition=f"{name} {reached}" + (f" for {longest[1]}" if longest else ""),
        is_repeated=all("(1 round)" in stage for stage in stages),
    )


def next_stages(campaign: Campaign) -> Iterator[Reminder]:
    """Offer the stage to which each repeated save of this turn leads, and then its effects."""
    rows = lately(campaign)[1]
    for place, row in enumerate(rows):
        yield from _conditions_of_stage(campaign, row)
        for roll in row.rolls:
            staged = stage_in(roll.request.choice(OFFER).partition(":")[2])
            if staged and roll.success is not None:
                step = _STEPS.get(roll.reached or "", -1 if roll.success else 1)
                since = rows[place + 1 :]
                yield from _towards(campaign, since, roll.who, staged[0], staged[1] + step)


def _towards(
    campaign: Campaign, since: list[Row], who: str, name: str, stage: int
) -> Iterator[Reminder]:
    sheet, stages = campaign.state.sheet(who), _stages_of(campaign, name)
    borne = sheet.conditions if sheet else ()
    if not (old := next((one for one in borne if one.words.rpartition(" ")[0] == name), None)):
        return
    stage, reason = min(stage, len(stages) or stage), f"has {old.words}"
    words = f"{name} {stage}"
    if stage < 1:
        ending = Unmark((who,), old.words, secret=old.secret)
        yield Reminder(who, FightOffer(words, "End it", f"has overcome {old.words}"), ending)
    elif words != old.words:
        proviso = "" if stages else "if it has one"
        offer = FightOffer(words, f"Go to stage {stage}", reason, proviso=proviso)
        yield Reminder(who, offer, Mark((who,), words, secret=old.secret))
    elif stages and (damage := damage_in(stages[stage - 1])):
        dice, _, kind = damage.partition(" ")
        dealt = (row.entry.who for row in since if row.entry.cause == Cause(words))
        if who not in dealt and kind in DAMAGE_TYPES:
            harm = Damage((who,), dice, damage_type=kind, cause=Cause(words), secret=old.secret)
            yield Reminder(who, FightOffer(words, f"Deal {damage}", reason), harm)


def _conditions_of_stage(campaign: Campaign, row: Row) -> Iterator[Reminder]:
    """Offer the conditions of the stage that this row marks, and the end of the other stages'."""
    if not isinstance(entry := row.entry, Marked | Unmarked):
        return
    words = entry.condition.words if isinstance(entry, Marked) else entry.words
    if not (staged := stage_in(words)):
        return
    fights = rulebook(campaign.state).fights
    given = [_conditions_in(fights, stage) for stage in _stages_of(campaign, staged[0])]
    for who in entry.bearers:
        borne = sheet.conditions if (sheet := campaign.state.sheet(who)) else ()
        stages = (one[1] for c in borne if (one := stage_in(c.words)) and one[0] == staged[0])
        stage = next(stages, 0)
        due = given[stage - 1] if 0 < stage <= len(given) else {}
        for full in due.values():
            if not any(c.words == full for c in borne):
                offer = FightOffer(full, f"Add {full}", f"has {staged[0]} {stage}")
                yield Reminder(who, offer, Mark((who,), full, secret=row.secret))
        others = {full for each in given for name, full in each.items() if name not in due}
        for old in (one for one in borne if one.words in others):
            offer = FightOffer(old.words, f"Remove {old.words}", "has left the stage that gives it")
            yield Reminder(who, offer, Unmark((who,), old.words, secret=old.secret))


def _conditions_in(fights: FightRules, stage: str) -> dict[str, str]:
    """Return `Clumsy 1` under `Clumsy` for each of the game's conditions that a stage names."""
    spellings = {hyphenated(name): name for name in fights.conditions} | dict(fights.older_names)
    words = folded(stage).partition(")")[0].replace("-", " ")
    found = (
        (name, re.search(rf"\b{spelling.replace('-', ' ')}\b( [0-9]\b(?!d))?", words))
        for spelling, name in spellings.items()
        if name not in fights.harmful
    )
    return {name: name + (one[1] or "") for name, one in found if one}


def _stages_of(campaign: Campaign, name: str) -> list[str]:
    """Return the words of each stage, if the fight's foes have just one affliction of that name."""
    blocks = filter(None, (block_of(campaign, foe) for foe in campaign.state.foes.values()))
    passages = (p for found in blocks for p in found.monster.passages if "Stage 1" in p.text)
    texts = {p.text for p in passages if p.name and _name_of(p.bare_name) == name}
    return STAGE.split(texts.pop())[1:] if len(texts) == 1 else []


def _name_of(ability: str) -> str:
    """The players see it, and the whole name would give away a secret foe's kind."""
    return f"{capitalised(ability.rpartition(' ')[2].lower())} stage"
