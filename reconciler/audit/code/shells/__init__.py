"""Readers of shell and PowerShell, and what the programs that they start do."""
