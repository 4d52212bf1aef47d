"""Users' tables, read as they were saved."""
