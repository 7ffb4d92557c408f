"""Scoresheets, rules and backups as files: bytes in, bytes out."""
