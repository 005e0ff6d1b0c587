"""The campaign file, its migrations, its backups and its lock."""
