"""From a query to words: the query language, candidate channels, the ranker, and the papers' rankers."""
