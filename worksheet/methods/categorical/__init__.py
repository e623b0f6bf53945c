"""What the methods for ratings in categories share."""
