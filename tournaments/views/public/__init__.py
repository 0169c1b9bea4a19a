"""The pages under /t/, which anyone may follow."""
