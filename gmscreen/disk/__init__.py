"""This package says where the app keeps its files, and how any file is named and written safely."""
