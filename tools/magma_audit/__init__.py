"""Finds what makes a GPU library fail to link or load. It never runs what it reads."""
