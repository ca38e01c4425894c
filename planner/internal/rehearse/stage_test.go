package rehearse_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"walkthrough/planner/internal/rehearse"
)

func TestOnlyLinksKnownToReadAreFollowed(t *testing.T) {
	s := newSite(t, map[string]string{
		"/": `<h1>Arrived</h1>`,
		"/desk/tasks": `<nav><a href="/wiki">Wiki</a> <a href="/logout">Leave</a> <a href="/cache/flush">Cache</a>
			<a href="/desk/tasks?Action=Take;id=4">Take</a></nav>
			<main><p><a href="/desk">Desk</a></p><p><a href="/finance/claims">Claims</a></p><p><a href="/reports/turnover">Turnover</a></p>
			<p>An enquiry waits. <a href="/desk/enquiry/grab">Grab</a></p><p>The digest is in. <a href="/desk/digest/read">Mark read</a></p>
			<p><a href="/desk/tasks/new">New task</a> <a href="/tasks/2/copy">Copy</a> <a href="/tasks/2/time_entries/new">Log time</a> ` +
			`<a href="/cart/add/3">Add to cart</a></p>
			<table><tr><th><a href="?sort=name">Name</a></th><th>Owner</th><th>Actions</th></tr>
			<tr><td><a href="/tasks/1">Delete old backups</a></td><td><a href="/users/5">maya</a></td><td><a ` +
			`href="/tasks/stamps/nudge">Nudge</a> <a href="?bump=1">Bump</a></td></tr>
			<tr><td><a href="/projects/web-shop">Web Shop</a></td><td><a href="/users/5">maya</a></td><td><a ` +
			`href="/tasks/boiler/nudge">Nudge</a> <a href="?bump=2">Bump</a></td></tr></table>
			<form><input type="hidden" name="csrf_token" value="a1b2c3d4e5f6g7h8"></form><p>It is due. <a ` +
			`href="/poke?csrf_token=a1b2c3d4e5f6g7h8">Poke</a></p>
			<p><a href="?page=2">Next</a></p><button onclick="location = '/tasks/7/shelve'">Shelve</button></main>`,
	})
	list := s.stage().Blank("").Open("/desk/tasks")
	var held []string
	for _, c := range list.Page().Controls {
		if c.Href != "" && !rehearse.Follows(list.Page(), c) {
			held = append(held, c.Name)
		}
	}
	if got := strings.Join(held, ", "); got != "Leave, Cache, Take, Grab, Mark read, Add to cart, Nudge, Bump, Nudge, Bump, Poke" {
		t.Errorf("not followed: %s", got)
	}
	s.sees(after(t, list, `click link "Claims"`), "", "Arrived")
	s.sees(after(t, list, `click link "Nudge" in row "Web Shop"`), "blind GET /tasks/boiler/nudge", "Actions")
	s.sees(after(t, list, `click button "Shelve"`), "blind GET /tasks/*/shelve")
	s.sees(after(t, list, `click link "Bump" in row "Web Shop"`), "blind GET /desk/tasks?bump")
	s.sees(after(t, list, `click link "Poke"`), "blind GET /poke?csrf_token")
	s.sees(list.Open("/tasks/7/delete"), "blind GET /tasks/*/delete")
	s.wants(1, "GET /finance/claims")
	for _, path := range []string{"/tasks/boiler/nudge", "/tasks/7/shelve", "/tasks/7/delete"} {
		s.wants(0, "GET "+path)
	}
}

func TestALinkThatRemovesByWayOfAFormsAddressIsHeld(t *testing.T) {
	s := newSite(t, map[string]string{"/admin": `<h1>Edit team</h1>
		<p><a href="?action=edit&id=7&drop_member=4">Out</a><p><a href="?action=edit&id=7&subaction=revoke_key">Old key</a>
		<p><a href="?action=edit&id=7&m=4">Remove</a><p><a href="?action=edit&id=7&x=1">Suspend</a>
		<p><a href="/teams/7/edit?m=4">Delete</a><p><a href="?action=edit&id=8">Edit</a><p><a href="?action=edit&id=7&tab=2">Members</a>`})
	form := s.stage().Blank("").Open("/admin?action=edit&id=7")
	for _, name := range []string{"Out", "Old key", "Remove", "Suspend", "Delete"} {
		if view := after(t, form, `click link "`+name+`"`).View(); len(view.Writes) != 1 {
			t.Errorf("%s was followed", name)
		}
	}
	s.sees(after(t, form, `click link "Edit"`), "", "Edit team")
	s.sees(after(t, form, `click link "Members"`), "", "Edit team")
}

func TestAnAddressHeldForItsFlagIsSeenWithoutIt(t *testing.T) {
	s := newSite(t, nil)
	s.HandleFunc("/desk", func(w http.ResponseWriter, r *http.Request) {
		s.note("asked " + r.URL.RawQuery)
		fmt.Fprint(w, `<h1>Desk</h1><button onclick="document.body.append('Two drawers')">Drawers</button>`)
	})
	blank := s.stage().Blank("")
	s.sees(blank.Open("/desk?reset"), "behind GET /desk?reset", "Desk")
	s.sees(after(t, blank.Open("/desk?reset"), `click button "Drawers"`), "behind", "Two drawers")
	s.sees(blank.Open("/desk?do=purge"), "blind GET /desk?do=purge")
	s.wants(0, "asked reset")
	s.wants(0, "asked do=purge")
}

func TestASearchIsNoWrite(t *testing.T) {
	s := newSite(t, map[string]string{
		"/{$}": `<form action="/lookup"><input name="q" aria-label="Term"><button>Lookup</button></form>
			<button onclick="fetch('/query', {method: 'POST'}).then(r => r.text()).then(t => document.body.append('Two ` +
			`hits'))">Apply</button>`,
		"/lookup": `One hit`, "/query": ``,
	})
	start := s.stage("**Read-only requests:** POST /query").Start("")
	s.sees(after(t, start, `fill field "Term" with "17"`, `click button "Lookup"`), "", "One hit")
	s.sees(after(t, start, `click button "Apply"`), "", "Two hits")
	s.wants(1, "GET /lookup")
	s.wants(1, "POST /query")
}

func TestALinkThatMadeARecordIsHeldFromThenOn(t *testing.T) {
	s := newSite(t,
		map[string]string{"/{$}": `<a href="/boards/new">New board</a>`, "/boards/{id}": `<h1>Untitled</h1><button>Share</button>`})
	s.Handle("/boards/new", http.RedirectHandler("/boards/41", http.StatusFound))
	stage := s.stage()
	made := after(t, stage.Start(""), `click link "New board"`)
	s.sees(made, "GET /boards/new", "Untitled")
	s.sees(after(t, stage.Start(""), `click link "New board"`), "blind GET /boards/new")
	s.sees(after(t, made, `click button "Share"`), "", "Untitled")
	s.wants(1, "GET /boards/new")
	if got := stage.Made(); len(got) != 1 || got[0].Link.Path != "/boards/new" || got[0].Record != "/boards/41" {
		t.Errorf("made: %s", got)
	}
}

func TestAMenuOrAMissCostsNoReplay(t *testing.T) {
	s := newSite(t,
		map[string]string{"/{$}": `<button onclick="a.hidden = !a.hidden">File</button><p id="a" hidden><button>Print</button></p>
		<button onclick="b.showModal()">About</button><dialog id="b">Version 3</dialog>
		<button onclick="confirm('Sure?') && fetch('/wipe', {method: 'POST'})">Wipe</button>`})
	start := s.stage().Start("")
	s.sees(after(t, start, `click button "File"`), "", "Print")
	s.sees(after(t, start, `click button "About"`), "", "Version 3", "!Print")
	s.sees(after(t, start, `click button "Nothing"`), "blind trouble unknown")
	asked := after(t, start, `click button "Wipe"`, `text "Sure" is shown`)
	if dialog := asked.Page().Dialog; dialog == nil || !dialog.Native {
		t.Fatalf("dialog: %+v", dialog)
	}
	asked.Peek(parse(t, `dialog is shown`))
	s.sees(after(t, asked, `confirm dialog`), "behind POST /wipe")
	s.wants(1, "GET /")
	s.wants(0, "POST")
}

func TestAReadingThatWasDroppedLeavesNothingInTheBrowser(t *testing.T) {
	s := newSite(t, map[string]string{
		"/login": `<form method="post"><input name="user"><input name="password" type="password"><button>Log in</button></form>`,
		"/other": `Other page`,
	})
	s.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "ann", HttpOnly: true})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	s.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
			return
		}
		fmt.Fprint(w, `<button onclick="localStorage.a = (a.hidden = !a.hidden)">Tools</button><p id="a">Rake <a href="/other">More</a></p>
			<button onclick="document.cookie = 'b=' + (b.hidden = !b.hidden)">Seeds</button><p id="b">Kale</p><button>Idle</button>
			<script>a.hidden = localStorage.a != 'false'; b.hidden = !document.cookie.includes('b=false')</script>`)
	})
	start := s.stage("**Test account:** ann", "**Credentials:** env:STAGE_PASSWORD").Start("ann")
	s.sees(after(t, start, `click button "Seeds"`, `click button "Tools"`, `click link "More"`), "", "Other page")
	s.sees(after(t, start, `click button "Idle"`), "", "!Rake", "!Kale")
	s.sees(after(t, start, `click button "Tools"`), "", "Rake", "!Kale")
	s.wants(1, "POST /login")
}

func TestThePageStaysAsItIsBehindAHeldWrite(t *testing.T) {
	s := newSite(t, map[string]string{
		"/other": `Other page`,
		"/{$}": `<div id="f"><input aria-label="Subject"></div><form method="post" action="/issues"><button>Create</button></form>
			<button onclick="fetch('/redraw/12', {method: 'POST'}).then(r => r.text()).then(t => f.innerHTML = t, fail)">Redraw</button>
			<button onclick="const x = new XMLHttpRequest; x.onload = x.onerror = x.onloadend = fail; x.open('PUT', ` +
			`'/stars/Xk3_aBq9ZtU'); x.send()">Star</button>
			<script>const fail = () => document.body.append('Failed')</script>`,
	})
	start := s.stage().Start("")
	redrawn := after(t, start, `click button "Redraw"`)
	s.sees(redrawn, "behind POST /redraw/*", "!Failed")
	starred := after(t, redrawn, `fill field "Subject" with "Hi"`, `click button "Star"`)
	s.sees(starred, "behind PUT /stars/*", "!Failed")
	s.sees(after(t, starred, `reload`), "behind")
	s.sees(starred.Open("/other"), "behind", "Other page")
	s.sees(start.Open("/other"), "", "Other page")
	s.wants(1, "GET /other")

	sent := after(t, start, `click button "Create"`)
	s.sees(sent, "blind POST /issues", "Redraw")
	s.sees(after(t, sent, `click button "Star"`), "blind unknown", "Redraw")
	s.sees(sent.Open("/other"), "behind", "Other page")
	s.wants(0, "POST")
	s.wants(0, "PUT")

	s.intake.Sandboxed = true
	s.sees(redrawn, "behind POST /redraw/*, unknown")
}

func TestNoSignOutAndNoWrongPasswordIsSent(t *testing.T) {
	s := newSite(t, map[string]string{"GET /login": `<form method="post"><label>Login <input name="username"></label>
		<label>Password <input type="password" name="password"></label><button>Sign in</button></form>`})
	s.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("password") != password {
			s.note("WRONG")
		}
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("username")})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	s.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("user"); err != nil {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		fmt.Fprint(w, `<h1>Welcome</h1><a href="/logout">Exit</a><form method="post" action="/logout"><button>Sign out</button></form>
			<button onclick="document.cookie = 'user=; max-age=0'">Log out</button>`)
	})
	stage := s.stage("**Test account:** ann", "**Credentials:** env:STAGE_PASSWORD")
	for _, line := range []string{`click link "Exit"`, `click button "Log out"`, `click button "Sign out"`} {
		s.sees(after(t, stage.Start("ann"), line), "behind signs-out", "Password")
	}
	s.wants(0, "GET /logout")
	s.wants(0, "POST /logout")
	s.wants(1, "POST /login")

	out := after(t, stage.Start("ann"), `click button "Sign out"`)
	s.sees(out.Open("/"), "behind", "Password")
	named := after(t, out, `fill field "Login" with "ann"`)
	s.sees(after(t, named, `fill field "Password" with "guess"`, `press "Enter"`), "blind")
	s.sees(after(t, stage.Start(""), `try to sign in as "ann" with password "guess"`), "blind")
	s.wants(0, "WRONG")
	in := after(t, stage.Start(""), `fill field "Login" with "ann"`, `fill field "Password" with "{password}"`, `press "Enter"`)
	s.sees(in, "", "Welcome")
	s.sees(in.Open("/?again"), "", "Welcome")
}

func TestAPagesOwnTrafficIsNoMovesWrite(t *testing.T) {
	s := newSite(t, map[string]string{
		"/{$}": `<p>A board with enough to say for itself, whatever becomes of its layout.</p>
			<button onclick="clicked = true; navigator.sendBeacon('/app/log/'); setTimeout(() => document.body.append('Shown'), ` +
			`400)">Show</button>
			<button onclick="setTimeout(() => post('/layouts/7'), 50)">Keep</button>
			<button onclick="history.pushState({}, '', '/next'); fetch('/data').then(() => post('/visits'))">Next</button>
			<script>const post = path => fetch(path, {method: 'POST'}); let clicked;
			post('/layouts/7').then(r => r.json());
			setInterval(async () => { await 0; if (clicked) post('/presence') }, 100);
			const socket = new WebSocket('ws://' + location.host + '/live'); socket.onopen = () => socket.send('{"action": ` +
			`"seen"}')</script>`,
		"/data":   ``,
		"/report": `<h1>Report</h1><script>fetch('/rows', {method: 'POST'}).then(r => r.json())</script>`,
	})
	s.Handle("/live", websocket.Handler(func(conn *websocket.Conn) {
		for message := ""; websocket.Message.Receive(conn, &message) == nil; {
			s.note("WS")
		}
	}))
	stage := s.stage()
	s.sees(stage.Start(""), "")
	s.sees(after(t, stage.Start(""), `click button "Show"`), "", "Shown")
	s.sees(after(t, stage.Start(""), `click button "Keep"`), "behind POST /layouts/*")
	s.sees(after(t, stage.Start(""), `click button "Next"`), "")
	s.sees(stage.Blank("").Open("/report"), "")
	var got []string
	for _, own := range stage.Background() {
		got = append(got, strings.TrimSpace(own.Route.String()+" "+own.Starves))
	}
	if want := []string{"POST /app/log/", "POST /layouts/*", "WS /live", "POST /presence", "POST /rows /report",
		"POST /visits"}; !slices.Equal(got, want) {
		t.Errorf("background: %q", got)
	}
	s.wants(0, "POST")
	s.wants(0, "WS")
}

func TestSlowDataIsWaitedFor(t *testing.T) {
	s := newSite(t, map[string]string{"/{$}": `<script>fetch('/slow').then(() => document.body.append('Loaded'))</script><h1>List</h1>`,
		"/late": `<body><script>setTimeout(() => document.body.append('Started'), 1500)</script>`})
	s.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { time.Sleep(5500 * time.Millisecond) })
	start := s.stage().Start("")
	s.sees(start, "", "Loaded")
	s.sees(start.Open("/late"), "", "Started")
}

func TestAnAccountStartsWhereItsSignInLed(t *testing.T) {
	const form = `<form method="post" action="/enter"><input name="user"><input type="password" name="secret"><button>Log in</button>` +
		`</form>`
	s := newSite(t, map[string]string{"GET /{$}": form})
	s.HandleFunc("POST /enter", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "open"})
		http.Redirect(w, r, "/desk?user=ann", http.StatusSeeOther)
	})
	s.HandleFunc("GET /desk", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			fmt.Fprint(w, form)
			return
		}
		fmt.Fprint(w, "<h1>Desk</h1>")
	})
	stage := s.stage("**Test account:** ann", "**Credentials:** env:STAGE_PASSWORD")
	for account, want := range map[string]string{"ann": "/desk?user=ann", "": "/"} {
		if got := stage.Start(account).Page().Path; got != want {
			t.Errorf("%q starts at %q, want %s (%s)", account, got, want, stage.Start(account).View().Trouble)
		}
	}
}

func TestAnActionParameterSaysWhetherAPagesOwnRequestReads(t *testing.T) {
	s := newSite(t, map[string]string{
		"/rows":  "Oak",
		"/purge": "",
		"/": `<p id="rows"></p><script>fetch("/purge?_task=shelf&_action=delete&id=7")
			fetch("/rows?_task=shelf&_action=list&_unlock=0&id=7").then(r => r.text()).then(text => rows.append(text))</script>`,
	})
	if text := s.stage().Start("").Page().Text; !strings.Contains(text, "Oak") {
		t.Errorf("the list did not load: %q", text)
	}
	s.wants(0, "GET /purge")
}

func TestANameInTheNavigationMayBeginWithAVerb(t *testing.T) {
	s := newSite(t, map[string]string{"/desk": `<nav><a href="/cloud">Tag cloud</a> <a href="/notes">Release notes</a>
		<a href="/builds/7/out">Release build</a> <a href="/builds?all=1">Release them</a> <a href="/old">Delete drafts</a></nav>
		<main><p><a href="/held">Release holds</a></p><p><a href="/bans">Ban list</a></p><p><a href="/users/7/ban">Ban list</a></p>
		<p><a href="/jobedit/7">Edit</a></p><p><a href="/people-desk/">Address book</a></p>
		<p>It waits. <a href="/grab/">Grab</a></p><p><a href="/editdelete/7">Edit</a></p></main>`})
	page := s.stage().Blank("").Open("/desk").Page()
	var followed []string
	for _, c := range page.Controls {
		if rehearse.Follows(page, c) {
			followed = append(followed, c.Name)
		}
	}
	if got := strings.Join(followed, ", "); got != "Tag cloud, Release notes, Ban list, Edit, Address book" {
		t.Errorf("followed: %s", got)
	}
}

func TestAScriptMayLoadItsTemplatesAndTheRecordThatWasClicked(t *testing.T) {
	s := newSite(t, map[string]string{
		"/views/publish.ejs": "Owner: ", "/api/boxes/intern": "Ann", "/api/boxes/purge": "",
		"/": `<table><tr><th>Name<th>Size<tr><td><a href="#/boxes/intern">intern</a><td>1
			<tr><td><a href="#/boxes/purge">purge</a><td>2</table>
			<p id="out"></p><script>onhashchange = async () => {
				for (const part of ["/views/publish.ejs?1", "/api" + location.hash.slice(1)]) out.append(await (await fetch(part)).text())
			}</script>`,
	})
	start := s.stage().Start("")
	s.sees(after(t, start, `click link "intern"`), "", "Owner:", "Ann")
	after(t, start, `click link "purge"`).View()
	s.wants(0, "GET /api/boxes/purge")
}

func TestAPageThatWaitsForAHeldPostIsStarved(t *testing.T) {
	s := newSite(t, map[string]string{
		"/{$}": `<h1>Shelves</h1><script>fetch('/rows', {method: 'POST'}).then(r => r.json())</script>
			<form method="post" action="/shelves"><button>Create</button></form>`,
		"/plain": `<h1>Shelf</h1><form method="post" action="/shelves"><button>Create</button></form>
			<button onclick="ask('/form')">Edit</button><button onclick="ask('/star')">Star</button>
			<script>const ask = path => fetch(path, {method: 'POST'}).then(r => r.text()).then(text => ` +
			`document.body.append(text))</script>`,
	})
	start := s.stage("**Isolation:** sandboxed").Start("")
	plain := start.Open("/plain")
	if !start.Starved() || plain.Starved() {
		t.Errorf("starved: the start page %v, the next one %v", start.Starved(), plain.Starved())
	}
	s.sees(after(t, start, `click button "Create"`), "blind POST /shelves, unknown")
	s.sees(after(t, plain, `click button "Create"`), "blind POST /shelves")
	s.sees(after(t, plain, `click button "Edit"`), "blind POST /form, unknown")
	s.sees(after(t, plain, `click button "Star"`), "behind POST /star, unknown")
	s.wants(0, "POST")
}

func TestAStartPageMayEndTheSession(t *testing.T) {
	const form = `<script>document.cookie = 'session=; max-age=0'</script>
		<form method="post" action="/enter"><input name="user"><input type="password" name="secret"><button>Log in</button></form>`
	s := newSite(t, map[string]string{"GET /{$}": form})
	s.HandleFunc("POST /enter", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "open"})
		http.Redirect(w, r, "/desk", http.StatusSeeOther)
	})
	s.HandleFunc("GET /desk", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			fmt.Fprint(w, "<h1>Your session is over</h1>")
			return
		}
		fmt.Fprint(w, `<h1>Desk</h1><a href="/logout">Exit</a>
			<button onclick="fetch('/logout', {method: 'POST'})">Sign out</button>`)
	})
	stage := s.stage("**Test account:** ann", "**Credentials:** env:STAGE_PASSWORD", "**Isolation:** sandboxed")
	stage.Afresh(true)
	start := stage.Start("ann")
	s.sees(start, "", "Desk")
	// A script may send more once its sign-out is answered. A link cannot.
	s.sees(after(t, start, `click button "Sign out"`), "behind signs-out unknown")
	s.sees(after(t, start, `click link "Exit"`), "behind signs-out")
	s.wants(0, "POST /logout")
}
