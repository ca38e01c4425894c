package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file gives placeholders, such as the {id} of a path, their values from earlier answers.

var (
	parameter = regexp.MustCompile(`\$?\{\{?[\w.-]+\}\}?|<[\w][\w .'-]*>|/:\w+`)
	htmlTags  = words.NewSet("<script> <b> <i> <p> <br> <div> <img> <html> <h1> <a>")
)

// isPlaceholder reports whether the whole text stands for a value.
func isPlaceholder(text string) bool {
	return text != "" && text[0] != '/' && parameter.FindString(text) == text && !htmlTags[text]
}

// filledIn gives a text of the spec, or the value that it stands for.
func (d *draft) filledIn(text string) (action.Text, bool) {
	if !isPlaceholder(text) {
		return action.Literal(text), true
	}
	return d.valueFor(text, "")
}

// path reads a path of the spec, and fills its parameters in.
func (d *draft) path(t sentence.Token) (action.Text, bool) {
	var out action.Text
	rest := strings.TrimSpace(t.Text)
	for at := parameter.FindStringIndex(rest); at != nil; at = parameter.FindStringIndex(rest) {
		if rest[at[0]] == '/' {
			at[0]++
		}
		before, kind := rest[:at[0]], ""
		if strings.HasSuffix(before, "/") {
			kind = kindOfPath(before)
		}
		value, ok := d.valueFor(rest[at[0]:at[1]], kind)
		if !ok || strings.Contains(string(out), string(value)) && value != action.Ref(action.Unique) {
			return "", d.miss("nothing gives a value to %s in %s", rest[at[0]:at[1]], t.Text)
		}
		out, rest = out+pathText(before)+value, rest[at[1]:]
	}
	return out + pathText(rest), true
}

func pathText(s string) action.Text { return action.Literal(strings.ReplaceAll(s, " ", "%20")) }

var aboutKey = words.NewSet("from of in returned created new s the that by")

// valueFor resolves {id}, <order id>, {B2.id} or <id from B2>. The kind, if any, is that of the record that it belongs to.
func (d *draft) valueFor(placeholder, kind string) (action.Text, bool) {
	var named []string
	var r *record
	for _, word := range strings.FieldsFunc(placeholder, func(c rune) bool { return strings.ContainsRune("${}<>:. '", c) }) {
		if d.ids[word] {
			r = d.from(word, kind)
		} else if !aboutKey[word] {
			named = append(named, word)
		}
	}
	key := strings.Join(named, "_")
	if key == action.Unique || strings.EqualFold(key, action.Password) && d.account != "" {
		return action.Ref(strings.ToLower(key)), true
	}
	if parts := words.Split(key); len(parts) > 1 && parts[len(parts)-1] == "id" {
		kind = strings.Join(parts[:len(parts)-1], " ")
	}
	if r == nil {
		r = d.postedRecord(kind)
	}
	if value, ok := d.keyOf(r, key); ok {
		return value, true
	}
	return "", d.miss("nothing gives a value to %s; name the behavior that makes the record, as in “the order from B2”", placeholder)
}

// postedRecord is the record of a kind that a request made or found: the last one mentioned, or else one of a behavior that this one names.
func (d *draft) postedRecord(kind string) *record {
	var known []*record
	for _, needed := range d.References(d.behavior, d.needs) {
		known = append(known, d.about[needed.Step]...)
	}
	known = append(known, d.records...)
	for _, r := range slices.Backward(known) {
		if r.posted != nil && (kind == "" || covers(r.kindStems(), words.Stems(kind)) || covers(words.Stems(kindOfPath(r.posted.plainPath())), words.Stems(kind))) {
			return r
		}
		if r == d.it && r.posted == nil && r.name != "" && r.madeBy == "" {
			return r
		}
	}
	if d.it != nil && d.it.posted != nil && d.it.kind != "" {
		return nil
	}
	return d.it
}

// keyOf gives a record's id, or another key, from the answer to the request that made it.
func (d *draft) keyOf(r *record, key string) (action.Text, bool) {
	switch {
	case r == nil || key == "":
		return "", false
	case r.posted == nil:
		isNumber := strings.Trim(r.name.Plain(), "0123456789") == ""
		return r.name, r.name != "" && r.madeBy == "" && r.row == "" && (isNumber || !slices.Contains(words.Stems(key), "id"))
	}
	c, maker := r.posted, r.madeBy
	if slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.Request == c.line }) {
		return d.keepHere(c, key), !c.refused || d.part == when
	}
	if c.refused || d.done[maker] == nil {
		return "", false
	}
	value, ok := keepIn(&d.done[maker].Steps[0], c, key, maker)
	if ok {
		d.needs = need(d.needs, maker, string(value))
	}
	return value, ok
}

// keepHere makes this step remember a key of a call's answer.
func (d *draft) keepHere(c *call, key string) action.Text {
	lines := make([]plan.Line, len(d.entries))
	for i, e := range d.entries {
		lines[i] = e.Line
	}
	line, at, isNew := captureLine(lines, c, key, d.behavior.ID)
	if isNew {
		last := d.entries[at-1]
		d.entries = slices.Insert(slices.Clone(d.entries), at, entry{Line: plan.Line{Do: line}, part: last.part, account: last.account})
	}
	return action.Ref(line.As)
}

// keepIn makes an earlier step remember a key of a call's answer, after its checks of that answer.
func keepIn(step *plan.Step, c *call, key, behavior string) (action.Text, bool) {
	line, at, isNew := captureLine(slices.Concat(step.Setup, step.Action, step.Expected), c, key, behavior)
	switch setup, action := len(step.Setup), len(step.Action); {
	case !isNew:
	case at <= setup:
		step.Setup = slices.Insert(step.Setup, at, plan.Line{Do: line})
	case at < setup+action:
		step.Action = slices.Insert(step.Action, at-setup, plan.Line{Do: line})
	default:
		step.Expected = slices.Insert(step.Expected, at-setup-action, plan.Line{Do: line})
	}
	return action.Ref(line.As), line.As != ""
}

// captureLine gives the line that remembers a key of a call's answer, and its place among the lines, unless they have it.
func captureLine(lines []plan.Line, c *call, key, behavior string) (line action.Line, at int, isNew bool) {
	sent := slices.IndexFunc(lines, func(l plan.Line) bool { return l.Do.Request == c.line })
	if sent < 0 {
		return line, 0, false
	}
	for at = sent + 1; at < len(lines) && (lines[at].Do.Verb == action.Check || lines[at].Do.Verb == action.Remember); {
		at++
	}
	path, short := keyPath(c, key, lines[sent+1:at])
	for _, l := range lines[sent+1 : at] {
		if l.Do.Verb == action.Remember && l.Do.Subject == jsonAt(path) {
			return l.Do, at, false
		}
	}
	base := strings.Join(words.Split("_ "+short+" "+behavior), "_")
	if !plainKey.MatchString(base) {
		base = "_" + base
	}
	name := base
	for n := 2; slices.ContainsFunc(lines, func(l plan.Line) bool { return l.Do.As == name }); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return remember(jsonAt(path), name), at, true
}

// keyPath says where an answer has a key: where its checks look for it, or the contract has it. An orderId may be a plain id.
func keyPath(c *call, key string, checks []plan.Line) (path, short string) {
	names := []string{key}
	if parts := words.Split(key); len(parts) > 0 && parts[len(parts)-1] == "id" {
		names = append(names, "id")
	}
	answer := locus{path: c.root}
	if c.operation != nil && c.root == "$" {
		_, answer.schema = c.operation.Success()
	}
	for _, name := range names {
		for _, l := range checks {
			if at := l.Do.Subject.Name.Plain(); l.Do.Subject.Kind == action.JSONPath && !l.Do.Test.Negative() && strings.HasSuffix(at, "."+name) && !strings.Contains(at, "[") {
				return string(l.Do.Subject.Name), name
			}
		}
		if found := answer.find(func(property string, _ locus) bool { return words.Same(property, name) }); len(found) == 1 {
			return found[0].path, name
		}
	}
	short = names[len(names)-1]
	return member(c.root, short), short
}
