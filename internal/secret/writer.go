package secret

import (
	"io"
	"strings"
	"sync"
)

const (
	whiteSpace = " \t\r\n"
	// longestHeld bounds what a Writer keeps back of a text without white space.
	longestHeld = 64 << 10
)

// Writer masks what is written to w, even a secret that is split across writes.
// It masks as MaskPage does, since ordinary words make up messages and JSON keys too.
// It keeps back an unfinished word until more comes or it is closed. Close does not close w.
func (v *Vault) Writer(w io.Writer) io.WriteCloser { return &writer{vault: v, out: w} }

type writer struct {
	vault *Vault
	out   io.Writer
	mu    sync.Mutex
	held  string
}

func (w *writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held += string(p)
	return len(p), w.flush(w.vault.safeCut(w.held))
}

func (w *writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.flush(len(w.held))
}

func (w *writer) flush(n int) error {
	if n == 0 {
		return nil
	}
	ready := w.held[:n]
	w.held = w.held[n:]
	_, err := io.WriteString(w.out, w.vault.MaskPage(ready))
	return err
}

// safeCut gives an offset in text that no secret can straddle, whatever follows.
func (v *Vault) safeCut(text string) int {
	cut := strings.LastIndexAny(text, whiteSpace) + 1
	if len(text)-cut > 2*longestHeld {
		cut = len(text) - longestHeld
	}
	cut = min(cut, v.unfinished(text))
	found := v.find(text, true)
	for i := len(found) - 1; i >= 0; i-- {
		if found[i].from < cut && cut < found[i].to {
			cut = found[i].from
		}
	}
	return cut
}

// unfinished gives the start of the word in which text begins to spell a secret that holds white space.
func (v *Vault) unfinished(text string) int {
	v.mu.RLock()
	defer v.mu.RUnlock()
	start := len(text)
	for _, s := range v.spaced {
		for from := max(0, len(text)-len(s)+1); from < start; from++ {
			if strings.HasPrefix(s, text[from:]) {
				start = strings.LastIndexAny(text[:from], whiteSpace) + 1
			}
		}
	}
	if start == len(text) {
		return len(text)
	}
	return start
}
