"""What particular skills can do, with security, signals and sensors (pp. 222-245, 569-574)."""
