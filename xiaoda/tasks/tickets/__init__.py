"""Train and flight tickets."""
