"""This package holds the welcome page, the samples, and the dialogs that start and
set up a campaign.
"""
