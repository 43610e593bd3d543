"""Work that no reply waits for, or that runs in other processes."""
