"""Named data sets: their descriptions, download and cache."""
