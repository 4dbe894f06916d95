"""Learners shared by every entity type."""
