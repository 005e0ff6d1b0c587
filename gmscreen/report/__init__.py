"""A session as a document: painted pages, HTML, Markdown and CSV."""
