"""Words and what is known of them: one folder of plain-text lists a language."""
