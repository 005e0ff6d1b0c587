"""This package opens, saves and restores campaigns in the window."""

from gmscreen.ui.files.campaign_files import CampaignFiles

__all__ = ["CampaignFiles"]
