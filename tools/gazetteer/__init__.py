"""The steps of tools/build_gazetteer.py."""
