package rules

import (
	"walkthrough/critic/internal/review"
	"walkthrough/internal/plan"
)

var containment = review.Rule{
	Name: plan.RuleContainment,
	Doc:  "An irreversible step has no Containment, or is called contained against the evidence.",
	Run: func(p *review.Pass) {
		for _, s := range p.Steps {
			switch {
			case !s.Irreversible || s.Waits():
			case s.Containment == "":
				p.ReportStep(s, "is irreversible, but has no Containment").Then("write contained or escapes, and give the Basis")
			case s.Containment == plan.Contained && p.Call(s).Containment == plan.Escapes:
				fix := "write Containment: escapes"
				if len(p.Call(s).Unproven) > 0 {
					fix += ", or vouch for the route at the gate"
				}
				p.ReportStep(s, "is called contained, but %s", p.Call(s).Basis).Then("%s", fix)
			}
		}
	},
}
