"""Pretrained encoders, exported once and served quantised."""
