package gcm

// The original is a self-test for FIPS mode, which is off.
func init() {}
