"""Results as text for a terminal. All clipping and colour is decided here."""
