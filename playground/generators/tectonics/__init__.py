"""The pattern `plates`: drifting plates, and the continents, ranges and islands that they make."""
