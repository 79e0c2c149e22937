"""The knowledge graph: things, their attributes, and questions about them."""
