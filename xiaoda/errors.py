"""The error that an operator is meant to read."""


class XiaodaError(Exception):
    """A fault in the input or the set-up. Its message gives the cause and the remedy."""
