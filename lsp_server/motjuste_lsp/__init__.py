"""The language server. It speaks the protocol, and leaves the words to the core."""
