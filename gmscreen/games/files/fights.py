"""This module turns a game file's `[fights]`, `[conditions]` and `[offers]` into `FightRules`."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.fights.state import is_called
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.state import House, State
from gmscreen.dice.sources import SaidTotal
from gmscreen.games.files.effects import apply_all, holds
from gmscreen.games.files.fight_schema import AttackSection, FightsSection, OfferSection
from gmscreen.games.files.formulas import NotKnown, Scope
from gmscreen.games.files.numbers import GameNumbers, label_of
from gmscreen.games.files.rolls import FileRoll
from gmscreen.rules import clock, health
from gmscreen.rules.attributes import EDGE_NAMES
from gmscreen.rules.fights import (
    D20,
    AttackResult,
    AttackRule,
    ConditionModifier,
    FightOffer,
    FightRules,
    Harm,
    Moment,
    Tally,
    Waking,
)
from gmscreen.text import hyphenated


def fight_rules(sheet: GameNumbers, rolls: Mapping[str, FileRoll]) -> FightRules | None:
    """Return None for a file that says nothing of fights, so that another rule set's hold."""
    game, fights = sheet.game, sheet.game.fights
    if fights == FightsSection() and not game.conditions and not game.offers:
        return None
    conditions = {label_of(word): line for word, line in game.conditions.items()}
    return FightRules(
        house=_house_defaults(fights),
        ties=fights.ties,
        attack=_attack_rule(fights.attack, rolls),
        save=hyphenated(fights.save),
        save_shares={degree.lower(): share for degree, share in fights.save_takes.items()},
        named_rolls=tuple(map(hyphenated, fights.named_rolls)),
        temporary_adds_up=fights.temporary_adds_up,
        rests_at_zero=fights.rests_at_zero,
        conditions=conditions or FightRules().conditions,
        final=tuple(map(label_of, fights.final)),
        valued=tuple(map(label_of, (*fights.valued, *fights.fading))),
        fading=tuple(map(label_of, fights.fading)),
        fleeting=tuple(map(label_of, fights.fleeting)),
        holds=tuple(map(label_of, fights.holds)),
        draining={label_of(name): sheet.fields[word] for name, word in fights.draining.items()},
        waking=Waking(label_of(w.condition), w.hours) if (w := fights.waking) else None,
        group_rolls=tuple(map(hyphenated, fights.group_rolls)),
        older_names={hyphenated(old): label_of(new) for old, new in fights.older_names.items()},
        xp_by_challenge=fights.xp_by_challenge,
        xp_by_level={int(step): xp for step, xp in fights.xp_by_level.items()},
        harmful=tuple(label_of(offer.damage) for offer in game.offers.values() if offer.damage),
        modifiers=modifiers_of(fights),
        tallies=tuple(
            Tally(sheet.fields[t.number], t.mark, t.good, sheet.fields.get(t.leaves))
            for t in fights.tallies
        ),
        on_damage=lambda d, who, harm: apply_all(sheet, d, who, fights.on_damage, harm._asdict()),
        on_healing=lambda draft, who, was_down: apply_all(
            sheet, draft, who, fights.on_healing, {"was_down": was_down}
        ),
        on_mark=lambda draft, who: apply_all(sheet, draft, who, fights.on_mark, {}),
        on_turn=lambda draft, who: apply_all(sheet, draft, who, fights.on_turn, {}),
        offers=partial(_offers, sheet, rolls) if game.offers else None,
    )


def modifiers_of(fights: FightsSection) -> tuple[ConditionModifier, ...]:
    edges = {name: edge for edge, name in EDGE_NAMES.items()}
    return tuple(
        ConditionModifier(
            label_of(word),
            add=each.add,
            edge=edges[each.edge],
            fails=each.fails,
            critical=each.critical,
            on=frozenset(each.on),
            type=each.type,
            near=each.near,
            unless=tuple(map(label_of, each.unless)),
            is_by_value=word in (*fights.valued, *fights.fading),
        )
        for each in fights.modifiers
        for word in each.conditions
    )


def _house_defaults(fights: FightsSection) -> House:
    given = {
        health.ORDER.key: fights.order,
        health.INITIATIVE_DICE.key: fights.initiative_dice,
        clock.ROUND.key: fights.round_seconds,
        clock.RESTS["short"].key: fights.short_rest_minutes,
        clock.RESTS["long"].key: fights.long_rest_minutes,
    }
    return {key: value for key, value in given.items() if value is not None}


def _attack_rule(attack: AttackSection, rolls: Mapping[str, FileRoll]) -> AttackRule:
    rule = AttackRule(
        critical=attack.critical_damage,
        penalties=attack.penalties,
        agile_penalties=attack.agile_penalties,
        least_damage=attack.least_damage,
        ends=tuple(map(label_of, attack.ends)),
        uncounted_attacker=tuple((label_of(c), w) for c, w in attack.uncounted_attacker.items()),
        uncounted_target=tuple((label_of(c), w) for c, w in attack.uncounted_target.items()),
    )
    if not attack.roll:
        return rule
    roll = rolls[hyphenated(attack.roll)]
    dice = {edge: roll.rule.pools(name)[""] for edge, name in EDGE_NAMES.items()}
    own = {edge: each for edge, each in dice.items() if not edge or each != dice[""]}
    usual = D20 if dice[""] == D20[""] else {}
    return rule._replace(dice={**usual, **own}, judge=partial(_judge, roll, attack.critical))


def _judge(roll: FileRoll, critical: str, face: int | None, total: int, ac: int) -> AttackResult:
    request = RollRequest(roll.sheet.name, roll.name, modifier=total - (face or 0), target=ac)
    fallen = Roll(request, target=ac, face=face, total=total, success=total >= ac)
    fallen = fallen if face is not None else replace(fallen, said_total=SaidTotal(total))
    outcome = roll.judge(fallen, {} if face is None else {"": face})
    if not outcome.success:
        return "miss"
    return "critical" if outcome.reached == critical.lower() else "hit"


def _offers(
    sheet: GameNumbers,
    rolls: Mapping[str, FileRoll],
    state: State,
    who: str,
    moment: Moment,
    harm: Harm | None,
) -> Iterator[FightOffer]:
    known = harm._asdict() if harm else {}
    for name, offer in sheet.game.offers.items():
        if moment in offer.at and holds(sheet, state, who, offer.when, known):
            due = FightOffer(name, label_of(name, offer.label), offer.reason, times=offer.times)
            if roll := rolls.get(hyphenated(offer.roll)):
                scope = Scope(known | sheet.values(state, who))
                if who in state.characters or roll.rule.who == "anyone":
                    due = due._replace(request=_request(roll, offer, scope))
            if offer.heal and health.HP.key in state.numbers(who):
                yield due
            elif offer.damage:
                borne = bearer.conditions if (bearer := state.sheet(who)) else ()
                for words in (c.words for c in borne if is_called(c.words, label_of(offer.damage))):
                    yield due._replace(name=words, label=words, request=None, hurts=True)
                    if due.request:
                        yield due._replace(name=f"{name}:{words}", reason=f"may end {words}")
            elif offer.move:
                yield due._replace(moves=True)
            elif offer.deed and who in state.characters:
                yield due._replace(deed=(hyphenated(offer.deed), ""))
            elif due.request:
                yield due


def _request(roll: FileRoll, offer: OfferSection, scope: Scope) -> RollRequest:
    try:
        target = None if offer.target is None else scope.bounded(offer.target)
    except NotKnown:
        target = None
    word = hyphenated(offer.choice)
    chosen = {c.name: c.words[word] for c in roll.kind().choices if word in c.words}
    return RollRequest(roll.sheet.name, hyphenated(roll.name), target=target).having(**chosen)
