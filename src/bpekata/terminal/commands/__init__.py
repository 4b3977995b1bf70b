"""Each command parses its arguments, calls one use case, and shows the result."""
