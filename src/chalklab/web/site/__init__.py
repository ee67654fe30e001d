"""Builds the static site, on a machine that has Node.js."""
