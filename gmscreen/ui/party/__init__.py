"""The party luck panel."""

from gmscreen.ui.party.panel import PartyPanel

__all__ = ["PartyPanel"]
