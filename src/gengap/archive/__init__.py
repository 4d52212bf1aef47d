"""A finished run as one zip, which a stranger can verify and reproduce."""
