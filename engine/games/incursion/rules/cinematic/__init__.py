"""The cards and turn bidding of the solitaire missions."""
