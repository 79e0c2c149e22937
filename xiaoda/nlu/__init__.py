"""The models behind the NLU components."""
