"""What the questions that ask for plain functions have in common."""
