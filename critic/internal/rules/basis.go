package rules

import (
	"walkthrough/critic/internal/review"
	"walkthrough/internal/plan"
)

var basis = review.Rule{
	Name: plan.RuleBasis,
	Doc:  "An irreversible step's Basis is missing or vague, or cites what is not there.",
	Run: func(p *review.Pass) {
		const fix = "cite file:line, a contract operation, a doc or the intake's Isolation claim"
		faults := map[string]error{} // checking one reads the files that it cites
		for _, s := range p.Steps {
			if !s.Irreversible || s.Waits() {
				continue
			}
			if _, checked := faults[s.Basis]; !checked && p.Evidence != nil {
				faults[s.Basis] = p.Evidence.Cites(s.Basis)
			}
			if s.Basis == "" {
				p.ReportStep(s, "is irreversible, but has no Basis").Then(fix)
			} else if fault := faults[s.Basis]; fault != nil {
				p.ReportStep(s, "has a Basis that does not hold up: %v", fault).Then(fix)
			}
		}
	},
}
