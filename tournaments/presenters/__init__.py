"""Engine values made ready for templates. Numbers become strings here: localising each is slow."""
