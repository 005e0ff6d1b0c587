"""Dialogs for preparing a campaign. Each loads on first use."""
