"""Reading and writing Chinese times."""
