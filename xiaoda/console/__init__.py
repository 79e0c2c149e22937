"""The pages and routes that staff use."""
