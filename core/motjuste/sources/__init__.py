"""One reader for each outside format. Each yields senses and links."""
