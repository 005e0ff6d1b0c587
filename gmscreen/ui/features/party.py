"""The party's panel, its editing and its files, and choosing who is selected."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from gmscreen.campaign.saved import GM
from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.ui import party_files
from gmscreen.ui.counters import edit_counters
from gmscreen.ui.frame import Dock, Frame, Item, Layout, Place, Section, Taker
from gmscreen.ui.party import PartyPanel
from gmscreen.ui.party.panel import NUMBER_KEYS, card_order
from gmscreen.ui.sheets import edit_party
from gmscreen.ui.widgets import add_item
from gmscreen.ui.widgets.keys import letter_hint

_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json")


def mount(frame: Frame) -> Dock[PartyPanel]:
    controller, menus = frame.controller, frame.menus
    places = {Layout.PLAY: Place.LEFT, Layout.FIGHT: Place.LEFT}
    dock = Dock("party", PartyPanel.title, partial(PartyPanel, controller), places)
    frame.layouts.add(dock)
    menus.add(
        Section.PARTY,
        Item("add", "Add a character…", lambda: dock.panel().add_character(), "Ctrl+Shift+A"),
        Item("grid", "Edit the party…", partial(edit_party, frame, controller), "Ctrl+G"),
        Item("counters", "Counters…", partial(edit_counters, frame, controller)),
    )
    for key in f"{NUMBER_KEYS}0":
        menus.add(Section.SELECT, _number_item(controller, key))
    step = partial(_step_selection, controller)
    menus.add(
        Section.SELECT,
        Item("select", "Select", submenu=partial(_fill_characters, controller)),
        Item("select-next", "Select the next character", partial(step, 1), "Ctrl+Down"),
        Item("select-previous", "Select the one before", partial(step, -1), "Ctrl+Up"),
    )
    _mount_files(frame)
    return dock


def _mount_files(frame: Frame) -> None:
    controller = frame.controller

    def take_files(paths: Sequence[Path]) -> None:
        party_files.import_file(frame, controller, paths[0])

    frame.menus.add(
        Section.IMPORT,
        Item("import", "Import party…", partial(party_files.choose_and_import, frame, controller)),
        Item("export-party", "Export party…", partial(party_files.export_party, frame, controller)),
    )
    frame.intake.add(
        Taker(
            "Import a party from it",
            lambda path: path.suffix.lower() in _SHEETS,
            take_files,
            lambda _: True,
            partial(party_files.import_text, frame, controller),
        )
    )


def _fill_characters(controller: Controller, menu: QMenu) -> None:
    state, hints = controller.state, map(letter_hint, NUMBER_KEYS)
    for who in card_order(state):
        add_item(menu, f"{state.name(who)}\t{next(hints, '')}", partial(controller.select, who))
    add_item(menu, f"Someone else\t{letter_hint('0')}", partial(controller.select, GM))


def _number_item(controller: Controller, key: str) -> Item:
    def who() -> str:
        order = [GM, *card_order(controller.state)]
        if int(key) >= len(order):
            raise Refusal(f"Nobody has the number {key}.")
        return order[int(key)]

    return Item(
        f"select-{key}",
        "Select someone else" if key == "0" else f"Select character {key}",
        lambda: controller.showing_refusal(lambda: controller.select(who())),
        listed=False,
        letter=key,
        meaning=lambda: "Someone else" if key == "0" else controller.state.name(who()),
    )


def _step_selection(controller: Controller, step: int) -> None:
    order, selected = card_order(controller.state), controller.selected
    if order:
        place = order.index(selected) + step if selected in order else 0
        controller.select(order[place % len(order)])
