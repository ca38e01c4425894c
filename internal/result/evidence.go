package result

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/diag"
)

// Phase is the list of a step that a line stands in.
type Phase string

// The phases.
const (
	Setup    Phase = "setup"
	Action   Phase = "action"
	Expected Phase = "expected"
	Undo     Phase = "undo"
)

// Outcome is what became of one line.
type Outcome string

// The outcomes.
const (
	Done        Outcome = "done"        // the action was done, or the check held
	Mismatch    Outcome = "mismatch"    // the check did not hold
	Missing     Outcome = "missing"     // the control or route is not there, or is disabled
	Unclear     Outcome = "unclear"     // it would take a judgment: two matches, no sign-in, an absence on an error page
	Obstructed  Outcome = "obstructed"  // the control is there, but covered, read-only or otherwise not to be used by the tool
	Fenced      Outcome = "fenced"      // the fence stopped what the line needed
	Environment Outcome = "environment" // the target, network or browser broke
	NotReached  Outcome = "not reached"
)

// Line is the record of one action or check.
type Line struct {
	Phase   Phase   `json:"phase"`
	Text    string  `json:"text"`
	Check   bool    `json:"check,omitempty"`
	Clause  string  `json:"clause,omitempty"`
	As      string  `json:"as,omitempty"` // who did it: an account's user, "a visitor", …
	Outcome Outcome `json:"outcome"`
	// Observed says in plain words what was seen, or what went wrong and what to do.
	Observed string              `json:"observed,omitempty"`
	Saw      *action.Observation `json:"saw,omitempty"`
	// Lookalike is a text that differs from the one that a check missed only in its letter case or its marks.
	Lookalike string `json:"lookalike,omitempty"`
	// Near means that the check found something like what it seeks, and that a person is to say whether that is meant.
	Near bool     `json:"near,omitempty"`
	Pos  diag.Pos `json:"pos,omitzero"`
}

// Actors lists who did the lines of a phase, in order.
func Actors(lines []Line, phase Phase) []string {
	var actors []string
	for _, line := range lines {
		if line.Phase == phase && line.As != "" {
			actors = append(actors, line.As)
		}
	}
	return slices.Compact(actors)
}

// Evidence is what backs a verdict.
type Evidence struct {
	ActedAs     []string     `json:"acted_as,omitempty"` // who did the When, in order
	Sent        []string     `json:"sent,omitempty"`     // the writes that left, and the commands that were started
	Screenshots []Screenshot `json:"screenshots,omitempty"`
	Outlines    []Outline    `json:"outlines,omitempty"`  // for the next plan
	Exchanges   []Exchange   `json:"exchanges,omitempty"` // API calls, catcher reads, and the writes that a page sent
	Commands    []Command    `json:"commands,omitempty"`
	Console     []string     `json:"console,omitempty"`         // errors only
	Failed      []string     `json:"failed_requests,omitempty"` // "GET /x: 500"
	Stopped     []Stopped    `json:"stopped,omitempty"`
	Timeline    []Moment     `json:"timeline,omitempty"` // of a failed or blocked step: one for each line that was reached
}

// Files lists what is kept under evidence/.
func (e Evidence) Files() []string {
	var files []string
	for shot := range e.Pictures() {
		if !slices.Contains(files, shot.File) {
			files = append(files, shot.File)
		}
	}
	for _, page := range e.Outlines {
		files = append(files, page.File)
	}
	return files
}

// Screenshot is a picture under evidence/.
type Screenshot struct {
	File   string `json:"file"` // relative to the walkthrough's folder, with forward slashes
	URL    string `json:"url,omitempty"`
	Before string `json:"before,omitempty"` // the clause that was done next; empty at the end of the step
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Marks  []Box  `json:"marks,omitempty"`  // the checked elements
	Sketch bool   `json:"sketch,omitempty"` // it is an SVG drawn from the page's text and boxes
}

// Box is a rectangle of a screenshot, in pixels.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Exchange is a request and its response. Long bodies are cut, and say so.
type Exchange struct {
	Method          string            `json:"method"`
	URL             string            `json:"url"`
	RequestHeaders  map[string]string `json:"request_headers,omitempty"`
	RequestBody     string            `json:"request_body,omitempty"`
	Status          int               `json:"status,omitempty"`
	ResponseHeaders map[string]string `json:"response_headers,omitempty"`
	ResponseBody    string            `json:"response_body,omitempty"`
	Error           string            `json:"error,omitempty"`
}

// Command is a program that was run.
type Command struct {
	Args     []string `json:"args"`
	Stdout   string   `json:"stdout,omitempty"`
	Stderr   string   `json:"stderr,omitempty"`
	ExitCode int      `json:"exit_code"`
}

// Stopped is a request that the fence kept in.
type Stopped struct {
	Method      string `json:"method"`
	URL         string `json:"url"`
	ContentType string `json:"content_type,omitempty"`
	Body        string `json:"body,omitempty"`
	Why         string `json:"why"`                  // the cause, and what would allow it
	Navigation  bool   `json:"navigation,omitempty"` // it would have loaded a page
	Write       bool   `json:"write,omitempty"`      // it is not a read by method, GraphQL operation or the intake's word
	Outside     bool   `json:"outside,omitempty"`    // its host is not allowed
	Harmless    bool   `json:"harmless,omitempty"`   // a font, picture, style sheet or beacon
}
