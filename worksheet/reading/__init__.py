"""Bytes become cells that know their address, and a reader for each layout interprets them."""
