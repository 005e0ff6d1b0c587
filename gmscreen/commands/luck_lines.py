"""This module reads the line that tells where the party's luck has gone."""

from gmscreen.campaign.history import Campaign
from gmscreen.commands.answers import Line, Lookup, Reply
from gmscreen.commands.reader import Reader
from gmscreen.play.luck.history import LuckHistory, LuckSpan
from gmscreen.wording.luck import luck_accounts

EXAMPLES = ("ledger", "ledger session", "ledger adventure", "ledger campaign")
_SPANS = {span.name.lower(): span for span in LuckSpan}


def _ledger(campaign: Campaign, span: LuckSpan) -> Reply:
    accounts = luck_accounts(campaign.state, LuckHistory(campaign).course(span))
    ledger = [
        {
            "name": account.name,
            "number": account.field.words[0],
            **account.balance._asdict(),
            "other": account.balance.other,
        }
        for account in accounts
    ]
    lines = [f"  {account.sentence()}" for account in accounts] or ["  Nothing has moved."]
    return Reply("\n".join((f"{span.value}:", *lines)), {"ledger": ledger})


def _read_ledger(reader: Reader) -> Lookup:
    span = _SPANS[reader.word(_SPANS) or "rest"]
    return Lookup(lambda: _ledger(reader.campaign, span), f"The party's luck: {span.value.lower()}")


LINES: dict[str, Line] = {"ledger": _read_ledger}
