"""What the players may see of a fight's entries: never a foe's numbers, nor a hidden foe."""

from gmscreen.campaign.entries import Struck
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.fights.state import Condition
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.state import State
from gmscreen.play.open_state import PlayerFilter
from gmscreen.rules import free
from gmscreen.rules.health import HP


def open_fight_entry(screen: PlayerFilter, state: State, entry: Entry) -> Entry | None:
    stamp = (entry.id, entry.time)

    def shown(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(who for who in ids if who not in screen.hidden)

    def opened(blows: tuple[f.Blow, ...]) -> tuple[f.Blow, ...]:
        return tuple(filter(None, (_open_blow(screen, state, blow) for blow in blows)))

    match entry:
        case f.Soaked() if entry.who not in screen.hidden:
            return f.Soaked(*stamp, key=entry.key, damage=entry.damage, fell=entry.fell)
        case f.FightBegan() | f.FoesJoined():
            ids = shown(tuple(who for who, _ in entry.kinds if who in screen.foes))
            kinds = tuple((who, screen.foes[who].kind) for who in ids)
            if kinds or (isinstance(entry, f.FightBegan) and shown(state.turns.order)):
                return type(entry)(*stamp, kinds=kinds)
        case f.TurnPassed():
            return f.TurnPassed(*stamp, round=entry.round, opens_round=entry.opens_round)
        case f.FightEnded():
            return f.FightEnded(*stamp, rounds=entry.rounds, down=shown(entry.down))
        case f.Blows() if blows := opened(entry.blows):
            is_unseen = isinstance(entry, f.Attacked) and not any(blow.swing for blow in blows)
            return (f.Wounded if is_unseen else type(entry))(*stamp, blows=blows)
        case f.BlowsMended() if blows := opened(entry.blows):
            return f.BlowsMended(*stamp, blows=blows)
        case f.BlowsMended():
            return Struck(*stamp, whole_row=True)
        case f.Marked(condition=marked) if bearers := shown(entry.bearers):
            condition = Condition(
                marked.words, marked.rounds, seconds=marked.seconds, until=marked.until
            )
            return f.Marked(*stamp, bearers=bearers, condition=condition)
        case f.Unmarked() if bearers := shown(entry.bearers):
            return f.Unmarked(*stamp, bearers=bearers, words=entry.words)
    return None


def open_foe_roll(roll: Roll) -> Roll:
    """Only whether it succeeded: its title, dice, target and total each tell of its numbers."""
    outcome = "Behind the screen" if roll.success is None else ""
    return Roll(
        RollRequest(free.NAME, "roll"),
        roll.who,
        title="Roll",
        success=roll.success,
        outcome=outcome,
    )


def _open_blow(screen: PlayerFilter, state: State, blow: f.Blow) -> f.Blow | None:
    """Its amount only where they see the hit points that it took. A hidden foe's hit is a wound."""
    swing, seen = blow.swing, None
    is_unseen = swing is not None and swing.attacker in screen.hidden
    if blow.target in screen.hidden or (is_unseen and not blow.landed):
        return None
    if swing and not is_unseen and (foe := screen.foes.get(swing.attacker)):
        seen = f.Swing(swing.attacker, swing.name, swing.hit, foe.kind)
    is_told = blow.landed and screen.shows(state, blow.target, HP.key)
    return f.Blow(blow.target, blow.taken if is_told else None, swing=seen, fell=blow.fell)
