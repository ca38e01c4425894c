// Package ground turns a behavior's sentences into action lines: by rules, by
// the glossary, and by walking the target with every write held back.
package ground

import (
	"walkthrough/internal/plan"
)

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
}
