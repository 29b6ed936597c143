"""Reading the user's models, from binary glTF."""
