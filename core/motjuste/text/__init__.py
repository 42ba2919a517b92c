"""Words, their forms and sounds, and the encoder. Imports nothing else of ours."""
