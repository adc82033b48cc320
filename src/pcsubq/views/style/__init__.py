"""The look that the report and the page share: their colours and their stylesheet."""
