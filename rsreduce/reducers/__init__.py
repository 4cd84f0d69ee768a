"""The reducers, the search and pruning steps they share, and the check of their answers."""
