"""Things that the assistant does for a customer through a form."""
