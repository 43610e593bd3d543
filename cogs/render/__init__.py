"""From what a viewer may see to what Discord is sent."""
