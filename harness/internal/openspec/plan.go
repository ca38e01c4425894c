// Package openspec runs the steps.json of an OpenSpec change.
package openspec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"walkthrough/harness/internal/engine"
	"walkthrough/harness/internal/shell"
	"walkthrough/harness/internal/worker"
	"walkthrough/internal/diag"
)

// format is the version of steps.json that this build writes. A file that names none has this one.
const format = 1

// status is where a step stands.
type status string

const (
	pending   status = "pending"
	completed status = "completed"
	skipped   status = "skipped"
	blocked   status = "blocked"
)

// surface is what it takes to verify a step.
type surface string

const (
	code       surface = "code"
	config     surface = "config"
	structural surface = "structural"
	visual     surface = "visual"
	gameplay   surface = "gameplay"
)

var surfaces = []surface{code, config, structural, visual, gameplay}

// artifact is an entry of `openspec status`.
type artifact struct {
	ID     string `json:"id"`
	Status string `json:"status"`
}

// plan is steps.json. Its text is kept, so that a rewrite changes only what the runner sets.
type plan struct {
	Format    int        `json:"walkthrough_format"`
	Goal      string     `json:"goal"`
	Cwd       string     `json:"cwd"`
	Source    string     `json:"plan_source"`
	Artifacts []artifact `json:"plan_artifacts"`

	steps []*step
	tail  string // the text after the last step
}

// step is an entry of steps.json.
type step struct {
	ID          name    `json:"id"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Files       names   `json:"files"`
	Deps        names   `json:"deps"`
	Surface     surface `json:"verify_surface"`
	Verify      string  `json:"verify_cmd"`
	Manual      bool    `json:"manual_required"`
	Status      status  `json:"status"`

	lead string // the text between the step before and this one
	text object
	pos  diag.Pos
}

// name is a string that may be written as a number, as ids often are.
type name string

func (n *name) UnmarshalJSON(data []byte) error {
	if bytes.ContainsAny(data[:1], "-0123456789") {
		*n = name(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(n))
}

// names is a list that may be written as its only entry.
type names []string

func (n *names) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var list []name
	err := json.Unmarshal(data, &list)
	for _, entry := range list {
		if entry := strings.TrimSpace(string(entry)); entry != "" {
			*n = append(*n, entry)
		}
	}
	return err
}

// parsePlan reads steps.json. What is wrong with it is a *diag.Error; what is stale is not.
func parsePlan(file, text string) (*plan, error) {
	p := &plan{}
	if err := json.Unmarshal([]byte(text), p); p.Format > format {
		return nil, diag.At(diag.Pos{File: file}, "the file has format %d, and this build reads up to %d", p.Format, format).Then("upgrade walkthrough")
	} else if err != nil {
		return nil, explain(diag.Pos{File: file, Line: 1}, text, err)
	}
	all, i := object(text).find("steps")
	if i < 0 || text[all[i].value.from] != '[' {
		return nil, diag.At(diag.Pos{File: file}, `there is no "steps" array`).Then("add one, or delete the file to have it drafted from tasks.md")
	}
	array, end, pos := all[i].value, 0, diag.Pos{File: file, Line: 1}
	for _, element := range members(text[array.from:array.to]) {
		from, to := array.from+element.value.from, array.from+element.value.to
		pos.Line += strings.Count(text[end:from], "\n")
		s := &step{lead: text[end:from], text: object(text[from:to]), pos: pos}
		if err := s.parse(); err != nil {
			return nil, err
		}
		pos.Line += strings.Count(text[from:to], "\n")
		p.steps, end = append(p.steps, s), to
	}
	if len(p.steps) == 0 {
		return nil, diag.At(diag.Pos{File: file}, `the "steps" array is empty`).Then("add a step, or delete the file to have it drafted from tasks.md")
	}
	p.tail = text[end:]
	_, err := engine.Order(p.tasks())
	return p, err
}

func (s *step) parse() error {
	if err := json.Unmarshal([]byte(s.text), s); err != nil {
		return explain(s.pos, string(s.text), err)
	}
	s.ID, s.Verify = name(shell.OneLine(shell.Clean(string(s.ID)))), strings.TrimSpace(s.Verify)
	s.Status = cmp.Or(status(strings.ToLower(strings.TrimSpace(string(s.Status)))), pending)
	s.Surface = cmp.Or(surface(strings.ToLower(strings.TrimSpace(string(s.Surface)))), code)
	firstLine, _, _ := strings.Cut(s.Description, "\n")
	s.Title = shell.OneLine(shell.Clean(cmp.Or(strings.TrimSpace(s.Title), firstLine)))
	s.Description = cmp.Or(s.Description, s.Title)
	switch {
	case s.ID == "":
		return diag.At(s.pos, `this step has no "id"`).Then("give it one")
	case s.Title == "":
		return diag.At(s.pos, `step %s has neither a "title" nor a "description"`, s.ID).Then("say what it is to do")
	case !slices.Contains(surfaces, s.Surface):
		return diag.At(s.pos, "step %s has the unknown verify_surface %q", s.ID, s.Surface).Then("use one of %v", surfaces)
	}
	return nil
}

// explain places a decoder's complaint about text, which starts at pos.
func explain(pos diag.Pos, text string, err error) error {
	at := func(offset int64) diag.Pos {
		pos.Line += strings.Count(text[:max(min(int(offset), len(text))-1, 0)], "\n")
		return pos
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return diag.At(at(syntax.Offset), "this is not valid JSON: %v", err).Then("correct it: JSON takes straight double quotes, and no comments or trailing commas")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.String: "a string", reflect.Slice: "an array", reflect.Struct: "an object"}
		return diag.At(at(wrong.Offset), "%s holds a JSON %s", cmp.Or(wrong.Field, "this place"), wrong.Value).
			Then("make it %s", cmp.Or(want[wrong.Type.Kind()], "a number"))
	}
	return diag.At(pos, "%v", err)
}

func (p *plan) String() string {
	var b strings.Builder
	for _, s := range p.steps {
		b.WriteString(s.lead)
		b.WriteString(string(s.text))
	}
	return b.String() + p.tail
}

func (p *plan) tasks() []engine.Task {
	tasks := make([]engine.Task, len(p.steps))
	for i, s := range p.steps {
		tasks[i] = engine.Task{ID: string(s.ID), Deps: s.Deps, Alone: true, Pos: s.pos}
	}
	return tasks
}

// ordered lists the steps as they are done.
func (p *plan) ordered() []*step {
	order, _ := engine.Order(p.tasks()) // parsePlan has checked it
	steps := make([]*step, len(order))
	for i, index := range order {
		steps[i] = p.steps[index]
	}
	return steps
}

func (p *plan) find(id string) *step {
	if i := slices.IndexFunc(p.steps, func(s *step) bool { return string(s.ID) == id }); i >= 0 {
		return p.steps[i]
	}
	return nil
}

func (p *plan) count(statuses ...status) int {
	n := 0
	for _, s := range p.steps {
		if slices.Contains(statuses, s.Status) {
			n++
		}
	}
	return n
}

// needsPerson reports whether the step stays pending until a person confirms it.
func (s *step) needsPerson() bool {
	return s.Manual || s.Surface == visual || s.Surface == gameplay || s.Verify == ""
}

func (s *step) label() string { return string(s.ID) + " — " + s.Title }

func (s *step) kind() worker.Kind { return worker.KindOf(strings.Join(s.get("kind"), "")) }

// get reads a field that this runner has added to the format. Another tool's use of the name reads as empty.
func (s *step) get(key string) []string {
	var values names
	if all, i := s.text.find(key); i >= 0 {
		_ = json.Unmarshal([]byte(s.text[all[i].value.from:all[i].value.to]), &values)
	}
	return values
}

// set writes a field, or removes it if the value is empty.
func (s *step) set(key, value string) {
	if s.text = s.text.with(key, encode(value)); value == "" {
		s.text = s.text.without(key)
	}
}

// add appends to a list those values that it lacks.
func (s *step) add(key string, values ...string) {
	list := s.get(key)
	fresh := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return slices.Contains(list, value) })
	if len(fresh) > 0 {
		s.text = s.text.with(key, encode(append(list, fresh...)))
	}
}

// mark sets the status, with the verdict and the reason for it.
func (s *step) mark(to status, verdict, reason string) {
	s.Status = to
	s.set("status", string(to))
	s.set("verdict", verdict)
	s.set("reason", reason)
}
