"""The campaign file, its backups and lock, and party files."""
