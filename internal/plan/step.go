package plan

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/diag"
	"walkthrough/internal/route"
)

// Step is one entry of Step detail.
type Step struct {
	ID, Name  string
	Behaviors []string
	Surface   Surface
	// Given, When and Then repeat the criterion for the reader.
	Given, When, Then string

	Setup    []Line // meets the Given; a miss here is a gap, not a failure
	Action   []Line // does the When; a check among these is a clause of the Then that holds midway
	Expected []Line // checks the Then, with any lines that it takes to look
	Undo     []Line // the way back, done after the last step, in reverse order of steps
	// Change marks a Then that claims a change, which proves nothing if it held before the When.
	Change bool

	Writes       Writes
	Irreversible bool
	Containment  Containment
	Basis        string

	DependsOn []Dependency
	Rationale string
	Routes    []Route // how its sentences became lines
	RestsOn   string  // what was seen on the target, or which glossary entries were used
	Blocks    []Block // none means ready
	// Readings lists the clauses that are not sure, in the criterion's order.
	Readings []Reading
	Review   Review
	// ModelAsks is why a model left the step as it is: its question for a person, or the limit that it met.
	ModelAsks string

	// Drafted is the step's fingerprint when the planner wrote it, by which an edit shows.
	Drafted string
	// Seals sum up, by id, what its behaviors said when it was drafted or approved.
	Seals map[string]string
	Extra []Section
	Pos   diag.Pos
}

// Line is a numbered line of a step. Prose is set, in place of Do, where it is not in the action language.
type Line struct {
	Do    action.Line
	Prose string
	// Clause is the part of the criterion that the line serves, in the spec's words. Prose has none.
	Clause string
	Pos    diag.Pos
}

// Removal is the remark on an Undo line that the planner drafted. A run does such a line only
// for a record that it provably created, and the line does not make its step reversible.
const Removal = "removes the record, if this run created it"

// IsRemoval reports whether the line has that remark.
func (l Line) IsRemoval() bool { return l.Clause == Removal }

// HasWayBack reports whether a person has said how the step's writes are taken back.
func (s Step) HasWayBack() bool {
	return slices.ContainsFunc(s.Undo, func(l Line) bool { return !l.IsRemoval() })
}

// Surface is where a step meets the behavior.
type Surface string

// The surfaces. A step with no action has none.
const (
	Browser Surface = "browser"
	API     Surface = "api"
	CLI     Surface = "cli"
)

// Writes is what a step may send besides reads. Paths are whole, the Base URL's
// prefix included. Unknown allows any further write that is not known to escape.
type Writes struct {
	Routes  []route.Route
	Unknown bool
}

// Any reports whether the step counts as one that writes.
func (w Writes) Any() bool { return w.Unknown || len(w.Routes) > 0 }

// Containment says whether an irreversible effect leaves the environment.
type Containment string

// The two calls.
const (
	Contained Containment = "contained"
	Escapes   Containment = "escapes"
)

// With gives the writes of both.
func (w Writes) With(other Writes) Writes {
	w.Routes, w.Unknown = slices.Clone(w.Routes), w.Unknown || other.Unknown
	for _, r := range other.Routes {
		if !slices.Contains(w.Routes, r) {
			w.Routes = append(w.Routes, r)
		}
	}
	return w
}

// Dependency is an earlier step, and what is taken from it.
type Dependency struct{ Step, Takes string }

// Route is a way from prose to action lines.
type Route string

// The routes. Only stored plans have ByRules.
const (
	ByReader    Route = "reader"
	ByRules     Route = "rules"
	BySurvey    Route = "survey"
	ByGlossary  Route = "glossary"
	ByModel     Route = "model"
	ByRecording Route = "recording"
	ByHand      Route = "by hand"
)

// Block is one reason why a step cannot run.
type Block struct {
	Kind BlockKind
	ID   string // the question, conflict, gap or step
}

// BlockKind is spelled as the Status line spells it.
type BlockKind string

// The kinds of block.
const (
	Unspecified BlockKind = "Unspecified"
	Conflict    BlockKind = "Conflict"
	Gap         BlockKind = "Gap"
	NoBrowser   BlockKind = "no browser driver"
	DependsOn   BlockKind = "depends on"
)

func (b Block) String() string { return strings.TrimSpace(string(b.Kind) + " " + b.ID) }

// Status is "ready", or "blocked — " and every reason.
func (s Step) Status() string {
	if len(s.Blocks) == 0 {
		return "ready"
	}
	return strings.TrimSuffix("blocked — "+join(s.Blocks, Block.String), " — ")
}

// Criterion is the Given, When and Then, a line each.
func (s Step) Criterion() string { return s.Given + "\n" + s.When + "\n" + s.Then }

// HasProse reports whether some line is not in the action language.
func (s Step) HasProse() bool {
	return slices.ContainsFunc(s.Lines(), func(l Line) bool { return l.Prose != "" })
}

// Lines are the step's Setup, Action and Expected, in the order in which they are done. Undo is not among them.
func (s Step) Lines() []Line { return slices.Concat(s.Setup, s.Action, s.Expected) }

var onCondition = regexp.MustCompile(`(?i)\b(?:if|when (?:asked|prompted))\b`)

// MustBeDone reports whether an `if shown` line outside Setup would let a part of the criterion go undone. Only a question
// of which the criterion's words say that it may not come can be passed over.
func MustBeDone(line action.Line, words string) bool {
	return line.IfShown && (line.Verb != action.ConfirmDialog || !onCondition.MatchString(words))
}

// MisplacedOption finds such a line in the Action or Expected.
func (s Step) MisplacedOption() (Line, bool) {
	for _, line := range slices.Concat(s.Action, s.Expected) {
		if MustBeDone(line.Do, s.When) {
			return line, true
		}
	}
	return Line{}, false
}

// Accounts lists the users or roles whose credentials the step's lines need, Undo included.
func (s Step) Accounts() []string {
	var accounts []string
	for _, line := range append(s.Lines(), s.Undo...) {
		if line.Prose == "" {
			accounts = append(accounts, line.Do.Accounts()...)
		}
	}
	return accounts
}

// Reversibility is the call as the Traceability table gives it, without the Basis.
func (s Step) Reversibility() string {
	switch {
	case s.Irreversible && s.Containment != "":
		return "irreversible, " + string(s.Containment)
	case s.Irreversible:
		return "irreversible"
	case len(s.Blocks) > 0:
		return dash
	}
	return "reversible"
}

// String is the line in the action language, or its prose.
func (l Line) String() string {
	if l.Prose != "" {
		return l.Prose
	}
	return l.Do.String()
}

// Fault says why a line of prose cannot run. It is nil for a line that can.
func (l Line) Fault() error {
	if l.Prose == "" {
		return nil
	}
	code, rest, _ := strings.Cut(strings.TrimPrefix(l.Prose, "`"), "`")
	_, err := action.Parse(code)
	switch quoted := strings.HasPrefix(l.Prose, "`"); {
	case quoted && err != nil:
		return err
	case quoted && rest != "":
		return errors.New("only a dash and a remark may follow an action line")
	case err == nil:
		return errors.New("an action line must stand between backticks")
	}
	return errors.New("it is prose, not an action line")
}

func (w Writes) String() string { return w.format(route.Route.String) }

func (w Writes) format(each func(route.Route) string) string {
	switch routes := join(w.Routes, each); {
	case !w.Any():
		return "none"
	case w.Unknown:
		return strings.TrimPrefix(routes+", unknown", ", ")
	default:
		return routes
	}
}

func join[T any](items []T, each func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = each(item)
	}
	return strings.Join(texts, ", ")
}
