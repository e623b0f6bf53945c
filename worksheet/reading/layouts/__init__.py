"""Cells and their roles become observations. Nothing is guessed here."""
