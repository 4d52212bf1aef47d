"""Tables drawn with seaborn."""
