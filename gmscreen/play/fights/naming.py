"""This module numbers foes, so that the players know each by a name of its own, with no gap in the
numbers where a secret one would be.
"""

from collections.abc import Container, Sequence
from itertools import count, islice

from gmscreen.campaign.state import State
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.play.fights.fighters import kind_of, like_foes
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, capitalised, folded, unnumbered


def name_newcomers(draft: CampaignDraft, kind: str, number: int, traits: Traits) -> list[str]:
    """Return their true names. Secret foes who had those are given others."""
    state, is_disguised = draft.state, bool(dict(traits.details).get("alias"))
    unmet = set() if traits.hidden or is_disguised else _unmet(draft)
    taken = _true_names(state, unmet) | (set() if is_disguised else _known_names(state, unmet))
    names = _free_names(taken, kind, number)
    _give_way(draft, unmet, names, "name")
    return names


def tell_apart(draft: CampaignDraft, ids: Sequence[str], traits: Traits) -> None:
    """See that no one else is known by the names of these foes, who have just taken the traits."""
    foes, details = draft.state.foes, dict(traits.details)
    if not (ids := sorted((who for who in ids if who in foes), key=lambda who: foes[who].hidden)):
        return
    is_renamed = traits.name is not None or "alias" in details
    if not is_renamed and ids[0] in draft.campaign.state.foes:
        return
    unmet = set() if all(foes[who].hidden for who in ids) else _unmet(draft) - {*ids}
    if details.get("alias"):
        taken = _known_names(draft.state, {*ids, *unmet})
        aliases = _free_names(taken, _spelling(draft.state, ids), len(ids))
        for who, alias in zip(ids, aliases, strict=True):
            draft.edit(who, alias=alias)
    elif is_renamed:
        for who in (who for who in ids if not foes[who].alias):
            taken = _known_names(draft.state, {who, *unmet})
            if folded(name := foes[who].name) not in taken:
                continue
            if traits.name is not None:
                raise Refusal(f"The players already know someone in the fight as {name}.")
            draft.edit(who, alias=_free_names(taken, name, 1)[0])
    _give_way(draft, unmet, [draft.state.foes[who].known_as for who in ids], "known_as")


def unmasking(state: State, who: str) -> EditFighters:
    """The first of a kind to be unmasked goes without its number, which would tell of the rest."""
    others = [state.foes[other] for other in like_foes(state, who) if other != who]
    is_first = bool(others) and all(foe.is_disguised or foe.hidden for foe in others)
    alias = kind_of(state.foes[who]) if is_first else None
    return EditFighters((who,), Traits(details=(("alias", alias),)))


def number_those_seen(draft: CampaignDraft, ids: Sequence[str]) -> None:
    """After these foes are shown or hidden, let one who seems alone go without its number."""
    foes, was = draft.state.foes, draft.campaign.state.foes
    changed = (w for w in ids if w in foes and w in was and foes[w].hidden != was[w].hidden)
    # Once the fight is under way, the players know of a foe who slips out of sight.
    news = (who for who in changed if not (foes[who].hidden and draft.state.turns.round))
    for kind in sorted({folded(foes[who].known_kind) for who in news}):
        kin = {who: foe for who, foe in foes.items() if folded(foe.known_kind) == kind}
        seen = {who: foe for who, foe in kin.items() if not foe.hidden}
        is_taken = any(folded(foe.known_as) == kind for foe in kin.values())
        for who, foe in seen.items():
            is_own_free = folded(foe.name) not in _known_names(draft.state, {who})
            if len(seen) == 1 < len(kin) and folded(foe.known_as) != kind:
                # An alias keeps no number to go back to, so it can't share a name meanwhile.
                if not (foe.alias and is_taken):
                    draft.edit(who, alias=unnumbered(foe.known_as))
            elif len(seen) > 1 and folded(foe.alias) == folded(kind_of(foe)) and is_own_free:
                draft.edit(who, alias="")


def _unmet(draft: CampaignDraft) -> set[str]:
    """Return the secret foes whose numbers can still change, since they have had no turn."""
    state = draft.state
    settled = draft.campaign.state.foes if state.turns.round else {}
    return {who for who, foe in state.foes.items() if foe.hidden and who not in settled}


def _give_way(draft: CampaignDraft, unmet: set[str], names: list[str], field: str) -> None:
    """Renumber those whose `field`, which is `name` or `known_as`, is one of these names."""
    # A plain `Wolf` would stand out among numbered ones, once it was shown.
    wanted = {folded(form) for name in names for form in (name, unnumbered(name))}
    for who in (who for who in draft.state.turns.order if who in unmet):
        foe = draft.state.foes[who]
        if folded(name := getattr(foe, field)) in wanted:
            taken = wanted | _known_names(draft.state, ())
            if foe.alias and field == "known_as":
                draft.edit(who, alias=_free_names(taken, name, 1)[0])
            else:
                draft.edit(who, name=_free_names(taken | _true_names(draft.state, ()), name, 1)[0])


def _true_names(state: State, but: Container[str]) -> set[str]:
    return {folded(state.name(who)) for who in state.turns.order if who not in but}


def _known_names(state: State, but: Container[str]) -> set[str]:
    others = (who for who in state.turns.order if who not in but)
    return {folded(state.foes[w].known_as if w in state.foes else state.name(w)) for w in others}


def _spelling(state: State, ids: Sequence[str]) -> str:
    """Spell their alias as the others of that name are spelt, or it would stand out."""
    alias = state.foes[ids[0]].alias
    others = (unnumbered(foe.known_as) for who, foe in state.foes.items() if who not in ids)
    return next((name for name in others if folded(name) == folded(alias)), capitalised(alias))


def _free_names(taken: set[str], name: str, number: int) -> list[str]:
    if number == 1 and folded(name) not in {*taken, *map(unnumbered, taken)}:
        return [name]
    name = unnumbered(name) if folded(name) in taken else name
    first = 2 if folded(name) in taken else 1
    numbered = (f"{name[: MAX_NAME - 4]} {n}" for n in count(first))
    return list(islice((name for name in numbered if folded(name) not in taken), number))
