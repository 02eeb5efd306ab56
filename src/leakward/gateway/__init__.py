"""The observer of production: one guard, the gateways around it, and their evidence."""
