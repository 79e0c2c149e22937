"""Tasks that are declared in YAML, and the orders that most of them are about."""
