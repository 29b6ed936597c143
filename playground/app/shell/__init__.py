"""What runs the app: the server, the component, and the frames and messages between them."""
