"""Importing input-method dictionaries, stop words and synonyms into an assistant's word lists."""
