"""This package holds the campaign file, its migrations, its backups and its lock."""
