"""Configs, protocols, the execution of runs and their store."""
