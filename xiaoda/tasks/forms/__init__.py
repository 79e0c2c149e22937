"""The one mechanism under every task: reading slots from talk, and repairing it."""
