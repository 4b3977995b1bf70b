"""What the questions that ask for a class `Tokenizer` have in common."""
