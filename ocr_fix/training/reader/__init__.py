"""Train the line reader: ``python -m ocr_fix.training.reader DATA``."""
