"""Who made each difference between raw and established text. It runs the corrector."""
