"""What is particular to the BPE question: its calls, worked by the oracle."""
