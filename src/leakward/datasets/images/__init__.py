"""Finds the test images that are copies of training images."""
