"""This module finds the rows that the log panel shows: one session's, or what a search finds in all
of them.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from html import escape
from operator import attrgetter

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.entries import (
    Fixed,
    FollowedUp,
    Passed,
    SessionBegan,
    SessionJoined,
    SheetsEdited,
    Spent,
    Struck,
)
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import BlowsMended, Marked
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rows import Row
from gmscreen.engine.dice_desk import Update
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.model.log_search import PINNED, Filter, SearchIndex, plain, tags_of, text_of
from gmscreen.play.fights.actions import Unmark
from gmscreen.play.fights.turned_saves import needless_condition
from gmscreen.play.ways_out import open_question
from gmscreen.text import dotted
from gmscreen.wording import Words, row_words
from gmscreen.wording.amounts import cost_with_token_deeds, payers_words
from gmscreen.wording.fights.fighters import names_of

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole.value
_TIP = Qt.ItemDataRole.ToolTipRole.value
_WORDS_KEPT = 300
_PARTIAL_RESULTS_MS = 150
_ROW_ID = attrgetter("entry.id")


class LogModel(QAbstractListModel):
    """This is the log as one column, which the delegate draws from `rows` and `words`."""

    reworded = Signal()
    """This comes when unchanged rows read differently, such as after a renaming."""

    def __init__(self, controller: Controller, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._controller = controller
        self.rows: list[Row] = []
        self.filter = Filter()
        self.sought: list[str] = []
        self._earlier: int | None = None
        self._words: dict[int, tuple[Row, Words]] = {}
        self._first_ids: list[int] = []
        self._colours: Mapping[str, int] = {}
        self._unfinished: dict[int | None, list[str]] = {}
        self._has_marked_a_question = False
        """Any later entry may answer that question."""
        self.search_index = SearchIndex(controller.campaign, self)
        self.search_index.grew.connect(self._index_grew)
        self._partial = QTimer(self, singleShot=True, interval=_PARTIAL_RESULTS_MS)
        self._partial.timeout.connect(self._refill)
        controller.loaded.connect(self._loaded)
        controller.changed.connect(self._changed)
        controller.refreshed.connect(self._follow_calls)
        self._loaded()

    @property
    def session(self) -> int:
        return self._earlier or self._controller.campaign.session_number

    @property
    def still_searching(self) -> bool:
        return bool(self.sought) and not self.search_index.complete

    @property
    def spans_sessions(self) -> bool:
        return bool(self.sought) or self.filter.kind == PINNED

    def show_session(self, number: int) -> None:
        latest = self._controller.campaign.session_number
        self._earlier = number if number < latest else None
        self._refill()

    def set_filter(self, chosen: Filter) -> None:
        self.filter = chosen
        self._refill()

    def search(self, text: str) -> None:
        """Show the rows of any session that hold every word."""
        sought = list(dict.fromkeys(plain(text).split()))
        if sought != self.sought:
            self.sought = sought
            self._refill()

    def session_of(self, row_id: int) -> int:
        return bisect_right(self._first_ids, row_id) + 1

    def words(self, row: Row) -> Words:
        kept = self._words.get(row.id)
        if kept is None or kept[0] is not row:
            if len(self._words) > _WORDS_KEPT:
                self._words.clear()
            words = row_words(self._controller.state, row, self._unfinished.get(row.id, ()))
            kept = self._words[row.id] = row, words
        return kept[1]

    def party_names(self) -> list[str]:
        state = self._controller.state
        return [state.name(who) for who in state.in_play() if not state.characters[who].npc]

    def brief_working(self, row: Row) -> str:
        """Return a row's dice in one line, as in `17, reroll 3 vs 6`, or who failed in a group."""
        words = self.words(row)
        brief = (
            words.brief if row.rolls else words.brief or words.working or "; ".join(words.details)
        )
        return "" if brief == words.outcome else brief.removesuffix(f" = {words.outcome}")

    def cost(self, row: Row) -> str:
        """Return what a row cost. For a token, that is what it did, and not how many are left."""
        state, entry = self._controller.state, row.entry
        field = rulebook(state).field(entry.key) if isinstance(entry, Spent | Passed) else None
        if field and field.token:
            is_bonus = isinstance(entry, Spent) and entry.amount == 1 and not row.note
            return f"{field.token.worth} to a roll at the table" if is_bonus else ""
        if row.is_group:
            return payers_words(state, row)
        deeds = cost_with_token_deeds(state, row) if len(row.rolls) == 1 else ""
        return deeds or self.words(row).cost

    def colour_of(self, row: Row) -> int | None:
        """Return the place in the theme of the colour of a row's character."""
        who = row.rolls[0].who if row.rolls and not row.is_group else row.entry.who
        blows = blows_of(row)
        if len(blows) == 1 and not blows[0].swing:
            who = blows[0].target  # A correction may have moved it to someone else.
        return self._colours.get(who)

    def is_pinned(self, row: Row) -> bool:
        return row.id in self._controller.state.pins

    def removal(self, row: Row) -> Unmark | None:
        """Return what removes the condition that this row gave, if its save has since turned."""
        if row.struck or not isinstance(mark := row.entry, Marked):
            return None
        found = needless_condition(self._controller.campaign, row)
        if found and found.words == mark.condition.words and found.bearers[0] in mark.bearers:
            self._has_marked_a_question = True
            return found
        return None

    def update_words(self, row: Row) -> str:
        """Return what is to be done about a row that a changed roll has put out of date."""
        if removal := self.removal(row):
            return f"Remove from {names_of(self._controller.state, removal.bearers)}"
        return "Update the results" if self._controller.engine.outdated(row) else ""

    def awaits_answer(self, row: Row) -> bool:
        """Say whether a roll without faces has left a question open, such as Odd or Even."""
        said = (roll.who for roll in row.rolls if roll.last_said() is not None)
        is_owed = any(open_question(self._controller.campaign, row, who) for who in said)
        self._has_marked_a_question |= is_owed
        return is_owed

    def when(self, row: Row) -> str:
        """Return the time at which a row was played, and among search results its session too."""
        time = f"{row.entry.time:%H:%M}"
        return f"S{self.session_of(row.id)} {time}" if self.spans_sessions else time

    def sentence(self, row: Row) -> str:
        marks = "".join(f"{mark}. " for mark in self._marks(row))
        return f"{self.when(row)} {marks}{self.words(row).sentence()}"

    def _marks(self, row: Row) -> list[str]:
        marks = {
            "Struck out": row.struck,
            "Secret": row.is_withheld,
            "Pinned": self.is_pinned(row),
            "Its result is out of date": bool(self.update_words(row)),
            "An answer is owed": self.awaits_answer(row),
        }
        return [mark for mark, applies in marks.items() if applies]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == _SPOKEN:
            return self.sentence(self.rows[index.row()])
        return self._tip(self.rows[index.row()]) if role == _TIP else None

    def _tip(self, row: Row) -> str:
        words, time = self.words(row), row.entry.time
        lines = (
            dotted(
                f"Session {self.session_of(row.id)}",
                f"{time.day} {time:%b %Y, %H:%M}",
                *self._marks(row),
            ),
            dotted(words.who, words.title),
            dotted(words.working, words.marked_outcome, words.cost),
            words.remark,
            *words.details,
            words.aside and f"Aside: {words.aside}",
        )
        text = "\n".join(line for line in lines if line)
        wrap = "pre-wrap" if max(map(len, lines)) > 100 else "pre"
        return f"<p style='white-space:{wrap}'>{escape(text)}</p>"

    def _loaded(self) -> None:
        self._earlier, self.filter, self.sought = None, Filter(), []
        self._start_afresh()

    def _start_afresh(self) -> None:
        campaign = self._controller.campaign
        earlier = (campaign.session(n).entries for n in range(2, campaign.session_number))
        later = (*earlier, campaign.entries) if campaign.session_number > 1 else ()
        self._first_ids = [entries[0].id for entries in later if entries]
        self._reword()
        self._refill()

    def _reword(self) -> None:
        self._words.clear()
        self._colours = colour_places(self._controller.state)
        self.search_index.reset(self._controller.campaign)
        self.reworded.emit()

    def _follow_calls(self) -> None:
        if (unfinished := self._controller.desk.unfinished_rows()) != self._unfinished:
            self._unfinished = unfinished
            self._words.clear()
            self.reworded.emit()

    def _refill(self) -> None:
        self._partial.stop()
        tags = self.filter.tags()
        if self.sought:
            self.search_index.build()
            rows = self.search_index.find(self.sought, tags)
            rows = list(filter(self.is_pinned, rows)) if self.filter.kind == PINNED else rows
        elif self.filter.kind == PINNED:
            found = map(self._controller.campaign.find_row, self._controller.state.pins)
            rows = [row for row in found if row and tags <= tags_of(row)]
        else:
            rows = self._controller.campaign.log_of(self.session).rows
            rows = [row for row in rows if tags <= tags_of(row)] if tags else rows.copy()
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def _index_grew(self) -> None:
        if self.sought and self.search_index.complete:
            self._refill()
        elif self.sought and not self._partial.isActive():
            self._partial.start()

    def _changed(self, update: Update) -> None:
        entry, campaign = update.entry, self._controller.campaign
        if isinstance(entry, SessionBegan | SessionJoined):
            joined = isinstance(entry, SessionJoined) and not update.undone
            self._earlier = entry.number - 1 if joined and entry.number == self._earlier else None
            self._start_afresh()
            return
        if _renames(entry):
            self._reword()
            if self.sought:
                self._refill()
        elif _changes_other_rows(entry) or self._has_marked_a_question or update.undone:
            self._has_marked_a_question = False
            self._colours = colour_places(campaign.state)
            self.reworded.emit()
        if entry.begins_row() or entry.about is not None:
            row_id = entry.row_id
            number = self.session_of(row_id)
            self.search_index.row_changed(number, row_id)
            if self.filter.kind != PINNED and (self.sought or number == self.session):
                self._put(row_id, campaign.log_of(number).row(row_id))
        if entry.about is not None and entry.changes:
            self._restate_rows_after(entry.about)
        if self.filter.kind == PINNED and (
            entry.about in campaign.state.pins or _changes_other_rows(entry)
        ):
            self._refill()

    def _restate_rows_after(self, row_id: int) -> None:
        """Their running numbers follow from what that row now gives and takes."""
        for at in range(bisect_right(self.rows, row_id, key=_ROW_ID), len(self.rows)):
            row = self._controller.campaign.log.row(self.rows[at].id)
            if row and row is not self.rows[at]:
                self.rows[at] = row
                self.search_index.row_changed(self.session_of(row.id), row.id)
                self.dataChanged.emit(self.index(at), self.index(at))

    def _matches(self, row: Row) -> bool:
        text = text_of(self._controller.state, row) if self.sought else ""
        return all(word in text for word in self.sought) and self.filter.tags() <= tags_of(row)

    def _put(self, row_id: int, row: Row | None) -> None:
        at = bisect_left(self.rows, row_id, key=_ROW_ID)
        listed = at < len(self.rows) and self.rows[at].id == row_id
        if row is None or not self._matches(row):
            if listed:
                self.beginRemoveRows(_ROOT, at, at)
                del self.rows[at]
                self.endRemoveRows()
        elif listed:
            self.rows[at] = row
            self.dataChanged.emit(self.index(at), self.index(at))
        else:
            self.beginInsertRows(_ROOT, at, at)
            self.rows.insert(at, row)
            self.endInsertRows()


def _changes_other_rows(entry: Entry) -> bool:
    """Say whether an entry changes other rows' colours or pins, or puts them out of date."""
    moves_marks = any(change.path.startswith(("pins", "order")) for change in entry.changes)
    mends = isinstance(entry, SheetsEdited | FollowedUp | Fixed | Struck | BlowsMended)
    return moves_marks or mends


def _renames(entry: Entry) -> bool:
    """Say whether a character's or a counter's name, which old rows mention, may have changed."""
    return any(c.path.endswith("/name") or c.path.startswith("counters") for c in entry.changes)
