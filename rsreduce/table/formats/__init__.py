"""Each format that a table comes in, read into a `Sheet`."""
