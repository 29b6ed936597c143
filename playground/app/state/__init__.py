"""What the app holds, and its connection to the browser."""
