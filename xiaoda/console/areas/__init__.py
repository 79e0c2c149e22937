"""The areas of the console. Each is a blueprint, with its pages and its routes under /api."""
