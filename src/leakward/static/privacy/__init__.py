"""The rule family that follows personal data to the calls that send it."""
