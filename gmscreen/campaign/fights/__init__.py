"""This package holds a fight's state, its entries, and how the log's rows are read as a fight."""
