"""What the back ends of tickets and of the shop have in common."""
