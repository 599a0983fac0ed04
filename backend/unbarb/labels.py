"""What the try-it page and the report call each category, in the order that the report lists them."""

CATEGORY_LABELS = {
    "threat": "Threat",
    "identity_attack": "Attack on identity",
    "sexual": "Sexual harassment",
    "insult": "Insult",
    "listed": "On the watch list",
    "profanity": "Swearing",
    "other": "Other",
}
