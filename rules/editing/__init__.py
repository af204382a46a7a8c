"""All that makes or changes an edition. Every change goes through `writer`."""
