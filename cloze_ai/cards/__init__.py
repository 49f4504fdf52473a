"""The one planner, from words to cards. It uses neither Qt nor a collection.

A source gives `card.Word`s, `search.search` finds each one's suggestions, `plan.Plan` assigns
sentences to cards (in a `listing.Listing` the learner does), and `card.enrich` finishes a card.
"""
