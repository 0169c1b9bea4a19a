"""The pages under /manage/, for organisers and the holders of links."""
