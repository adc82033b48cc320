"""Which variable each name stands for."""
