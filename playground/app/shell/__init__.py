"""What runs the app: the component, and the frames and requests that pass through it."""
