"""What the terminal shows. Display prints, and decides nothing."""
