"""The one procedure by which every attribute, skill and combat test is made."""
