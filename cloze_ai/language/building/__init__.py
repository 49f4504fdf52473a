"""Counting a language's tables from text, with numpy alone."""
