"""The local web page. The server keeps nothing: all that was typed or uploaded travels in the form."""
