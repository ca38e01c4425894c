package reader_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"walkthrough/internal/intake"
	"walkthrough/internal/secret"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/reader"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
	"walkthrough/surfaces"
)

// shedOffice has a front page that is the same to all, and an office behind a sign-in.
func shedOffice(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	_, noSession := r.Cookie("user")
	switch {
	case r.Method == http.MethodPost:
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), Path: "/"})
		http.Redirect(w, r, "/shed-office/", http.StatusSeeOther)
	case r.URL.Path == "/":
		fmt.Fprint(w, `<title>Seed Shed</title><h1>Welcome</h1><a href="/?page=2">Older loans</a>`)
	case noSession != nil:
		fmt.Fprint(w, `<form method="post"><input name="user"><input name="pw" type="password"><button>Sign in</button></form>`)
	default:
		fmt.Fprint(w, `<title>Dashboard</title><h1>Dashboard</h1><a href="/shed-office/loans">Loans</a>`)
	}
}

func TestACaseBeginsOnThePageThatTheSpecNames(t *testing.T) {
	t.Setenv("SHED_PASSWORD", "sh3d-Pass-word")
	server := httptest.NewServer(http.HandlerFunc(shedOffice))
	defer server.Close()
	config := rehearse.Config{Intake: must(intake.Parse("intake.md", "# Intake: Shed\n\n**Environment:** local\n\n**Base URL:** "+
		server.URL+"\n\n**Test account:** admin\n\n**Credentials:** env:SHED_PASSWORD\n"))}
	for _, opening := range []string{"You start on the Dashboard in shed-office.", "Sign in at /shed-office/ first."} {
		t.Run(opening, func(t *testing.T) {
			s := must(spec.Parse("behavior-spec.md", "# Behavior Specification: Shed\n\n"+opening+"\n\n"+
				"## Behaviors\n\n### B1 — Loans\n1. Click Loans\n\nExpected: \"Due\" is shown\n"))
			config.Target = must(surfaces.Open(t.Context(), surfaces.Config{Intake: config.Intake, Vault: secret.NewVault()}))
			defer config.Target.Close()
			stage := rehearse.Open(t.Context(), config)
			defer stage.Close()
			draft := must(reader.New(s, config.Intake, nil).Propose(t.Context(), seam.Task{Behavior: s.Behaviors[0]}, stage))
			var got []string
			for _, line := range draft.Clauses[0].Lines {
				got = append(got, line.Do.String())
			}
			if want := []string{"open /shed-office/", `click link "Loans"`}; !slices.Equal(got[max(len(got)-2, 0):], want) {
				t.Errorf("the case begins with %q, want %q", got, want)
			}
		})
	}
}
