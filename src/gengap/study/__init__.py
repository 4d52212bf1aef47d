"""The study file: its schema, its formulas and the cells that it expands to."""
