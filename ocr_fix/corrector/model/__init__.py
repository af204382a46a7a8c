"""What is known before a document is seen: the lexicon, n-grams, network and confusions."""
