"""The reference answers, under the same names as the stubs in kata/."""
