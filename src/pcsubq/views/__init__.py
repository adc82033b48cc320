"""What users see: terminal text, HTML, pictures and graph exports."""
