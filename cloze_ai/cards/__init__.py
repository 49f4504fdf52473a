"""The one planner, from words to cards. It uses neither Qt nor a collection."""
