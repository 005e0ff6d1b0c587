"""This module words single entries: what was just done, and what undo would take back."""

from collections.abc import Sequence

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import applied
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row, first_row, fold
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.text import counted, dotted
from gmscreen.wording.amounts import amount_lines, amount_of, field_label
from gmscreen.wording.fights.entries import fight_sentence, fight_undo_name
from gmscreen.wording.rows import counters_at_their_end, knowing_foes, news, row_words
from gmscreen.wording.setup import setup_words


def undo_name(state: State, entry: Entry) -> str:
    """Return what Undo calls an entry, such as `Arne's roll` or `the long rest`."""
    state, noun = knowing_foes(state, [entry]), entry.noun
    if isinstance(entry, FightEntry) and (name := fight_undo_name(state, entry)):
        return name
    match entry:
        case e.SetUp() | e.PagesEdited():
            return setup_words(state, entry).doing
        case e.SheetsEdited() if entry.who == GM and (joined := _joined(entry)):
            return f"adding {counted(joined, 'character')}"
        case e.SheetsEdited():
            # The state may be from before the character was added, so the entry gives the name.
            for change in entry.changes:
                if change.path == f"characters/{entry.who}":
                    sheet = change.after or change.before
                    return f"{'adding' if change.after else 'removing'} {sheet['name']}"
        case e.Rolled(group=True, rolls=rolls):
            together = "the saves" if entry.foes else "the party's roll"
            return together if rolls[1:] else f"{state.name(rolls[0].who)}'s roll"
        case e.FollowedUp(roll=roll):
            noun = roll.follow_ups_taken[-1].kind
        case e.DeedDone(name=name):
            noun = name.lower()
        case e.Adjusted(key=key, amount=amount):
            noun = f"{'gain' if amount > 0 else 'loss'} of {field_label(state, key)}"
        case e.Passed(key=key, amount=amount):
            verb = "giving" if entry.giver == GM else "taking" if entry.taker == GM else "passing"
            return f"{verb} {amount_of(state, key, amount)}"
        case e.TimerStarted(name=name):
            return f"starting {name}"
        case e.Rested(length=length):
            noun = f"{length} rest"
    return f"the {noun}" if entry.who == GM else f"{state.name(entry.who)}'s {noun}"


def _joined(entry: Entry) -> int:
    paths = (change.path.split("/") for change in entry.changes if change.before is None)
    return sum(path[0] == "characters" and not path[2:] for path in paths)


def row_after(campaign: Campaign, entry: Entry) -> Row | None:
    """Return the row that this entry, not yet committed, would begin or continue."""
    if entry.about is None:
        return first_row(entry) if entry.begins_row() else None
    row = campaign.find_row(entry.about)
    return fold(row, entry) if row else None


def entry_sentence(campaign: Campaign, entry: Entry, waiting: Sequence[str] = ()) -> str:
    """Return what the log will show once this entry is committed.

    A group that is then still `waiting` for some of its rollers has no verdict yet.
    """
    state = knowing_foes(applied(campaign.state, entry.changes), [entry])
    return " ".join(
        (_sentence(campaign, state, entry, waiting), *counters_at_their_end(state, entry))
    )


def _sentence(campaign: Campaign, state: State, entry: Entry, waiting: Sequence[str]) -> str:
    if isinstance(entry, FightEntry) and (sentence := fight_sentence(state, entry)):
        return " ".join((sentence, *news(state, entry)))
    match entry:
        case e.SessionBegan(number=number, title=title):
            details = row_words(state, first_row(entry)).details
            return " ".join(
                (dotted(f"Session {number}", title) + ".", *(f"{line}." for line in details))
            )
        case e.SessionRenamed(number=number, title=title):
            return dotted(f"Session {number}", title) + "."
        case e.SessionJoined(number=number):
            return f"Session {number} is now part of session {number - 1}."
        case e.Struck():
            back = "; ".join(amount_lines(state, entry.changes, entry.who))
            roller = "the GM" if entry.who == GM else state.name(entry.who)
            whose = "the row" if entry.whole_row else f"{roller}'s roll"
            return f"Struck out {whose}." + (f" {back}." if back else "")
    row = row_after(campaign, entry)
    if row is None or (entry.is_edit and not entry.changes):
        return setup_words(state, entry).done if entry.changes else "Nothing changed."
    sentence = row_words(state, row, waiting).sentence()
    if isinstance(entry, e.Fixed):
        moved = "; ".join(amount_lines(state, entry.changes)) or "no number moves"
        return f"Fixed ({moved}). {sentence}"
    marks = "Revealed. " if isinstance(entry, e.Revealed) else "Secret. " if row.secret else ""
    marks += "Pinned. " if row.id in state.pins and entry.about is None else ""
    return (
        marks + sentence + (" Nothing changed." if entry.passes_time and not entry.changes else "")
    )
