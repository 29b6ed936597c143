"""What the pointer does on the plots."""
