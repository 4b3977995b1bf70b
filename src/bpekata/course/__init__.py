"""The katas: their order, hints, notes and stubs, and the mistakes that have a name."""
