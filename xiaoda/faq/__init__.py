"""The FAQ: sheets in and out, and finding the entry that a question means."""
