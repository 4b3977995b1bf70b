"""What an interviewer computes in the rounds that ask for plain functions."""
