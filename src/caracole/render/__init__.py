"""Results into words and pictures."""
