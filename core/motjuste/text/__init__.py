"""Words as text: spelling, inflection, sound and sentence vectors. Imports nothing else of motjuste."""
