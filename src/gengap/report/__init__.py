"""Tables, claims and figures set as a Quarto report."""
