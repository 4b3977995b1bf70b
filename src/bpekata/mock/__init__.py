"""Timed mock interviews, with an interviewer who has rules of their own."""
