"""A campaign of format 1 is read as plain JSON, and restated as one of format 2."""
