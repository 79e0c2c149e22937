"""The database, which is the truth about knowledge and conversations."""
