"""What rsreduce is measured against."""
