"""Files in and out: rosters, logs and spreadsheets."""
