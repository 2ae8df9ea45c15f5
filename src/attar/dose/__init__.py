"""From weight to perceived intensity: how strong each material is, and how long it lasts."""
