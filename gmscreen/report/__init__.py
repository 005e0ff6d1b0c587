"""This package builds a session as a document: painted pages, HTML, Markdown and CSV."""
