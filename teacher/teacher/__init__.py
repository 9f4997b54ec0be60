"""Fine-tunes a transformer as a tagger and parser, to label data for featherparse's models."""
