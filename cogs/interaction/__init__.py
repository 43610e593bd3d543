"""One interaction: letting it in, putting it before the rules, and answering it."""
