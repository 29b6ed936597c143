"""Changes to a recipe's shapes and lists, whichever tool or control asks for them."""
