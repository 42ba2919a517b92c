"""Learning senses and vocabulary from the owner's own texts. See docs/learning.md."""
