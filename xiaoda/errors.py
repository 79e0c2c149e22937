"""The errors that are meant to be read."""


class XiaodaError(Exception):
    """A fault in the input or the set-up. Its message gives the cause and the remedy."""


class RefusedError(Exception):
    """What a customer or an agent asked cannot be done. Its message tells them why, in Chinese."""
