"""Talk with a candidate about any subject. Nothing here names one.

intents = understand(text, brief)      understanding.py reads English, and knows no answer
reply = respond(intents, brief)        responding.py reads no English, and knows the answers
"""
