"""Which sense a word has in its sentence, and which other words would do there."""
