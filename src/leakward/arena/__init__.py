"""Trains models with and without what an audit flagged, to show what the leak is worth."""
