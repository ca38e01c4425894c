package glossary

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/diag"
)

// reading is one way in which an entry fits a sentence.
type reading struct {
	entry   *entry
	pattern pattern
	values  values
}

func (r *reading) texts(asText func(string) action.Text) map[string]action.Text {
	texts := make(map[string]action.Text, len(r.values))
	for name, value := range r.values {
		texts[name] = asText(value)
	}
	return texts
}

// choose finds the one reading of a sentence, or nil. The entry named by except
// is passed over, so that it can build on a more general one of the same words.
func (g *Glossary) choose(text string, earlier []string, except *entry) (*reading, error) {
	sentence := readSentence(text)
	var found []*reading
	for _, e := range g.entries {
		if len(found) > 0 && e.distance > found[0].entry.distance {
			break
		}
		if e != except {
			found = append(found, e.read(sentence, earlier)...)
		}
	}
	best := slices.DeleteFunc(slices.Clone(found), func(r *reading) bool {
		return slices.ContainsFunc(found, func(other *reading) bool { return other.narrowerThan(r) })
	})
	switch {
	case len(best) == 0:
		return nil, nil
	case len(best) == 1:
		return best[0], nil
	case best[0].entry == best[1].entry:
		return nil, diag.At(best[0].entry.Pos, "the entry %q can read %q in two ways", best[0].entry.Sentence, text).
			Then("put the values in quotes in the sentence")
	}
	return nil, diag.At(best[0].entry.Pos, "%q fits both the entry %q and the entry %q (line %d)",
		text, best[0].entry.Sentence, best[1].entry.Sentence, best[1].entry.Pos.Line).
		Then("reword one of them, or add an entry for this very sentence")
}

func (e *entry) read(sentence pattern, earlier []string) []*reading {
	for _, p := range e.patterns {
		var found []*reading
		for _, got := range p.readings(sentence, nil) {
			for _, all := range e.inContext(got, earlier) {
				found = append(found, &reading{e, p, all})
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// inContext adds the values of the nearest earlier sentence that fits the entry's `after`.
func (e *entry) inContext(got values, earlier []string) []values {
	if len(e.after.tokens) == 0 {
		return []values{got}
	}
	for _, text := range slices.Backward(earlier) {
		if found := e.after.readings(readSentence(text), got); len(found) > 0 {
			return found
		}
	}
	return nil
}

// narrowerThan reports whether r's entry is a special case of the other's.
func (r *reading) narrowerThan(other *reading) bool {
	mine, theirs := r.entry.after, other.entry.after
	if (len(mine.tokens) > 0) != (len(theirs.tokens) > 0) {
		return len(mine.tokens) > 0
	}
	within := other.pattern.covers(r.pattern) && theirs.covers(mine)
	return within && (!r.pattern.covers(other.pattern) || !mine.covers(theirs))
}

// covers reports whether p fits the other pattern's own text, parameters and all.
func (p pattern) covers(other pattern) bool {
	other.tokens = slices.Clone(other.tokens)
	for i, t := range other.tokens {
		if t.parameter {
			other.tokens[i].text = "{}"
		}
	}
	return len(p.readings(other, nil)) > 0
}
