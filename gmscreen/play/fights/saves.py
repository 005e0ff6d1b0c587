"""This module works out which rolls are saves, and how much of some damage each who
rolled one takes.
"""

from collections.abc import Collection, Sequence
from math import inf

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Edge, Scale
from gmscreen.campaign.fights.state import RepeatedSave
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.fights.actions import Damage, FoesSave
from gmscreen.play.fights.details import ATTRIBUTES, SAVES, bonus_word
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.refusal import Refusal
from gmscreen.rules import free, rolling
from gmscreen.rules.attributes import EDGE, EDGE_NAMES
from gmscreen.rules.fights import D20, OFFER
from gmscreen.rules.health import HP
from gmscreen.rules.named_rolls import named_rolls
from gmscreen.rules.rule_set import Choice
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import capitalised, listed


def foe_saves(book: Rulebook) -> dict[str, str]:
    """Return the saves that a foe can make in this campaign, each by its word, with its label."""
    own, choice = _games_save(book)
    if own and choice is None:
        return {"": "Save"}
    if choice is None:
        return {word: word.title() for word in ATTRIBUTES}
    return {bonus_word(value): choice.label(value) for value in choice.values()}


def named_saves(book: Rulebook) -> dict[str, RollRequest]:
    """Return the saves that a character has a bonus for, each by its label."""
    return {one.bonus.label: one.request for one in named_rolls(book) if one.group == "Saves"}


def saves_take_edge(book: Rulebook) -> bool:
    own, _ = _games_save(book)
    return own is None or book.kind(own).choice(EDGE.name) is not None


def _games_save(book: Rulebook) -> tuple[RollRequest | None, Choice | None]:
    """Return the game's own save, if foes can make it, and the choice that says which kind."""
    for rule in book.games:
        for kind in rule.rolls:
            if kind.name == book.fights.save and kind.alone == "anyone":
                choice = next((c for c in kind.choices if c.name == "attribute"), None)
                return RollRequest(rule.name, kind.name), choice
    return None, None


def aimed_saves(state: State, action: FoesSave) -> list[Roll]:
    """Aim each foe's save. Where the game has none for foes, it is a d20 plus their bonus."""
    book, word = rulebook(state), bonus_word(action.save)
    if not action.foes or not all(who in state.foes for who in action.foes):
        raise Refusal("That save is for foes who are in the fight.")
    own, choice = _games_save(book)
    values = {bonus_word(w): value for w, value in choice.words.items()} if choice else {}
    if word and word not in (values if own else (*ATTRIBUTES, *SAVES)):
        raise Refusal(f"A save is {listed(foe_saves(book).values(), 'or')}, not “{action.save}”.")
    if own is None:
        return [_plain_save(state, who, word, action) for who in action.foes]
    if action.edge and not saves_take_edge(book):
        raise Refusal("This game's saves take no advantage or disadvantage.")
    request = replace(own, modifier=action.modifier, target=action.target)
    request = request.having(edge=EDGE_NAMES[action.edge])
    request = request.having(**{choice.name: values[word]}) if choice and word else request
    return [rolling.aim(book, state, who, request) for who in action.foes]


def foes_can_join(book: Rulebook, request: RollRequest) -> bool:
    """Say whether this is the game's save against a DC, which a foe makes as a character does."""
    is_games = any(game.name == request.rule for game in book.games)
    return is_games and request.kind == book.fights.save and request.target is not None


def aimed_beside_party(state: State, who: str, request: RollRequest) -> Roll:
    """Aim the save of a foe or an NPC who is caught by what the party saves against."""
    if not foes_can_join(rulebook(state), request):
        raise Refusal("Only a save against a DC is made by others together with the party.")
    if who not in state.foes:
        return rolling.aim(rulebook(state), state, who, request)
    edges = {name: edge for edge, name in EDGE_NAMES.items()}
    edge = edges.get(request.choice(EDGE.name), "")
    own = FoesSave((who,), request.choice("attribute"), request.target, request.modifier, edge)
    return aimed_saves(state, own)[0]


def possible_savers(
    state: State, request: RollRequest | None, chosen: Collection[str] = ()
) -> list[str]:
    """Return who can make this save, or one yet to be picked. A fallen foe must be `chosen`."""
    book = rulebook(state)
    if request and not foes_can_join(book, request):
        return state.party()
    fighters = (w for w in state.turns.order if w in chosen or not is_passed_over(state, w))
    everyone = dict.fromkeys((*state.party(), *fighters))
    return [who for who in everyone if request or named_saves(book) or who in state.foes]


def saving(
    state: State, rollers: Sequence[str], save: RollRequest | str, dc: int, edge: Edge
) -> MakeRoll | PartyRoll | FoesSave:
    """Return the one action by which all these make a save, or the save of this label or word."""
    book, party = rulebook(state), state.party()
    request = named_saves(book).get(save) if isinstance(save, str) else save
    if request is None:
        return FoesSave(tuple(rollers), str(save), dc, edge=edge)
    request = replace(request, target=dc)
    request = request.having(edge=EDGE_NAMES[edge]) if edge else request
    if not rollers[1:] and rollers[0] not in state.foes:
        return MakeRoll(request, rollers[0])
    left_out = tuple(who for who in party if who not in rollers)
    return PartyRoll(request, left_out, others=tuple(who for who in rollers if who not in party))


def _plain_save(state: State, who: str, word: str, action: FoesSave) -> Roll:
    bonuses = dict(state.foes[who].bonuses)
    bonus = bonuses.get(f"save.{word}", bonuses.get(word, 0)) + action.modifier
    request = free.free_request(notation.parse(D20[action.edge]))
    request = replace(request, modifier=bonus, target=action.target)
    request = request.having(title=capitalised(f"{word} save".strip()))
    return rolling.aim(rulebook(state), state, who, request)


def as_repeated(state: State, roll: Roll) -> RepeatedSave | None:
    """Return the game's own save as it is made again, without what helped or hindered it once."""
    book, request = rulebook(state), roll.request
    if request.kind != book.fights.save or all(game.name != request.rule for game in book.games):
        return None
    kept = [c for c in book.kind(request).choices if c.required or c.name == "attribute"]
    chosen = [(c, value) for c in kept if (value := request.choice(c.name))]
    title = capitalised(" ".join((*(c.label(value) for c, value in chosen), "save")))
    options = tuple(sorted((c.name, value) for c, value in chosen))
    return RepeatedSave(title, request.rule, options, request.target)


def in_party_order(state: State, rolls: Sequence[Roll]) -> list[Roll]:
    """Sort a group's rolls, which are kept as they were answered. Foes come last."""
    places = {who: place for place, who in enumerate(state.order)}
    return sorted(rolls, key=lambda roll: places.get(roll.who, inf))


def can_be_hurt(state: State, row: Row) -> list[str]:
    """Return those in this row's save who have hit points. Any group's roll may serve as one."""
    rolls = (
        r for r in in_party_order(state, row.rolls) if _is_for_each(row) or _is_save(state, row, r)
    )
    return [r.who for r in rolls if r.success is not None and HP.key in state.numbers(r.who)]


def share_after(state: State, save: Roll | None, saved: Scale) -> Scale:
    """Return what one takes after this save, where those who make it take `saved`."""
    by_degree = rulebook(state).fights.save_shares if saved == "half" else {}
    if save and save.reached and save.reached in by_degree:
        return by_degree[save.reached]
    return saved if save and save.success else "whole"


def shares_after_saves(campaign: Campaign, damage: Damage) -> tuple[dict[str, Scale], int | None]:
    """Return each target's share of the damage, and the row of the latest save that counted."""
    if damage.saved == "whole":
        return dict.fromkeys(damage.targets, "whole"), None
    if damage.heals:
        raise Refusal("A save halves only damage.")
    rows = {
        who: latest_save(campaign, who) if damage.save is None else campaign.log.row(damage.save)
        for who in damage.targets
    }
    saves = {who: row.roll_of(who) if row else None for who, row in rows.items()}
    if not any(saves.values()):
        nobody = "none of them has" if rows.keys() - {damage.targets[0]} else "they haven't"
        raise Refusal(f"Half is for those who made their save, and {nobody} rolled one.")
    shares = {who: share_after(campaign.state, save, damage.saved) for who, save in saves.items()}
    return shares, max(row.id for row in rows.values() if row)


def failed_critically(campaign: Campaign, damage: Damage, who: str) -> bool:
    """Say whether the damage comes of a critical failure, even if it isn't doubled for that."""
    row = campaign.log.row(damage.save or (damage.cause.save if damage.cause else None))
    save = row.roll_of(who) if row else None
    return save is not None and share_after(campaign.state, save, "half") == "double"


def latest_save(campaign: Campaign, who: str, before: float = inf) -> Row | None:
    for row in reversed(campaign.log.rows):
        roll = None if row.struck or row.id > before else row.roll_of(who)
        if roll and roll.success is not None and _is_save(campaign.state, row, roll):
            return row
    return None


def _is_save(state: State, row: Row, roll: Roll) -> bool:
    """Under a rule that has no roll called a save, a roll that each of the party made is one."""
    book, request = rulebook(state), roll.request
    rule, save = book.known.get(request.rule), book.fights.save
    has_saves = rule is not None and any(kind.name == save for kind in rule.rolls)
    return request.kind == save and not request.choice(OFFER) if has_saves else _is_for_each(row)


def _is_for_each(row: Row) -> bool:
    return row.is_group and row.verdict() is None
