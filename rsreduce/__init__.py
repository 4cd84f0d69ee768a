"""Rough-set attribute reduction."""

__version__ = "0.1.0"
