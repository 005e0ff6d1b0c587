"""What the campaign's rules add: their keys, and the ladder's and the chips' panels."""

from functools import partial

from gmscreen.text import dotted
from gmscreen.ui.chip_tray import ChipTray
from gmscreen.ui.frame import Dock, Frame, Item, Layout, Place, Section
from gmscreen.ui.ladder import LadderPanel
from gmscreen.ui.party import PartyPanel
from gmscreen.ui.party.cards import CARDS

_PLACES = {Layout.PLAY: Place.RIGHT, Layout.FIGHT: Place.TAB}


def mount(frame: Frame, party: Dock[PartyPanel]) -> tuple[Dock[LadderPanel], Dock[ChipTray]]:
    controller, layouts = frame.controller, frame.layouts

    def has_ladder() -> bool:
        return controller.state.settings.ladder

    def has_chips() -> bool:
        return controller.state.settings.chips

    def make_tray() -> ChipTray:
        tray = ChipTray(controller)
        tray.task_bump_chosen.connect(
            lambda who, colour: layouts.reveal(ladder).prepare_bump(who, colour)
        )
        return tray

    def uses(luck: str) -> bool:
        return controller.state.settings.luck == luck

    def for_selected(text: str) -> str:
        return dotted(controller.state.name(controller.selected), text)

    def press(key: str) -> None:
        party.panel().press(key)

    make_ladder = partial(LadderPanel, controller)
    ladder = layouts.add(Dock("ladder", LadderPanel.title, make_ladder, _PLACES, used=has_ladder))
    chips = layouts.add(Dock("chips", ChipTray.title, make_tray, _PLACES, used=has_chips))
    for luck, card in CARDS.items():
        for key, text in (*card.keys.items(), *card.party_rolls.keys.items()):
            shown = partial(uses, luck)
            item = Item(f"{luck}-{key}", text, partial(press, key), shown=shown, letter=key)
            if key in card.keys:
                item = item._replace(meaning=partial(for_selected, text))
            frame.menus.add(Section.RULES, item)
    frame.menus.add(
        Section.RULES,
        Item(
            "task",
            "Task, on the last rung",
            lambda: ladder.panel().roll(),
            shown=has_ladder,
            letter="D",
        ),
        Item(
            "ladder",
            "Go to the ladder",
            lambda: layouts.reveal(ladder).focus_rungs(),
            shown=has_ladder,
            letter="G",
        ),
    )
    return ladder, chips
