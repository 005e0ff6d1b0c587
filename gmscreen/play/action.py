"""This module defines what all actions have.

An action is a plain value that says what someone wants done.
"""

from typing import ClassVar

from msgspec import Struct

from gmscreen.campaign.entry import Cause


class BaseAction(Struct, frozen=True, kw_only=True):
    note: str = ""
    aside: str = ""
    """Only the GM sees these words."""
    cause: Cause | None = None
    """The aside of its entry begins by naming this."""
    secret: bool = False
    is_play: ClassVar[bool] = False
    """This is true of what is done at the table. Such an action can begin a new evening."""
    can_be_secret: ClassVar[bool] = False


class Play(BaseAction, frozen=True):
    """The GM may keep an action of this kind secret."""

    is_play = True
    can_be_secret = True


class Passing(BaseAction, frozen=True):
    """An action of this kind moves story time on."""

    is_play = True
