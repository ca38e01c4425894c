package harness_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"walkthrough/harness"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	wt "walkthrough/internal/walktest"
)

// guessing only reads, and its check is a proposal that holds if the value is "v".
func guessing(n int, value string) wt.Step {
	return wt.S(n, "send GET /api/echo/v — she asks").Expect(`json $.value is "` + value + `" — it answers`).Proposing("it answers")
}

func TestAProposalGivesNoVerdictUntilItIsAccepted(t *testing.T) {
	site := wt.NewSite(t)
	folder := wt.NewFolder(t, site.URL, "", guessing(1, "v"), guessing(2, "w"), paying(3).Proposing("she is a customer"),
		echoing(4).Needs("S3")).
		Approve(plan.GrantedAtGate)
	run := walk(t, folder, harness.RunOptions{}).gives("S1 observed, S2 observed, S3 blocked, S4 blocked").exits(3).
		because("S1", "would pass", "“it answers”", "--accept S1").because("S2", "would fail", `"v"`).because("S3", "it writes",
		"--accept S3")
	arrived(t, site, "POST")
	for _, id := range []string{"S1", "S2", "S3"} {
		if got := run.step(id).Awaits; got != result.Acceptance {
			t.Errorf("%s awaits %q", id, got)
		}
	}

	run = walk(t, folder.Accept("S1", "S2", "S3").Approve(plan.GrantedAtGate),
		harness.RunOptions{}).gives("S1 pass, S2 fail, S3 pass, S4 pass")
	if got := run.step("S1").Readings; len(got) != 1 || !got[0].Accepted || got[0].AcceptedBy != wt.User {
		t.Errorf("readings: %+v", got)
	}

	// An acceptance is of its own clause's lines, and of no others.
	folder.Replace(plan.FileName, `is "w"`, `is "v"`)
	folder.Replace(plan.FileName, "send GET /api/echo/v`", "send GET /api/echo/v?again`")
	walk(t, folder.Approve(plan.GrantedAtGate), harness.RunOptions{}).gives("S1 pass, S2 observed, S3 pass, S4 pass")
}

func TestAClauseForAPersonLeavesTheRestChecked(t *testing.T) {
	site := wt.NewSite(t)
	folder := wt.NewFolder(t, site.URL, "",
		echoing(1).Leaving("it reads well"), failing(2).Leaving("it reads well"), paying(3).Expect().Changes().Leaving("it feels safe"),
		guessing(4, "v").Leaving("it reads well"),
	).Approve(plan.GrantedAtGate)
	run := walk(t, folder, harness.RunOptions{}).gives("S1 observed, S2 fail, S3 observed, S4 observed").because("S1", "“it reads well”",
		"judge S1 pass|fail")
	arrived(t, site, "POST", "POST /api/pay/3")
	for id, want := range map[string]result.Await{"S1": result.Judgment, "S2": "", "S3": result.Judgment, "S4": result.Acceptance} {
		if got := run.step(id).Awaits; got != want {
			t.Errorf("%s awaits %q, want %q", id, got, want)
		}
	}
}

func TestWhoIsAtFaultForAMiss(t *testing.T) {
	site := wt.NewSite(t)
	site.Add("old")
	const open, done = "open /notes — go to the notes", `text "old" is shown — it is listed`
	click := func(n int, target, when string) wt.Step {
		return wt.S(n, open, "click "+target+" — "+when).Expect(done).Read(when, "it is listed")
	}
	check := func(n int, line, then string) wt.Step {
		return wt.S(n, open).Expect(line+" — "+then).Read("go to the notes", then)
	}
	const archive, bare, quoted = `button "Archive"`, "click Archive", "click ‘archive’"
	folder := wt.NewFolder(t, site.URL, "",
		click(1, archive, bare),
		click(2, archive, bare).Proposing(bare),
		click(3, archive, quoted).Proposing(quoted),
		click(4, archive, "put it away"),
		click(5, archive+` in region "Tools"`, quoted),
		click(6, archive, quoted).Proposing("go to the notes"),
		click(7, archive, quoted).Proposing("it is listed"),
		click(8, archive, quoted).Proposing(quoted),
		check(9, `value of field "Size" is "3"`, "Size is 3").Proposing("Size is 3"),
		check(10, `value of field "Size" is "3"`, `"Size" is 3`).Proposing(`"Size" is 3`),
		check(11, `value of field "Size" is "3"`, "Size is 3"),
		check(12, `value of field "Text" is "3"`, "Text is 3").Proposing("Text is 3"),
		check(13, `text "new" is shown`, "new is listed").Proposing("new is listed"),
		wt.S(14).With(func(s *plan.Step) { s.Surface = plan.Browser }).Leaving("the home page looks tidy"),
		check(15, `text "old" in region "Archive" is shown`, "old is in the archive"),
		check(16, `text "old" in region "Archive" is shown`, `old is under "Archive"`),
		check(17, `text "old" in menu is shown`, "old is in the menu"),
		check(18, `text "old" in dialog is shown`, "old is in the dialog"),
		click(19, archive, "open ‘archive’").Proposing("open ‘archive’"),
		check(20, `text "OLD" is shown`, "OLD is listed").Proposing("OLD is listed"),
		check(21, `text "OLD" is shown`, `"OLD" is listed`).Proposing(`"OLD" is listed`),
		check(22, `text "3" in row "Total size" is shown`, "total size rises to 3"),
		check(23, `text "3" in row "Total size" is shown`, "Total size has 3"),
		click(24, archive, "put it away").With(func(s *plan.Step) {
			s.Routes = []plan.Route{plan.ByGlossary}
			s.Drafted = s.Fingerprint()
		}),
		wt.S(25, "open / — find it", `click link "Notes" — find it`).Expect(`value of field "Size" is "3" — Size is 3`,
			`text "new" is shown — new is there`).
			Read("find it", "Size is 3 and new is there").Proposing("find it").Proposing("Size is 3").Proposing("new is there"),
	).Accept("S2", "S3", "S9", "S10", "S12", "S13", "S19", "S20", "S21", "S25").Approve(plan.NotGranted)

	run := walking{timeout: 2 * time.Second}.in(t, folder).
		gives("S1 fail, S2 blocked, S3 fail, S4 blocked, S5 blocked, S6 blocked, S7 fail, S8 observed, "+
			"S9 blocked, S10 fail, S11 fail, S12 fail, S13 fail, S14 observed, S15 blocked, S16 fail, S17 blocked, S18 fail, "+
			"S19 blocked, S20 observed, S21 fail, S22 blocked, S23 fail, S24 blocked, S25 blocked").because("S20", `the page has "old"`).
		because("S2", "plan again").because("S6", "plan again").because("S8", "would fail").because("S9", "wrong place")
	if len(run.step("S14").Evidence.Screenshots) == 0 {
		t.Error("a step that is all for a person has no picture")
	}
}

func TestAGuessAtAControlIsNoFaultOfTheTarget(t *testing.T) {
	site := wt.NewSite(t)
	site.On("GET /form", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<h1>Members</h1><label>Nickname <input value="Kim"></label><button disabled>Save</button>`)
	})
	const open, types, saves = "open /form — go to the form", "type a name", `click "Save"`
	const stays = `heading "Members" is shown — it stays`
	saving := func(n int) wt.Step {
		return wt.S(n, open, `fill field "Nickname" with "x" — `+types, `click button "Save" — `+saves).Expect(stays).
			Read(types+" and "+saves, "it stays")
	}
	folder := wt.NewFolder(t, site.URL, "",
		wt.S(1, open, `click control "Archive"`).Expect(stays),
		wt.S(2, open, `click control like "Archive"`).Expect(stays),
		wt.S(3, open).Expect(`field like "Size" is shown`),
		wt.S(4, open).Expect(`text "Required" in field like "Size" is shown`),
		wt.S(5, open).Expect(`value of field like "nickname" is "Bo"`),
		saving(6),
		saving(7).Proposing(types),
	).Accept("S7").Approve(plan.NotGranted)
	walking{timeout: time.Second}.in(t, folder).gives("S1 fail, S2 blocked, S3 blocked, S4 blocked, S5 fail, S6 fail, S7 blocked").
		because("S2", "plan again").because("S7", "may have filled the wrong field")
}

func TestARunKeepsWhatItSaw(t *testing.T) {
	t.Setenv(wt.PasswordVariable, wt.Password)
	site := wt.NewSite(t)
	site.Guard()
	site.Add(wt.Password)
	folder := wt.NewFolder(t, site.URL, wt.AccountFields,
		wt.S(1, `heading "Payment" is shown`, `click button "Pay"`).After(`sign in as "vera"`, "open /pay/1").
			Expect(`text "Paid" is shown`, `text "Settled" is shown`).Contained("POST /pay/1"),
		wt.S(2, "open /notes").Leaving("it looks tidy"),
		wt.S(3, "open /notes").Expect(`heading "Notes" is shown`),
	).Approve(plan.GrantedAtGate)
	if none, err := result.Sightings(folder.Dir); none != nil || err != nil {
		t.Errorf("before any run: %v, %v", none, err)
	}
	walking{timeout: 4 * time.Second}.in(t, folder).gives("S1 fail, S2 observed, S3 pass")
	walk(t, folder, harness.RunOptions{Step: "S3"}) // the records that it keeps, keep their pages

	sightings, err := result.Sightings(folder.Dir)
	var got []string
	for _, seen := range sightings {
		got = append(got, fmt.Sprintf("%s %q %s", seen.Behaviors, seen.After, seen.Page.Title))
	}
	if want := []string{`[B1] ["open /pay/1" "click button \"Pay\""] Receipt`, `[B2] ["open /notes"] Notes`}; err != nil ||
		!slices.Equal(got, want) {
		t.Errorf("sightings: %q, %v\nwant %q", got, err, want)
	}
	if files := folder.Holding("Tr0ub4dor"); files != nil {
		t.Errorf("the password is in %q", files)
	}
}

func TestChecksAndPicturesMidway(t *testing.T) {
	site := wt.NewSite(t)
	site.On("GET /popup", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<h1>Members</h1><button onclick="popup.showModal()">New</button>
<dialog id="popup"><p>Pick a role</p><label>Name <input></label><button onclick="popup.close()">Cancel</button><button>Stay</button>`+
			`</dialog>`)
	})
	popup := func(n int, last string) wt.Step {
		return wt.S(n, "open /popup — Go there", `click button "New" — Click New`, "dialog is shown — a popup opens",
			`text "Pick a role" is shown — it asks`,
			`fill field "Name" with "x" — Type x`, `click button "`+last+`" — Click `+last).
			Expect("dialog is not shown — the popup closes", `text "Pick a role" is not shown — it asks no more`).
			Read("Go there; Click New - a popup opens; Type x; Click "+last, "it asks; it looks tidy; the popup closes; it asks no more").
			Changes()
	}
	folder := wt.NewFolder(t, site.URL, "", popup(1, "Cancel"), popup(2, "Stay"), popup(3, "Cancel").Leaving("it looks tidy")).
		Approve(plan.NotGranted)
	run := walking{timeout: 4 * time.Second}.in(t, folder).gives("S1 pass, S2 fail, S3 observed")
	for id, want := range map[string][]string{"S1": {""}, "S3": {"Click New", "Click Cancel", ""}} {
		var got []string
		for _, shot := range run.step(id).Evidence.Screenshots {
			got = append(got, shot.Before)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has pictures before %q, want %q", id, got, want)
		}
	}
}
