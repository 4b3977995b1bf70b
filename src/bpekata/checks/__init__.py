"""What the kata tests are written with: the `kata` fixture, texts to draw, real prose."""
