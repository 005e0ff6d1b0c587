"""What the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files

from PySide6.QtWidgets import QWidget

from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import LUCK_RULES
from gmscreen.storage import campaign_file
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, column, row, scrolling

_SAMPLES = files("gmscreen.resources").joinpath("samples")


def sample_rules() -> list[str]:
    return [name for name in LUCK_RULES if _SAMPLES.joinpath(f"{name}.json").is_file()]


def sample(luck: str) -> Campaign:
    return Campaign(campaign_file.decode(_SAMPLES.joinpath(f"{luck}.json").read_bytes()))


class Welcome(QWidget):
    def __init__(
        self,
        new: Callable[[], object],
        choose: Callable[[], object],
        create: Callable[[Campaign], object],
    ) -> None:
        super().__init__()
        self.new = Button("New campaign…", new, role="primary")
        lines = column(
            Label("GM Screen", size=2.8, bold=True),
            Label(
                "Click rolls, keep the party's luck, and print the evening's log.",
                "muted",
                1.15,
                wrap=True,
            ),
            row(self.new, Button("Open a campaign…", choose), None),
            Label("\nOr try a sample, with a session already played", bold=True),
            gap=10,
        )
        self.samples: dict[str, Button] = {}
        for name in sample_rules():
            rule = LUCK_RULES[name]
            button = self.samples[name] = Button(rule.title, partial(self._try, create, name))
            button.setMinimumWidth(px(150))
            line = row(button, gap=12)
            line.addWidget(Label(rule.summary, "muted", wrap=True), 1)
            lines.addLayout(line)
        middle, page = QWidget(), QWidget()
        middle.setLayout(lines)
        middle.setMaximumWidth(px(720))
        across = row(None, margin=16)
        across.addWidget(middle, 8)
        across.addStretch(1)
        page.setLayout(column(None, across, None))
        self.setLayout(column(scrolling(page)))

    def _try(self, create: Callable[[Campaign], object], luck: str) -> None:
        create(sample(luck))
