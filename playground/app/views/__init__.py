"""What the plots show. Each view lists its layers."""
