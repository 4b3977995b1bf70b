"""Use the candidate's own language model. It reads English; it is told no rule that was drawn.

client.py sends a request and checks the reply. Each of the other files makes one kind of request.
"""
