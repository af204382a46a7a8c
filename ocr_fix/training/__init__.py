"""Build the corrector's model from a folder of data: ``python -m ocr_fix.training DATA``."""
