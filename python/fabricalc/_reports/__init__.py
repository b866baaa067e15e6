"""What each result shows of itself, as blocks that a terminal or a notebook can draw."""
