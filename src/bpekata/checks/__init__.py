"""What the kata tests are written with: the `kata` fixture, texts to test on, and speed tests."""
