"""This module builds the fields of one counter."""

from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.campaign.state import Counter, Effect, Event
from gmscreen.rules.fields import MAX_COUNT
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import ComboBox, Label, LineEdit, SpinBox, row, set_tip

_EVENTS: dict[Event, str] = {
    "short": "Short rest",
    "long": "Long rest",
    "sunrise": "Sunrise",
    "adventure": "New adventure",
    "session": "New session",
}
_NOTHING, _ADDS = "nothing", "adds"
_EFFECTS = (
    ("Leaves it", _NOTHING),
    ("Resets it to the start", "reset"),
    ("Fills it", "fill"),
    ("Empties it", "empty"),
    ("Changes it by…", _ADDS),
)


class _EffectField:
    def __init__(self, name: str) -> None:
        self.choice = ComboBox(f"What a {name.lower()} does", _EFFECTS)
        self.amount = SpinBox(f"What a {name.lower()} adds", -MAX_COUNT, MAX_COUNT, 1, signed=True)
        self.choice.currentIndexChanged.connect(self._offer_amount)

    def show(self, effect: Effect) -> None:
        adds = effect if isinstance(effect, int) else 0
        self.choice.offer(_EFFECTS, _ADDS if adds else effect or _NOTHING)
        self.amount.setValue(adds or 1)
        self._offer_amount()

    def effect(self) -> Effect:
        chosen = self.choice.currentData()
        effect: Effect = {_NOTHING: 0, _ADDS: self.amount.typed_value()}.get(chosen, chosen)
        return effect

    def _offer_amount(self) -> None:
        self.amount.setVisible(self.choice.currentData() == _ADDS)


class CounterForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = LineEdit("Name", "Inspiration, Doom…")
        self.holder = ComboBox("Held by", (("Each character", False), ("The whole table", True)))
        self.low, self.high, self.start = (
            SpinBox(name, -MAX_COUNT, MAX_COUNT) for name in ("Lowest", "Highest", "Starts at")
        )
        self.effects = {event: _EffectField(name) for event, name in _EVENTS.items()}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(px(6))
        form.addRow(Label("Name"), self.name)
        form.addRow(Label("Held by"), row(self.holder, None))
        form.addRow(Label("Runs from"), row(self.low, Label("to"), self.high, None))
        self._own = Label("Each card can set a highest of its own.", "muted", 0.85)
        self.holder.currentIndexChanged.connect(
            lambda for_table: self._own.setHidden(for_table > 0)
        )
        form.addRow("", self._own)
        form.addRow(Label("Starts at"), row(self.start, None))
        for event, field in self.effects.items():
            form.addRow(Label(_EVENTS[event]), row(field.choice, field.amount, None))

    def show_counter(self, counter: Counter, is_new: bool) -> None:
        self.name.setText(counter.name)
        self.holder.setCurrentIndex(counter.for_table)
        self.holder.setEnabled(is_new)
        set_tip(self.holder, "" if is_new else "To change who holds it, add a new counter.")
        self.low.setValue(counter.low)
        self.high.setValue(counter.high)
        self.start.setValue(counter.start)
        for event, field in self.effects.items():
            field.show(counter.effects.get(event, 0))

    def counter(self) -> Counter:
        return Counter(
            self.name.text(),
            self.holder.currentData(),
            self.low.typed_value(),
            self.high.typed_value(),
            self.start.typed_value(),
            effects={event: f.effect() for event, f in self.effects.items() if f.effect()},
        )
