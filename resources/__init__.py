"""Icons, themes, templates and sample campaigns."""
