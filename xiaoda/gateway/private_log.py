"""Logging a failure without what the customer wrote."""

import logging
import re
import sys
import traceback


def log_failure(logger: logging.Logger, what: str, customer_text: str) -> None:
    """Log the exception being handled. Its message may quote any part of the customer's text."""
    lines = []
    error = sys.exc_info()[1]
    while error is not None:
        frames = "".join(traceback.format_tb(error.__traceback__))
        lines.append(f"{frames}{type(error).__name__}: {_redacted(str(error), customer_text)}")
        error = error.__cause__
    logger.error("%s failed:\n%s", what, "\ncaused by\n".join(lines))


def _redacted(message: str, customer_text: str) -> str:
    """All Chinese goes, as it may have been normalised; and so does any word the customer typed."""
    typed = set(re.findall(r"[a-z0-9]{3,}", customer_text.lower()))
    message = re.sub(r"[A-Za-z0-9]+", lambda m: "…" if m[0].lower() in typed else m[0], message)
    return re.sub(r"[^\x00-\x7f]+", "…", message)
