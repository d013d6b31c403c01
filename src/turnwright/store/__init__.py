"""The database that the command line and the desk share. It keeps each journal as it is."""
