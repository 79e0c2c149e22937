"""Business rules: wordings that name an intent or have a fixed answer."""
