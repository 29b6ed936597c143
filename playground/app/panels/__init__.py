"""The Explore tab, the dialogs, and files to and from the browser."""
