"""Handing a conversation to a person: the queue, and the staff who serve it."""
