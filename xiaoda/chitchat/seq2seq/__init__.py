"""The attentive encoder-decoder: trained in PyTorch, and served without it."""
