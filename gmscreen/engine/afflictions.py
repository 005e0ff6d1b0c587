"""This module offers the stages of a poison or a disease. The GM takes each step, since only the
book knows whether it is virulent, or at its last stage.
"""

import re
from collections.abc import Iterator

from gmscreen.campaign.fights.state import stage_in
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.engine.abilities import Consequence, caller_of, words_of_attack
from gmscreen.play.fights.actions import Mark, Unmark
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.text import capitalised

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
    failed = [roll for roll in save.rolls if roll.success is False]
    steps = {_STEPS.get(roll.reached or "", 1) for roll in failed}
    if len(named) != 1 or len(steps) != 1:
        return None
    opening, *stages = re.split(r"\bStage [1-9]\b", named[0].text)
    # The players see it, and the whole name would give away a secret foe's kind.
    name = f"{capitalised(named[0].bare_name.split()[-1].lower())} stage"
    sheets = filter(None, (state.sheet(roll.who) for roll in failed))
    borne = (stage_in(one.words) for sheet in sheets for one in sheet.conditions)
    if "Onset" in opening or not stages or any(one and one[0] == name for one in borne):
        return None
    longest = re.search(r"Maximum Duration\W+([0-9]+ (?:round|minute|hour|day)s?)", opening)
    return Consequence(
        condition=f"{name} {min(*steps, len(stages))}" + (f" for {longest[1]}" if longest else ""),
        is_repeated=all("(1 round)" in stage for stage in stages),
    )


def next_stages(campaign: Campaign) -> Iterator[Reminder]:
    """Offer the stage to which each repeated save of this turn leads."""
    for roll in (roll for row in lately(campaign)[1] for roll in row.rolls):
        sheet, words = campaign.state.sheet(roll.who), roll.request.choice(OFFER).partition(":")[2]
        old = next((one for one in sheet.conditions if one.words == words), None) if sheet else None
        if not old or roll.success is None or not (staged := stage_in(words)):
            continue
        stage = staged[1] + _STEPS.get(roll.reached or "", -1 if roll.success else 1)
        reason = f"{'made' if roll.success else 'failed'} the save against {words}"
        if stage < 1:
            ending = Unmark((roll.who,), words, secret=old.secret)
            yield Reminder(roll.who, FightOffer(words, "End it", reason), ending)
        else:
            proviso = "and deal its damage" if roll.success else "if any, and deal its damage"
            offer = FightOffer(words, f"Go to stage {stage}", reason, proviso=proviso)
            marking = Mark((roll.who,), f"{staged[0]} {stage}", secret=old.secret)
            yield Reminder(roll.who, offer, marking)
