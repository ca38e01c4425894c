// Package ground turns a behavior's sentences into action lines: by rules, by
// the glossary, and by walking the target with every write held back.
//
// A sentence is split into clauses, and each clause must fit a shape: a pattern
// that accounts for all of its words, and a function that adds the lines. A
// shape may decline, and then all that it added is taken back. What fits no
// shape is a gap. The files named given_, when_ and then_ hold the shapes; the
// others hold what shapes share: actors, records, places, forms and requests.
package ground

import (
	"context"
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/glossary"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
	"walkthrough/surfaces"
)

// Config is what grounding rests on.
type Config struct {
	Spec     *spec.Spec
	Intake   *intake.Intake
	Glossary *glossary.Glossary
	Contract *contract.Contract
	Target   *surfaces.Target // nil plans by rules and glossary alone
	// Answers holds, by behavior, the answers to the questions and conflicts that it rests on.
	Answers map[string][]string
}

// Grounded is what became of one behavior.
type Grounded struct {
	Behavior string
	// Steps has the behavior's step, then the API step that stands beside it, if
	// any. They have no ids, blocks or classification yet.
	Steps []plan.Step
	// Needs are the behaviors that must pass first; each Step holds a behavior's id.
	Needs []plan.Dependency
	// Gaps, which have no ids yet, are the sentences that were not understood.
	// With any gap, the step holds only the lines before the first.
	Gaps []plan.Question
	// Unsure means that a look at the target's answers could give better lines.
	Unsure bool
}

// Grounder grounds the behaviors of one spec, in order, since later ones refer to what earlier ones made.
type Grounder struct {
	Config
	ids     map[string]bool
	names   words.Set // the lower-case words that are names here
	cast    *cast
	api     *apiLore
	effort  int // how many more readings of the sentence may be tried
	lore    *lore
	scout   *scout.Scout
	done    map[string]*Grounded
	about   map[string][]*record      // what each behavior dealt with, the main thing last
	made    map[string]*record        // by name
	ties    map[[2]action.Text]string // the behavior that puts a record into another, by their names
	changed map[string]int            // how many nameless records of each kind earlier steps took
}

// New prepares to ground a spec.
func New(config Config) *Grounder {
	g := &Grounder{Config: config, cast: newCast(config.Spec, config.Intake), lore: newLore(config.Spec), ids: map[string]bool{}}
	g.lore.findLandmarks(g.cast.names)
	g.names = maps.Clone(g.cast.names)
	maps.Copy(g.names, g.lore.names)
	var operations []contract.Operation
	if config.Contract != nil {
		operations = config.Contract.Operations
	}
	g.api = newAPILore(g.lore.text, operations)
	for _, b := range config.Spec.Behaviors {
		g.ids[b.ID] = true
	}
	for _, added := range config.Spec.Added {
		g.ids[added.ID] = true
	}
	return g
}

// All grounds the behaviors. It calls progress, if that is not nil, before each.
func (g *Grounder) All(ctx context.Context, behaviors []spec.Behavior, progress func(id string)) ([]Grounded, error) {
	g.scout = scout.New(ctx, g.Target, !g.Intake.NoBrowser, g.Intake.StartPage)
	defer g.scout.Close()
	g.done, g.about, g.made, g.changed = map[string]*Grounded{}, map[string][]*record{}, map[string]*record{}, map[string]int{}
	g.ties = map[[2]action.Text]string{}
	all := make([]Grounded, len(behaviors))
	for i := range behaviors {
		if progress != nil {
			progress(behaviors[i].ID)
		}
		all[i] = g.behavior(&behaviors[i])
		g.done[behaviors[i].ID] = &all[i]
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// References adds the behaviors that b names by id to those that it is known to need.
func (g *Grounder) References(b *spec.Behavior, needs []plan.Dependency) []plan.Dependency {
	for _, said := range slices.Concat(b.Given, b.When, b.Then) {
		for _, t := range sentence.Tokenize(said.Text, nil) {
			if t.Kind == sentence.Symbol && t.Text != b.ID && g.ids[t.Text] {
				needs = need(needs, t.Text, "")
			}
		}
	}
	return needs
}

func need(needs []plan.Dependency, id, takes string) []plan.Dependency {
	at := slices.IndexFunc(needs, func(n plan.Dependency) bool { return n.Step == id })
	if at < 0 {
		return append(slices.Clip(needs), plan.Dependency{Step: id, Takes: takes})
	}
	needs = slices.Clone(needs)
	if !strings.Contains(needs[at].Takes, takes) {
		needs[at].Takes = strings.TrimPrefix(needs[at].Takes+", "+takes, ", ")
	}
	return needs
}
