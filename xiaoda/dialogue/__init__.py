"""Deciding what to say to a message that is not a step of a task."""
