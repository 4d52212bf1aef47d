"""Further measurements on fits."""
