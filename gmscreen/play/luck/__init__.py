"""This package follows the party's luck from rest to rest: where it went, and what lies ahead."""
