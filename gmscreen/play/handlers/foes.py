"""This module adds fighters to a fight, and edits those who are in it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign.entries import Hidden, Rolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightBegan, FoesJoined, FoesUnmasked, TurnsChanged
from gmscreen.campaign.fights.rows import arrivals_of, fight_in_hand
from gmscreen.campaign.fights.state import Foe, TurnSlot
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import EditFighters, FoesSave, JoinFight, Newcomers, Traits
from gmscreen.play.fights.blocks import block_of, with_block
from gmscreen.play.fights.checks import MAX_FIGHTERS
from gmscreen.play.fights.details import DETAILS, bonus_word
from gmscreen.play.fights.fighters import kind_of, pack_of
from gmscreen.play.fights.naming import name_newcomers, number_those_seen, tell_apart
from gmscreen.play.fights.saves import aimed_saves
from gmscreen.play.handlers.turns import fighter, is_under_way, move_fighters, set_initiatives
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import rolling
from gmscreen.rules.health import FIELDS, HP, INITIATIVE, MAX_HP, hit_points
from gmscreen.text import MAX_NAME, capitalised, folded, required_line


def join_fight(draft: CampaignDraft, action: JoinFight) -> Entry:
    before = draft.state
    groups = (*(Newcomers(character=who) for who in action.characters), *action.newcomers)
    if not groups:
        raise Refusal("A fight needs someone: no PC is present, and no foe is named.")
    # One who is named takes the traits, though the party brings them too.
    named = {group.character: group for group in groups}
    for group in groups:
        if not group.character:
            _add_foes(draft, with_block(draft.campaign, group, action.page), action)
        elif group.character not in draft.state.turns.places:
            draft.character(group.character)
            _seat(draft, group.character, named[group.character].traits)
    foes = draft.state.foes
    kinds = tuple((who, foe.kind) for who, foe in foes.items() if who not in before.foes)
    if not before.turns.order:
        return FightBegan(*draft.stamp, kinds=kinds)
    if not kinds:
        return TurnsChanged(*draft.stamp, change="join")
    start = None if before.turns.round else fight_in_hand(draft.campaign.log)
    parts = tuple(who for who, _ in kinds if foes[who].part_of)
    return FoesJoined(*draft.stamp, about=start.id if start else None, kinds=kinds, parts=parts)


def _add_foes(draft: CampaignDraft, group: Newcomers, action: JoinFight) -> None:
    kind = required_line(group.kind, "A foe's name", MAX_NAME)
    number = max(1, draft.roll(GM, group.count)) if isinstance(group.count, str) else group.count
    require_between("A number of foes", number, 1, MAX_FIGHTERS)
    if len(draft.state.turns.order) + number > MAX_FIGHTERS:
        raise Refusal(f"The turn order holds {MAX_FIGHTERS} at most.")
    joined = []
    for name in name_newcomers(draft, capitalised(kind), number, group.traits):
        who = draft.new_id("f", len(draft.state.foes) - len(draft.campaign.state.foes) + 1)
        foe = Foe(name, folded(kind), kind=kind, page=action.page, part_of=group.part_of)
        draft.change(foes={**draft.state.foes, who: foe})
        _seat(draft, who, group.traits)
        joined.append(who)
    tell_apart(draft, joined, group.traits)
    _hide_adjustment(draft, joined)


def _hide_adjustment(draft: CampaignDraft, ids: Sequence[str]) -> None:
    """The players know an elite or a weak creature by its usual name."""
    kinds = defaultdict[str, list[str]](list)
    for who in ids:
        foe = draft.state.foes[who]
        if foe.known_kind == kind_of(foe) != foe.usual_kind:
            found = block_of(draft.campaign, foe)
            if found and found.monster.rank.startswith("Creature"):
                draft.edit(who, alias=foe.usual_kind)
                kinds[foe.usual_kind].append(who)
    for kind, alike in kinds.items():
        tell_apart(draft, alike, Traits(details=(("alias", kind),)))


def _seat(draft: CampaignDraft, who: str, traits: Traits) -> None:
    turns = draft.state.turns
    places = turns.places | {who: TurnSlot()}
    draft.change(turns=replace(turns, order=(*turns.order, who), places=places))
    _give(draft, who, traits)
    if traits.initiative is not None:
        set_initiatives(draft, {who: traits.initiative})


def conceal_arrivals(draft: CampaignDraft, row: Row, secret: bool) -> None:
    """Foes are hidden with the row that brought them. Revealing it shows only those."""
    hiding = next((entry for entry in reversed(row.later) if isinstance(entry, Hidden)), None)
    changed = {change.path for change in hiding.changes} if hiding else set()
    for who in arrivals_of(row):
        if who in draft.state.foes and (secret or f"foes/{who}/hidden" in changed):
            _edit_foe(draft, who, Traits(hidden=secret))
    number_those_seen(draft, list(arrivals_of(row)))


def edit_fighters(draft: CampaignDraft, action: EditFighters) -> Entry:
    traits = action.traits
    for who in action.ids:
        _give(draft, fighter(draft, who), traits)
    tell_apart(draft, action.ids, traits)
    number_those_seen(draft, action.ids)
    was = draft.campaign.state.foes
    _hide_adjustment(draft, [who for who in action.ids if who in was and was[who].is_disguised])
    if traits.initiative is not None:
        sharing = (other for who in action.ids for other in pack_of(draft.state, who))
        set_initiatives(draft, dict.fromkeys(sharing, traits.initiative), action.position is None)
    if action.position is not None:
        move_fighters(draft, action.ids, action.position)
    if (masks := _fallen_masks(draft, action.ids)) and is_under_way(draft.campaign):
        return FoesUnmasked(*draft.stamp, masks[0][0], change="edit", masks=masks)
    return TurnsChanged(*draft.stamp, action.ids[0], change="edit")


def _fallen_masks(draft: CampaignDraft, ids: tuple[str, ...]) -> tuple[tuple[str, str, str], ...]:
    was, now = draft.campaign.state.foes, draft.state.foes
    foes = [who for who in ids if who in now]
    if any(was[who].hidden or now[who].hidden for who in foes):
        return ()
    bared = (who for who in foes if was[who].is_disguised and not now[who].is_disguised)
    return tuple((who, was[who].known_as, now[who].known_kind) for who in bared)


def _give(draft: CampaignDraft, who: str, traits: Traits) -> None:
    if traits.bonus is not None and who in draft.state.characters:
        require_between("An initiative bonus", traits.bonus, INITIATIVE.low, INITIATIVE.high)
        draft.put(who, INITIATIVE, traits.bonus)
    elif traits.bonus is not None:
        turns = draft.state.turns
        place = replace(turns.places[who], bonus=traits.bonus)
        draft.change(turns=replace(turns, places=turns.places | {who: place}))
    _give_numbers(draft, who, traits)
    if who in draft.state.foes:
        _edit_foe(draft, who, traits)
    elif traits != Traits(traits.hit_points, traits.numbers, traits.bonus, traits.initiative):
        raise Refusal(f"{draft.state.name(who)} is a character, and that is for a foe's sheet.")


def _give_numbers(draft: CampaignDraft, who: str, traits: Traits) -> None:
    given, was = dict(traits.numbers), hit_points(draft.state.sheet(who))
    for field in (field for field in FIELDS if field.key in given):
        if (value := given[field.key]) is not None:
            require_between(field.label, value, field.low, field.high)
        draft.put(who, field, value)
    points, most = traits.hit_points, given.get(MAX_HP.key)
    if points is not None:
        points = max(1, draft.roll(who, points)) if isinstance(points, str) else points
        require_between("A number of hit points", points, 0, HP.high if most is None else most)
        # The turn order has always taken any number, so the maximum makes room for it.
        draft.put(who, MAX_HP, max(points, draft.value(who, MAX_HP)))
        draft.put(who, HP, points)
    elif MAX_HP.key in given:
        is_hurt = most is not None and was is not None and was[0] < min(was[1], most)
        draft.put(who, HP, was[0] if was and is_hurt else most)


def _edit_foe(draft: CampaignDraft, who: str, traits: Traits) -> None:
    foe = draft.state.foes[who]
    if traits.name is not None:
        name = capitalised(required_line(traits.name, "A foe's name", MAX_NAME))
        others = (other for other in draft.state.turns.order if other != who)
        if folded(name) in (folded(draft.state.name(other)) for other in others):
            raise Refusal(f"Someone in the fight is already called {name}.")
        alias = foe.alias if foe.is_disguised else ""
        foe = foe if name == foe.name else replace(foe, name=name, kind=name, alias=alias)
    if isinstance(traits.hit_points, str) or MAX_HP.key in dict(traits.numbers):
        foe = replace(foe, hit_dice=traits.hit_points if isinstance(traits.hit_points, str) else "")
    if traits.attacks is not None:
        foe = replace(foe, attacks=traits.attacks)
    bonuses = dict(foe.bonuses) | {bonus_word(word): bonus for word, bonus in traits.bonuses}
    foe = replace(
        foe,
        bonuses=tuple((word, bonus) for word, bonus in bonuses.items() if bonus is not None),
        **{field: DETAILS[field].checked(value) for field, value in traits.details},
    )
    if traits.spent is not None:
        foe = replace(foe, spent=traits.spent)
    if traits.hidden is not None:
        foe = replace(foe, hidden=traits.hidden)
    if traits.together is not None:
        foe = replace(foe, pack=folded(kind_of(foe)) if traits.together else "")
    draft.change(foes={**draft.state.foes, who: foe})


def save(draft: CampaignDraft, action: FoesSave) -> Entry:
    rolls = (
        rolling.resolve(draft.book, draft, roll, draft.dice)
        for roll in aimed_saves(draft.state, action)
    )
    return Rolled(*draft.stamp, rolls=tuple(rolls), group=True)
