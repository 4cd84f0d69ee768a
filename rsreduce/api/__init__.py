"""The functions and the estimator that `import rsreduce` offers."""
