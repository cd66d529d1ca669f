"""What the live board needs of the application: who has signed in, and who has which match in view."""
