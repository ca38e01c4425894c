package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/scout"
)

func (g *Grounder) newDraft(b *spec.Behavior) *draft {
	return &draft{Grounder: g, behavior: b, account: g.cast.test, actor: g.cast.test, tabs: map[string]*scout.Tab{}, misses: &misses{}}
}

// behavior grounds one behavior. After a gap the later sentences are still
// read, but what they would meet is unknown, so only those with no reading at all are gaps.
func (g *Grounder) behavior(b *spec.Behavior) Grounded {
	d := g.newDraft(b)
	out := Grounded{Behavior: b.ID}
	var beforeGap *draft
	all := g.inOrder(b)
	for i, s := range all {
		gap := d.sentence(s.part, s.Sentence, i+1 == len(all) || all[i+1].part != s.part)
		if gap != nil && (beforeGap == nil || d.misses.why == "" && len(gap.Unknown) > 0) {
			out.Gaps = append(out.Gaps, *gap)
		}
		if gap != nil && beforeGap == nil {
			kept := *d
			beforeGap = &kept
			d.setTab(d.tab().After(scout.Move{Do: action.Line{Verb: action.Reload}, Unseen: true}))
		}
	}
	g.learn(d)
	if beforeGap != nil {
		d = beforeGap
	} else {
		d.undoByContract()
	}
	out.Needs, out.Unsure = g.References(b, d.needs), d.unsure
	out.Steps = []plan.Step{d.step()}
	if beforeGap == nil {
		if second, ok := d.backendStep(); ok {
			out.Steps = append(out.Steps, second)
		}
	}
	return out
}

type placed struct {
	spec.Sentence
	part part
}

// inOrder lists a behavior's sentences as they stand in the spec.
func (g *Grounder) inOrder(b *spec.Behavior) []placed {
	var all []placed
	for p, sentences := range [][]spec.Sentence{b.Given, b.When, g.answered(b)} {
		for _, s := range sentences {
			all = append(all, placed{s, part(p)})
		}
	}
	if slices.ContainsFunc(all, func(s placed) bool { return s.AfterThen }) {
		slices.SortStableFunc(all, func(a, b placed) int { return a.Pos.Line - b.Pos.Line })
	}
	return all
}

// step assembles the draft's lines.
func (d *draft) step() plan.Step {
	b := d.behavior
	s := plan.Step{
		Name: b.Name, Behaviors: []string{b.ID}, Given: joined(b.Given), When: joined(b.When), Then: joined(d.answered(b)),
		Writes: d.writes(), RestsOn: strings.Join(d.rests, "; "), Routes: slices.Clone(d.routes),
	}
	for _, answer := range d.Answers[b.ID] {
		s.RestsOn = strings.TrimPrefix(s.RestsOn+"; the answer “"+answer+"”", "; ")
	}
	if len(s.Routes) == 0 && len(d.entries) > 0 {
		s.Routes = []plan.Route{plan.ByRules}
	}
	entries := d.ownSession()
	lastWhen := -1
	for i, e := range entries {
		if e.part == when {
			lastWhen = i
		}
	}
	for i, e := range entries {
		switch {
		case e.part == given && s.Action == nil && s.Expected == nil:
			s.Setup = append(s.Setup, e.Line)
		case i <= lastWhen:
			s.Action = append(s.Action, e.Line)
			s.Change = s.Change || d.change && e.Do.MayWrite() && !e.opens
		default:
			s.Expected = append(s.Expected, e.Line)
		}
	}
	for _, line := range d.undo {
		s.Undo = append(s.Undo, plan.Line{Do: line})
	}
	s.Surface = surfaceOf(s)
	return s
}

func joined(sentences []spec.Sentence) string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.Text
	}
	return strings.Join(texts, ", and ")
}

// surfaceOf is where the behavior is met: the browser if the When or the Then's first check is there.
func surfaceOf(s plan.Step) plan.Surface {
	var surface plan.Surface
	for _, lines := range [][]plan.Line{s.Action, s.Expected, s.Setup} {
		for _, line := range lines {
			if on := plan.Surface(line.Do.Surface()); surface == "" || on == plan.Browser && line.Do.Verb != action.Check {
				surface = on
			}
		}
		if surface != "" {
			break
		}
	}
	if first := slices.IndexFunc(s.Expected, func(l plan.Line) bool { return l.Do.Verb == action.Check }); first >= 0 &&
		surface == plan.API && s.Expected[first].Do.Surface() == string(plan.Browser) {
		return plan.Browser
	}
	return surface
}

func (d *draft) usesBrowser() bool {
	return slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.Surface() == string(plan.Browser) })
}

// ownSession gives a step that signs out a session of its own, so that later steps keep theirs.
func (d *draft) ownSession() []entry {
	entries := slices.Clone(d.entries)
	if last := len(entries) - 1; last > 0 && picksAccount(entries[last].Do) {
		entries = entries[:last]
	}
	if !d.leaves || len(entries) == 0 {
		return entries
	}
	if !picksAccount(entries[0].Do) && d.cast.test != "" {
		entries = slices.Insert(entries, 0, entry{Line: plan.Line{Do: scout.Become(d.cast.test)}})
	}
	seen := map[action.Text]bool{}
	for i := range entries {
		if line := &entries[i].Do; line.Verb == action.SignIn && !seen[line.Value] {
			line.Verb, seen[line.Value] = action.SignInAfresh, true
		}
	}
	return entries
}
