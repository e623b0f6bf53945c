"""What every layer uses: stops, limits, text and rounding."""
