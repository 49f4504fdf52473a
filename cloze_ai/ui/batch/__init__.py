"""The windows that make cards for many words at once."""
