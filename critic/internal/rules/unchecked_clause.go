package rules

import (
	"slices"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/plan"
)

var uncheckedClause = review.Rule{
	Name: plan.RuleUncheckedClause,
	Doc:  "A clause of the Then has no check that serves it.",
	Run: func(p *review.Pass) {
		for _, b := range p.Behaviors {
			proof := b.Proof()
			if proof == nil {
				continue
			}
			report := func(clause, words string) {
				p.ReportStep(proof.Step, "does not check a clause of the Then of %s: %s", b.ID, words).About(b.ID, clause).
					Then("add a check under Expected that says so in the Then's own words, or leave the clause to a person")
			}
			if proof.Linked || !b.Runs() {
				for _, c := range unserved(proof) {
					report(c.Text, c.Text)
				}
			}
			for _, f := range b.Facts() {
				if len(f.Serving) == 0 && !boundedOtherwise(f, proof.Lines) && !isMiscut(f, proof) && !p.Faulted(proof.Step, f.Clause) {
					report(f.Clause, f.Text)
				}
			}
		}
	},
}

// isMiscut reports whether a fact runs across clauses that each have checks of their own, which between them have its values.
func isMiscut(f *review.Fact, proof *review.Proof) bool {
	return proof.Linked && len(f.Asserted()) > 0 && !slices.ContainsFunc(proof.Lines, func(l claim.Line) bool {
		return claim.Holds(l.Clause, f.Clause)
	}) &&
		!slices.ContainsFunc(f.Asserted(), func(v claim.Value) bool { return !v.In(proof.Lines...) })
}

func boundedOtherwise(f *review.Fact, lines []claim.Line) bool {
	return slices.ContainsFunc(f.Asserted(), func(v claim.Value) bool { return boundedAlike(claim.Claim{Text: f.Text}, v, lines) })
}

// unserved lists the claims that no line names or, in prose, no check serves. A check serves the claim that
// its clause repeats. Without a clause it serves one whose value or words it
// has, and failing that any one claim, since a person may know how the page puts it.
func unserved(proof *review.Proof) []claim.Claim {
	if proof.Linked {
		return proof.Unlinked
	}
	checks := slices.DeleteFunc(slices.Clone(proof.Lines), func(l claim.Line) bool { return !l.Check })
	taken := make([]bool, len(checks))
	take := func(serves func(claim.Line) bool) bool {
		found := false
		for i, l := range checks {
			if serves(l) {
				taken[i], found = true, true
			}
		}
		return found
	}
	open := slices.DeleteFunc(slices.Clone(proof.Claims), func(c claim.Claim) bool {
		byValue := take(func(l claim.Line) bool {
			return slices.ContainsFunc(c.Values, func(v claim.Value) bool { return v.In(l) })
		})
		byClause := take(func(l claim.Line) bool { return repeatsClaim(l.Clause, c) })
		return byValue || byClause || len(missing(c, proof)) > 0 || len(checks) > 0 && onlyLooks(c, proof.Lines)
	})
	open = slices.DeleteFunc(open, func(c claim.Claim) bool {
		own := ownWords(c, proof.Claims)
		for i, l := range checks {
			const half = 0.5 // what it takes for a check to serve a second claim
			if share := claim.Share(own, l.Speaks()); l.Clause == "" && (share >= half || share > 0 && !taken[i]) {
				taken[i] = true
				return true
			}
		}
		return false
	})
	for i, l := range checks {
		if !taken[i] && l.Clause == "" && len(open) > 0 && (l.Prose == "" || len(claim.Content(l.Prose)) > 0) {
			open = open[1:]
		}
	}
	return open
}

// repeatsClaim reports whether a line's clause is the claim, a part of it, or holds it.
func repeatsClaim(clause string, c claim.Claim) bool {
	const most = 0.8
	said, claimed := claim.Words(clause), claim.Words(c.Text)
	return claim.Share(said, claimed) >= most || claim.Share(claimed, said) >= most
}

// onlyLooks reports whether the claim is only a way to get somewhere, and a line goes there.
func onlyLooks(c claim.Claim, lines []claim.Line) bool {
	return !c.Asserts && slices.ContainsFunc(lines, func(l claim.Line) bool { return repeatsClaim(l.Clause, c) })
}

// ownWords are the content words that tell a claim from the others.
func ownWords(c claim.Claim, all []claim.Claim) []string {
	own := claim.Content(c.Text)
	for _, other := range all {
		if other.Text != c.Text {
			shared := claim.Content(other.Text)
			own = slices.DeleteFunc(own, func(word string) bool { return slices.Contains(shared, word) })
		}
	}
	return own
}
