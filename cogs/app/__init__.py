"""The program: the client, its settings, serving, and the demo."""
