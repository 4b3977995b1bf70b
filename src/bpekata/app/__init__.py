"""The use cases. They return typed data, and never print."""
