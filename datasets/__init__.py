"""The data set catalogue and the worked example."""
