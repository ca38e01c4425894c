// Package secret keeps credentials, tokens and cookies out of everything that is written or shown.
package secret

import (
	"encoding/base64"
	"slices"
	"strings"
	"sync"
)

// Placeholder stands where a secret stood.
const Placeholder = "[masked]"

// shortestEncoded is the length below which a piece of base64 would turn up by chance.
const shortestEncoded = 6

// Vault holds the secrets of one process. It is safe for concurrent use, and
// the cost of masking does not grow with their number.
type Vault struct {
	mu      sync.RWMutex
	values  []string
	known   map[string]bool
	needles index
	words   []string // secrets that are ordinary short words
	hidden  []string // those of the words that no public text spells out
	spaced  []string // spellings of secrets that hold white space
}

// NewVault returns an empty vault.
func NewVault() *Vault { return &Vault{known: map[string]bool{}} }

// Add makes s a secret.
func (v *Vault) Add(s string) {
	if strings.TrimSpace(s) == "" {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.known[s] {
		return
	}
	v.known[s] = true
	v.values = append(v.values, s)
	if isWord(s) {
		v.words, v.hidden = append(v.words, s), append(v.hidden, s)
	} else {
		v.needles.add(s)
	}
	if strings.ContainsAny(s, whiteSpace) {
		v.needles.add(strings.ReplaceAll(s, " ", "+"))
		v.spaced = append(v.spaced, spellings(s)...)
	}
	for _, encoded := range base64Forms(s) {
		v.needles.add(encoded)
	}
}

// Values lists the secrets in the order in which they were added, but for words that are overlooked.
func (v *Vault) Values() []string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return slices.DeleteFunc(slices.Clone(v.values), func(s string) bool { return isWord(s) && !slices.Contains(v.hidden, s) })
}

// Mask replaces every secret in s: plain, in base64 at any alignment, and under
// up to two layers of URL, JSON or HTML escaping.
func (v *Vault) Mask(s string) string { return v.mask(s, true) }

// MaskPage is Mask for a description of the target that must stay usable. It
// leaves a password that is an ordinary short word, such as "admin", unless the
// text gives it as a secret: in a path or a label that word is a coincidence.
func (v *Vault) MaskPage(s string) string { return v.mask(s, false) }

func (v *Vault) mask(s string, words bool) string {
	found := v.find(s, words)
	if len(found) == 0 {
		return s
	}
	var b strings.Builder
	done := 0
	for _, at := range found {
		if at.from >= done {
			b.WriteString(s[done:at.from])
			b.WriteString(Placeholder)
		}
		done = max(done, at.to)
	}
	return b.String() + s[done:]
}

// find gives the places of secrets in s, ordered by their start.
func (v *Vault) find(s string, words bool) []span {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if len(v.values) == 0 {
		return nil
	}
	found := search(s, escapeLayers, func(text string) []span {
		spans := append(v.needles.find(text), findGiven(text, v.words)...)
		if words {
			spans = append(spans, findEach(text, v.hidden)...)
		}
		return spans
	})
	slices.SortFunc(found, func(a, b span) int { return a.from - b.from })
	return found
}

// base64Forms gives, for each alignment and alphabet, the characters that s
// alone decides, and the form that it takes at the end of an encoded text.
func base64Forms(s string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for shift := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, shift), s...))
			from, to := (shift*8+5)/6, (shift+len(s))*8/6
			if to-from >= shortestEncoded {
				forms = append(forms, encoded[from:to], encoded[from:])
			}
		}
	}
	return forms
}
