"""The BPE question: a class that trains to a threshold, encodes and decodes."""
