"""The mock interviewer, who has rules of their own and answers questions about them."""
