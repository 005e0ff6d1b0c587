"""This package defines what any rule set must be, and the one course that all their rolls take."""
