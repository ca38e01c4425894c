package plan

import "walkthrough/internal/diag"

// Finding is what the critic reports and the planner answers.
type Finding struct {
	Rule     string
	Step     string // empty if about the whole plan
	Behavior string
	Clause   string // the words of the Then that it is about, if it is about some
	Text     string
	Fix      string
	// Advisory marks a finding that is not material: the plan is sound, but the user should know.
	Advisory bool
	Pos      diag.Pos
}

// The names of the critic's rules.
const (
	RuleUncheckedValue  = "unchecked-value"
	RuleUncheckedClause = "unchecked-clause"
	RuleForeignThen     = "foreign-then"
	RuleCannotFail      = "cannot-fail"
	RuleCriterion       = "criterion"
	RuleRunnable        = "runnable"

	RuleCoverage   = "coverage"
	RuleUnknownID  = "unknown-id"
	RuleTable      = "table"
	RuleDependency = "dependency"
	RuleBlocks     = "blocks"

	RuleSurface = "surface"
	RuleAPIStep = "api-step"

	RuleWrites        = "writes"
	RuleReversibility = "reversibility"
	RuleContainment   = "containment"
	RuleBasis         = "basis"
)
