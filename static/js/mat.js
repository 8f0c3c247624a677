// The mat.
