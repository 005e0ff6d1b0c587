"""Everything in the menus, declared once. Keys, tooltips, the toolbar and Help come from here."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QMenu

from gmscreen.model import preferences
from gmscreen.model.dice_desk import Mode
from gmscreen.play import actions as a
from gmscreen.ui import theme
from gmscreen.ui.centre.ways import WAY_KEYS
from gmscreen.ui.log.sessions import rename_session
from gmscreen.ui.party.cards import CARDS
from gmscreen.ui.party.panel import NUMBER_KEYS
from gmscreen.ui.sheets import edit_party
from gmscreen.ui.widgets import add_item

if TYPE_CHECKING:
    from gmscreen.ui.main_window import MainWindow


class Item(NamedTuple):
    name: str
    text: str
    run: Callable[[], object] | None = None
    key: str = ""
    tip: str = ""
    checked: Callable[[], bool] | None = None
    shown: Callable[[], bool] | None = None
    submenu: Callable[[QMenu], object] | None = None
    """Fills the submenu each time that it opens."""
    listed: bool = True
    """False for a key whose place in the menu is taken by a submenu."""
    always: bool = False
    """Works with no campaign open."""


MenuItems = list[Item | None]
"""None is a separator."""

DICE_MODES: dict[Mode, tuple[str, str]] = {
    "own": ("Mixed", "Each character rolls as their card says: the app, or their own dice"),
    "app": ("App rolls", "The app rolls for everyone"),
    "table": ("Table dice", "Every roll asks for the faces"),
}


def menus(w: "MainWindow") -> dict[str, MenuItems]:
    return {
        "&File": _file(w),
        "&Edit": _edit(w),
        "&Party": _party(w),
        "&Roll": _roll(w),
        "&Session": _session(w),
        "&View": _view(w),
        "&Help": _help(w),
    }


def _later(path: str, *arguments: object) -> Callable[[], object]:
    """A function of a module that isn't needed to start, and so is imported on first use."""
    module, _, name = path.rpartition(".")
    return lambda: getattr(import_module(f"gmscreen.ui.{module}"), name)(*arguments)


def _file(w: "MainWindow") -> MenuItems:
    c, files = w.controller, w.files
    return [
        Item("new", "New campaign…", w.new_campaign, "Ctrl+N", always=True),
        Item("open", "Open…", files.choose_and_open, "Ctrl+O", always=True),
        Item("recent", "Open recent", submenu=w.fill_recent, always=True),
        Item("sample", "Open a sample", submenu=w.fill_samples, always=True),
        Item("copy", "Save a copy…", files.save_copy, "Ctrl+Shift+S"),
        Item("restore", "Restore a backup…", files.restore_backup),
        None,
        Item("import", "Import party…", _later("party_files.choose_and_import", w, c)),
        Item("export-party", "Export party…", _later("party_files.export_party", w, c)),
        None,
        Item(
            "preview",
            "Print log",
            _later("printing.preview_report", w, c),
            "Ctrl+P",
            "Preview and print the session's log",
        ),
        Item(
            "print", "Print without preview…", _later("printing.print_report", w, c), "Ctrl+Shift+P"
        ),
        Item("pdf", "Save as PDF…", _later("printing.save_pdf", w, c)),
        Item("export", "Export the log…", _later("printing.export_log", w, c), "Ctrl+E"),
        Item("party-sheet", "Print the party sheet…", _later("printing.preview_party_sheet", w, c)),
        Item(
            "reference",
            "Print the reference card…",
            _later("printing.preview_reference_card", w, c),
        ),
        None,
        Item("quit", "Quit", w.close, "Ctrl+Q", always=True),
    ]


def _edit(w: "MainWindow") -> MenuItems:
    c = w.controller
    return [
        Item("undo", "Undo", c.undo, "Ctrl+Z"),
        Item("redo", "Redo", c.redo, "Ctrl+Shift+Z; Ctrl+Y"),
        None,
        Item("bar", "Type a line", w.bar.field.jump_in, "/; Ctrl+K"),
        Item("search", "Search the log", w.search_log, "Ctrl+F"),
        Item("paste", "Paste a party from a spreadsheet", w.paste_party, "Ctrl+V"),
        None,
        Item("settings", "Campaign settings…", w.edit_settings, "Ctrl+,"),
    ]


def _party(w: "MainWindow") -> MenuItems:
    c = w.controller
    return [
        Item("add", "Add a character…", lambda: w.party.add_character(), "Ctrl+Shift+A"),
        Item("grid", "Edit the party…", partial(edit_party, w, c), "Ctrl+G"),
        Item("counters", "Counters…", _later("counters.edit_counters", w, c)),
        None,
        *(
            Item(
                f"select-{key}",
                f"Select character {key}",
                partial(w.press_number, key),
                key,
                listed=False,
            )
            for key in NUMBER_KEYS
        ),
        Item("select-0", "Select someone else", partial(w.press_number, "0"), "0", listed=False),
        Item("select", "Select", submenu=w.fill_characters),
        Item("select-next", "Select the next character", partial(w.step_selection, 1), "Ctrl+Down"),
        Item("select-previous", "Select the one before", partial(w.step_selection, -1), "Ctrl+Up"),
    ]


def _luck_items(w: "MainWindow") -> Iterator[Item]:
    def uses(luck: str) -> bool:
        return w.controller.state.settings.luck == luck

    def press(key: str) -> None:
        w.party.press(key)

    for luck, card in CARDS.items():
        for key, text in (*card.keys.items(), *card.party_rolls.keys.items()):
            yield Item(f"{luck}-{key}", text, partial(press, key), key, shown=partial(uses, luck))


def _roll(w: "MainWindow") -> MenuItems:
    c = w.controller

    def has_ladder() -> bool:
        return c.state.settings.ladder

    def in_mode(mode: Mode) -> bool:
        return c.desk.mode == mode

    return [
        *_luck_items(w),
        Item("task", "Task, on the last rung", lambda: w.ladder.roll(), "D", shown=has_ladder),
        Item("ladder", "Go to the ladder", w.go_to_ladder, "G", shown=has_ladder),
        None,
        *(
            Item(
                f"way-{key}", f"Take way out {number + 1}", partial(w.centre.take_way, number), key
            )
            for number, key in enumerate(WAY_KEYS)
        ),
        Item("note", "Note…", w.centre.note, "N"),
        Item("mend", "Fix or strike out…", w.centre.mend, "Shift+F"),
        Item("cancel", "Cancel the waiting roll", c.desk.cancel, "Esc"),
        None,
        *(
            Item(
                mode,
                text,
                partial(w.set_dice_mode, mode),
                f"Ctrl+{number}",
                tip,
                partial(in_mode, mode),
            )
            for number, (mode, (text, tip)) in enumerate(DICE_MODES.items(), 1)
        ),
        None,
        Item(
            "secret",
            "◐ Secret",
            lambda: c.set_secret(not c.secret),
            "S",
            "Hide the next rolls and notes from the players",
            lambda: c.secret,
        ),
    ]


def _session(w: "MainWindow") -> MenuItems:
    c, under = w.controller, w.toolbar.session
    return [
        Item("short", "Short rest", partial(c.do, a.Rest("short")), "Ctrl+R"),
        Item("long", "Long rest", partial(c.do, a.Rest("long")), "Ctrl+L"),
        Item("sunrise", "Sunrise", partial(c.do, a.Sunrise()), "Ctrl+D", "The next day begins"),
        Item("downtime", "Pass time…", _later("dialogs.time.PassTimePopup", under, c), "Ctrl+T"),
        Item("adventure", "New adventure", partial(c.do, a.NewAdventure())),
        None,
        Item("fight", "Add to the turn order", w.go_to_turns, "I"),
        Item("next-turn", "Next turn", partial(c.do, a.StepTurn()), "]"),
        Item("last-turn", "Previous turn", partial(c.do, a.StepTurn(backwards=True)), "["),
        None,
        Item(
            "session",
            "New game session…",
            _later("dialogs.time.new_session", under, c),
            "Ctrl+Shift+N",
        ),
        Item(
            "rename",
            "Rename this session…",
            lambda: rename_session(under, c, c.campaign.session_number),
        ),
        Item(
            "join",
            "Join it to the one before",
            lambda: c.do(a.JoinSession(c.campaign.session_number)),
            shown=lambda: c.campaign.session_number > 1,
        ),
    ]


def _fill_choices(key: theme.Preference, choices: dict[str, str], menu: QMenu) -> None:
    for value, text in choices.items():
        item = add_item(menu, text, partial(theme.choose, key, value))
        item.setCheckable(True)
        item.setChecked(preferences.choice(key, tuple(choices)) == value)


def _view(w: "MainWindow") -> MenuItems:
    docks, sizes = w.docks, theme.TEXT_SIZES

    def toggle(name: str) -> None:
        docks.set_open(name, not docks.is_open(name))
        if docks.is_open(name):
            docks.by_name[name].panel().setFocus()

    return [
        *(
            Item(
                f"dock-{name}",
                dock.windowTitle(),
                partial(toggle, name),
                f"Ctrl+Shift+F{number}",
                checked=partial(docks.is_open, name),
                shown=partial(docks.is_used, name),
            )
            for number, (name, dock) in enumerate(docks.by_name.items(), 1)
        ),
        Item("reset", "Reset the layout", docks.reset),
        None,
        Item(
            "players",
            "Players' screen",
            lambda: w.players().toggle(),
            "F5",
            "A second window, for the players to see",
            w.players_visible,
        ),
        Item("blank", "Blank the players' screen", w.toggle_blank, "B", checked=w.players_blank),
        Item(
            "player-options",
            "Players' screen shows",
            submenu=lambda menu: w.players().fill_menu(menu),
        ),
        None,
        Item("theme", "Theme", submenu=partial(_fill_choices, "theme", theme.THEMES), always=True),
        Item("size", "Text size", submenu=partial(_fill_choices, "text-size", sizes), always=True),
    ]


def _help(w: "MainWindow") -> MenuItems:
    return [
        Item("manual", "Manual", _later("help.show_manual", w), "F1", always=True),
        Item("keys", "Keys and lines", w.show_keys, "F2", always=True),
        Item("about", "About GM Screen", _later("help.show_about", w), always=True),
    ]
