package context

// The original receives from the closed channel, which would make every caller
// async. The lock orders it after the whole of cancel just as well.
func (c *cancelCtx) Err() error {
	c.mu.Lock()
	err, _ := c.err.Load().(error)
	c.mu.Unlock()
	return err
}
