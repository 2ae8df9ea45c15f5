"""The accord library: how notes, families and scenes are built from raw materials."""
