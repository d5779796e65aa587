package metrics

// Read marks each sample as unsupported, as the host keeps no such figures.
func Read(m []Sample) {
	for i := range m {
		m[i].Value = Value{}
	}
}
