"""This package defines dice: their faces, where faces come from, and the notation of free rolls."""
