"""List the regions that every pack has."""

from ageofciv.cards.verbs.inputs import N_

REGIONS = {
    "west-asia": N_("West Asia"),
    "africa": N_("Africa"),
    "europe": N_("Europe"),
    "south-asia": N_("South and Southeast Asia"),
    "east-asia": N_("East Asia"),
    "americas": N_("The Americas"),
    "oceania": N_("Oceania"),
}
MAX_OWN_REGIONS = 16
NO_REGION = "none"  # A search of the gallery uses this, so no region can have it as its id.
