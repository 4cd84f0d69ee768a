"""Tables, statistics, figures and the page, all derived from stored runs."""
