"""Measurements over a scene, and fitting it to them. Start reading at `analysis`."""
