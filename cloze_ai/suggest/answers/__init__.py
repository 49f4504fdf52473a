"""Judging what a learner types into a gap, and telling apart two words that they mix up."""
