"""A learner's workspace: where each kata stands, and what they have done so far."""
