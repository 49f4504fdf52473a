"""A word's forms with their tags, and which of them a spelling is in its sentence."""
