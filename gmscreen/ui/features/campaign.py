"""Starting, opening and setting up a campaign."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmscreen.games.registry import LUCK_RULES
from gmscreen.rules.free import FREE
from gmscreen.text import dotted
from gmscreen.ui.frame import Frame, Item, Section, Taker
from gmscreen.ui.welcome import Welcome, sample, sample_rules
from gmscreen.ui.widgets import Label, add_item


def mount(frame: Frame) -> None:
    files, controller, new = frame.files, frame.controller, partial(_new_campaign, frame)
    frame.middle.makers[None] = lambda: Welcome(new, files.choose_and_open, files.create)
    frame.menus.add(
        Section.CAMPAIGN,
        Item("new", "New campaign…", new, "Ctrl+N", always=True),
        Item("open", "Open…", files.choose_and_open, "Ctrl+O", always=True),
        Item("recent", "Open recent", submenu=partial(_fill_recent, frame), always=True),
        Item("sample", "Open a sample", submenu=partial(_fill_samples, frame), always=True),
        Item("copy", "Save a copy…", files.save_copy, "Ctrl+Shift+S"),
        Item("restore", "Restore a backup…", files.restore_backup),
    )
    frame.menus.add(Section.QUIT, Item("quit", "Quit", frame.close, "Ctrl+Q", always=True))
    settings = Item("settings", "Campaign settings…", partial(_edit_settings, frame), "Ctrl+,")
    frame.menus.add(Section.SETTINGS, settings)
    frame.intake.add(
        Taker(
            "Open it as a campaign",
            lambda path: path.suffix.lower() == ".json",
            lambda paths: files.open(paths[0]),
            always=True,
        )
    )
    game = Label(ink="muted", size=0.92)
    frame.status.add(game)

    def name_the_game() -> None:
        rules = rules_in_use(controller.state.settings) if controller.is_open else []
        game.show_text(dotted(*(rule.title for rule in rules if rule is not FREE)))

    controller.refresh.connect(name_the_game)


def _new_campaign(frame: Frame) -> None:
    from gmscreen.ui.dialogs.new_campaign import NewCampaignDialog

    begun = frame.findChild(NewCampaignDialog)
    (begun or NewCampaignDialog(frame, frame.controller, frame.files.create)).open()


def _edit_settings(frame: Frame) -> None:
    from gmscreen.ui.dialogs.settings import SettingsDialog

    SettingsDialog(frame, frame.controller).open()


def _fill_recent(frame: Frame, menu: QMenu) -> None:
    for path in frame.files.recent():
        add_item(menu, f"{path.stem}  ({path.parent})", partial(frame.files.open, path))
    if menu.isEmpty():
        add_item(menu, "None yet")


def _fill_samples(frame: Frame, menu: QMenu) -> None:
    def try_sample(luck: str) -> None:
        frame.files.create(sample(luck))

    for luck in sample_rules():
        add_item(menu, LUCK_RULES[luck].title, partial(try_sample, luck))
