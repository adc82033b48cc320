"""The search for the DAG that fits one correlation matrix best."""
