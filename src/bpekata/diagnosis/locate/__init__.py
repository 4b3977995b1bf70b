"""Find the line or the function in a learner's own code that holds the bug."""
