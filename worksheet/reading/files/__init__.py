"""Bytes become cells that know their address."""
