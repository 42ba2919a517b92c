"""Terms, senses and typed, weighted links; their index on disk; and one viewer's view of them."""
