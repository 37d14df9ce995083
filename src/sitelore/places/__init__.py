"""The gazetteer, and look-ups from phones, postcodes, IP addresses and streets to places."""
