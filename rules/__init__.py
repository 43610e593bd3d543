"""The games and the table they are played at. Pure: no Discord, storage, I/O or clock."""
