"""Swiss-system tournaments: rules, files, storage and pages."""
