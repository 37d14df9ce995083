"""What sitelore knows of each language and each country: a folder of data for each."""
