"""The decision table: its encoding, reading it from files, and preprocessing."""
