package output

// Recall returns the file that this build has written under a name, or else that an earlier one left there, or nil.
// A file that has changed since is not returned. Several goroutines may call it at once.
func (f *Folder) Recall(name string) []byte {
	f.mu.Lock()
	known := f.written.has(name) || f.earlier.has(name)
	f.mu.Unlock()
	if !known {
		return nil
	}
	for _, at := range []string{stagedPath(name), name} {
		if info, err := f.root.Lstat(at); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := f.root.ReadFile(at)
		sum := checksum(data)
		f.mu.Lock()
		whole := err == nil && (f.written.hasInAnyCase(name, sum) || f.earlier.hasInAnyCase(name, sum))
		f.mu.Unlock()
		if whole {
			return data
		}
	}
	return nil
}
