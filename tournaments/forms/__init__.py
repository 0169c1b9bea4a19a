"""What people type, turned into engine values and actions."""
