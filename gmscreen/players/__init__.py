"""All that the players may see: the filter, their log, their recap and their scene."""
