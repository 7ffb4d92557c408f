"""Scoresheets on paper."""
