-- The sense game looks up an item's answers whether or not it is still open.
CREATE INDEX rounds_by_word ON rounds (game, word);
