"""Turning a voice message into text, on this machine."""
