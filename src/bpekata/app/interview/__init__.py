"""Timed mock interviews: start one, take its steps, and finish it for the debrief."""
