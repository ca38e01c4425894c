package plan

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/markdown"
)

var stepID = regexp.MustCompile(`^S\d+`)

// cutStepID reads "S1 — name", and "Step 1: name" as the same.
func cutStepID(in markdown.Inline) (string, markdown.Inline, bool) {
	if word, rest, _ := in.Cut(" "); strings.EqualFold(word.Raw(), "step") {
		if number, name, _ := rest.Cut(" ", ":", "."); numberAfter("", number.Raw()) > 0 {
			return "S" + number.Raw(), name.TrimLeft("—–-: "), true
		}
		in = rest
	}
	return in.CutID()
}

func looksLikeStep(blocks []markdown.Block) bool {
	return hasField(blocks, "behaviors", "surface", "expected")
}

func hasField(blocks []markdown.Block, keys ...string) bool {
	return slices.ContainsFunc(blocks, func(b markdown.Block) bool {
		if b.Depth > 1 {
			return false
		}
		lead, found := fields(b, isStepField)
		return lead.Empty() && slices.ContainsFunc(found, func(f markdown.Field) bool { return slices.Contains(keys, f.Key) })
	})
}

// stated is a field with the blocks that stand under it.
type stated struct {
	markdown.Field
	under []markdown.Block
}

// values are the field's own text, and each text under it.
func (f stated) values() []markdown.Inline {
	var values []markdown.Inline
	if !markdown.Blank(f.Value.Raw()) {
		values = append(values, f.Value)
	}
	for _, b := range f.under {
		if !b.Inline.Empty() {
			values = append(values, b.Inline)
		}
	}
	return values
}

func (f stated) text() string {
	var texts []string
	for _, v := range f.values() {
		texts = append(texts, v.Text())
	}
	return strings.Join(texts, " ")
}

// items are the values, parted at commas.
func (f stated) items() []markdown.Inline {
	var items []markdown.Inline
	for _, v := range f.values() {
		items = append(items, v.Split(",;")...)
	}
	return items
}

// shape says what may stand under a field.
type shape int

const (
	unknownField shape = iota
	oneWord            // nothing; what does is a note
	freeText           // more of its text
	listed             // its items, even if they are not indented
)

// gather sorts blocks into the fields that shapeOf knows and a person's additions.
func gather(blocks []markdown.Block, shapeOf func(key string) shape) (known []stated, extra []Section) {
	isKnown := func(key string) bool { return shapeOf(key) != unknownField }
	open, depth := unknownField, 0
	for len(blocks) > 0 {
		b, n := blocks[0], 1
		lead, found := fields(b, isKnown)
		labelled := lead.Empty() && len(found) > 0
		switch {
		case lead.Empty() && slices.ContainsFunc(found, func(f markdown.Field) bool { return isKnown(f.Key) }):
			for _, f := range found {
				if open, depth = shapeOf(f.Key), b.Depth; open == unknownField {
					extra = append(extra, fieldSection("- ", f.Label, f.Value))
				} else {
					known = append(known, stated{Field: f})
				}
			}
		case !labelled && open > oneWord && belongs(b, known[len(known)-1], open, depth):
			known[len(known)-1].under = append(known[len(known)-1].under, b)
		default:
			for b.Depth > 0 && n < len(blocks) && (blocks[n].Depth > b.Depth || blocks[n].Depth == b.Depth && !blocks[n].Item) {
				n++
			}
			kept := Section{Markdown: dedent(markdown.Source(blocks[:n]))}
			if labelled {
				kept.Name = found[0].Label
			}
			if extra = append(extra, kept); b.Depth <= depth && b.Kind != markdown.Aside {
				open = unknownField
			}
		}
		blocks = blocks[n:]
	}
	return known, extra
}

// belongs reports whether b is part of the field before it, whose label stood at that depth.
func belongs(b markdown.Block, f stated, open shape, depth int) bool {
	switch {
	case b.Kind == markdown.Aside, b.Kind != markdown.Paragraph && open != listed:
		return false
	case b.Depth > depth, b.Depth == depth && depth > 0 && !b.Item:
		return true
	case open != listed:
		return false
	}
	_, _, isCode := b.Inline.CutCode()
	unindented := f.Value.Empty() && (len(f.under) == 0 || f.under[0].Depth == b.Depth)
	return b.Item && isCode || unindented && (b.Item || b.Kind == markdown.Code)
}

func dedent(source string) string {
	indent := source[:len(source)-len(strings.TrimLeft(source, " \t"))]
	if !strings.Contains("-*+", source[len(indent):min(len(source), len(indent)+1)]) {
		return source
	}
	return strings.ReplaceAll(source[len(indent):], "\n"+indent, "\n")
}

func (r *reader) step(id string, name markdown.Inline, line int, body []markdown.Block) error {
	if first, again := r.stepLines[id]; again {
		return r.at(line, "duplicate step id %s, first used on line %d", id, first).Then("give one of the two an id that no step has had")
	}
	r.stepLines[id] = line
	s := stepReader{reader: r, Step: Step{ID: id, Name: name.Text(), Pos: r.pos(line)}}
	found, extra := gather(body, func(key string) shape { return stepFields[key].shape })
	seen := map[string]int{}
	for _, f := range found {
		if first, again := seen[f.Key]; again {
			return r.at(f.Line, "%s has a second %s; the first is on line %d", id, f.Label, first).Then("keep one of the two")
		}
		seen[f.Key] = f.Line
		if err := stepFields[f.Key].read(&s, f); err != nil {
			return err
		}
	}
	s.Extra = append(s.Extra, extra...)
	acts := len(s.Setup)+len(s.Action)+len(s.Expected) > 0
	if !s.statesWrites && acts {
		s.Writes.Unknown = true
	}
	if !s.statesReversibility && s.Writes.Any() {
		s.Irreversible = true
	}
	r.Steps = append(r.Steps, s.Step)
	return nil
}
