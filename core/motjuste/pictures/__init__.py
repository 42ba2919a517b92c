"""Maps and plots, drawn with no display."""
