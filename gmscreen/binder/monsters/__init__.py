"""This package finds stat blocks on a page by their fields, and reads them into monsters."""
